#include "flow/job.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "flow/json_output.hpp"
#include "flow/propose.hpp"

namespace riffle {
namespace {

// Runs `work`, and returns why it failed, if it did.
template <typename Work>
std::optional<Diagnostic> failureOf(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error.diagnostic();
  } catch (const std::bad_alloc&) {
    return Diagnostic{
        .code = "out-of-memory",
        .cause = "There was not enough memory.",
        .remedy = "Close other tabs or programs, or lower the memory budget, and run again."};
  }
}

std::unique_ptr<csv::CsvTable> openInput(const Input& input, size_t position, const Host& host,
                                         Workspace& workspace) {
  return std::make_unique<csv::CsvTable>(host.files.open(position, input.options.file),
                                         input.options, position, workspace);
}

}  // namespace

Job::Job(const Host& host) : host_(host), workspace_(host.budget, host.scratch, host.encodings) {}

void Job::start(Task task) {
  error_.reset();
  task_.emplace(std::move(task));
}

void Job::begin(Request request) { start(run(std::move(request))); }

Task Job::run(Request request) {
  run_ = std::make_unique<Run>(parseRecipe(request.recipe, request.place, request.saveAs),
                               host_.files, host_.result, workspace_);
  co_await run_->plan();
  if (!request.plansOnly) co_await run_->execute();
}

void Job::beginSaving(Sink& sink, bool guardsFormulas) {
  csv::WriteOptions options = run_->recipe().output.options;
  options.guardFormulas = options.guardFormulas || guardsFormulas;
  start(run_->save(std::move(options), sink));
}

void Job::beginSavingSetAside(Sink& sink, std::string_view input) {
  start(saveSetAside(sink, std::string(input)));
}

Task Job::saveSetAside(Sink& sink, std::string input) {
  sink.clear();
  for (size_t i = 0; i < run_->recipe().inputs.size(); ++i) {
    const csv::CsvTable* file = run_->file(i);
    const bool isWanted = input.empty() || run_->recipe().inputs[i].name == input;
    if (!isWanted || file == nullptr || !file->log().setAsideText) continue;
    if (sink.size() > 0) sink.append("\n");
    ByteBuffer chunk;
    for (uint64_t offset = 0;
         readSome(*file->log().setAsideText, offset, workspace_.budget.chunkBytes, chunk) > 0;
         chunk.clear()) {
      sink.append(chunk.view());
      co_await pause();
    }
  }
}

bool Job::advance() {
  if (!task_) return true;
  bool hasEnded = true;
  error_ = failureOf([&] { hasEnded = task_->advance(); });
  if (hasEnded) task_.reset();
  return hasEnded;
}

std::string Job::page(uint64_t firstRow, size_t rowCount, size_t firstColumn, size_t columnCount) {
  std::string json;
  const std::optional<Diagnostic> error = failureOf(
      [&] { json = pageJson(run_->result().page(firstRow, rowCount, firstColumn, columnCount)); });
  return error ? reportJson(nullptr, error) : json;
}

std::string Job::progress() const { return progressJson(run_ ? run_->progress() : Progress()); }

std::string Job::report() const { return reportJson(run_.get(), error_); }

std::string preview(std::string_view inputs, const Host& host) {
  Workspace workspace(host.budget, host.scratch, host.encodings);
  std::unique_ptr<csv::CsvTable> file;
  std::optional<Diagnostic> error =
      failureOf([&] { file = openInput(parseInputs(inputs).front(), 0, host, workspace); });
  return previewJson(file.get(), std::move(error));
}

std::string proposeSteps(std::string_view inputs, std::string_view operation, const Host& host) {
  Workspace workspace(host.budget, host.scratch, host.encodings);
  std::vector<Input> parsed;
  failureOf([&] { parsed = parseInputs(inputs); });
  std::vector<std::unique_ptr<csv::CsvTable>> files;
  std::vector<NamedTable> named;
  for (size_t i = 0; i < parsed.size(); ++i) {
    if (failureOf([&] { files.push_back(openInput(parsed[i], i, host, workspace)); })) continue;
    named.push_back({.name = parsed[i].name, .table = files.back().get()});
  }
  const auto name = std::ranges::find(kOperationNames, operation);
  const std::optional<Operation> asked =
      name == kOperationNames.end()
          ? std::nullopt
          : std::optional(static_cast<Operation>(name - kOperationNames.begin()));
  return proposalJson(propose(named, asked));
}

}  // namespace riffle
