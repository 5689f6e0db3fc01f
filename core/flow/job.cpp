#include "flow/job.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "flow/json_output.hpp"
#include "flow/propose.hpp"
#include "flow/query/query.hpp"
#include "flow/ssis/import.hpp"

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

}  // namespace

Job::Job(const Host& host)
    : host_(host),
      workspace_(host.budget, host.scratch,
                 host.shelves != nullptr ? &host.shelves->copies.space : nullptr, host.encodings,
                 host.libraries, host.crew),
      ownShelves_{.copies = {.space = workspace_.space()}, .serveLaterRuns = false} {}

void Job::start(Task task) {
  error_.reset();
  task_.emplace(std::move(task));
}

void Job::begin(Request request) { start(run(std::move(request))); }

Task Job::run(Request request) {
  run_ = std::make_unique<Run>(parseRecipe(request.recipe, request.place, request.saveAs),
                               host_.files, host_.shelves != nullptr ? *host_.shelves : ownShelves_,
                               host_.result, workspace_);
  co_await run_->plan();
  if (!request.plansOnly) co_await run_->execute();
}

void Job::beginSaving(Sink& sink, std::string instead) { start(save(sink, std::move(instead))); }

Task Job::save(Sink& sink, std::string instead) {
  const Output output = instead.empty() ? run_->recipe().output : parseOutput(instead);
  co_await run_->save(output.options, sink);
}

void Job::beginSavingSetAside(Sink& sink, std::string_view input) {
  start(saveSetAside(sink, std::string(input)));
}

Task Job::saveSetAside(Sink& sink, std::string input) {
  sink.clear();
  for (size_t i = 0; i < run_->recipe().inputs.size(); ++i) {
    const InputTable* file = run_->file(i);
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

void Job::beginPreview(std::string inputs) { start(preview(std::move(inputs))); }

void Job::beginProposal(std::string inputs, std::string operation) {
  start(proposeSteps(std::move(inputs), std::move(operation)));
}

void Job::beginTrace(std::string recipe, bool isUnchecked) {
  start(trace(std::move(recipe), isUnchecked));
}

Task Job::trace(std::string recipe, bool isUnchecked) {
  const std::unique_ptr<ScratchFile> result = workspace_.newScratchFile();
  Run run(parseRecipe(recipe, "the recipe"), host_.files, ownShelves_, *result, workspace_);
  Trace trace;
  trace.isUnchecked = isUnchecked;
  co_await run.plan();
  try {
    co_await run.execute(&trace);
  } catch (const Error&) {
    // The order check is part of the show.
    if (trace.moves().empty() || trace.moves().back().kind != Trace::Move::Kind::Disorder) throw;
  }
  answer_ = traceJson(trace, run);
}

void Job::beginImport(std::string place, std::string flow) {
  start(importPackage(std::move(place), std::move(flow)));
}

Task Job::importPackage(std::string place, std::string flow) {
  const std::unique_ptr<Source> source = host_.files.open(0, place);
  ssis::Import result;
  if (auto error = failureOf([&] { result = ssis::importPackage(*source, flow, workspace_); }))
    result.error = std::move(error);
  if (result.error)
    result.error->place = result.error->place.empty() ? place : place + ", " + result.error->place;
  answer_ = importJson(result);
  co_return;
}

void Job::beginSql(Request request, std::string dialect) {
  start(writeSql(std::move(request), std::move(dialect)));
}

Task Job::writeSql(Request request, std::string dialect) {
  const Recipe recipe = parseRecipe(request.recipe, request.place);
  co_await query::writeQuery({.recipe = recipe,
                              .dialect = std::move(dialect),
                              .files = host_.files,
                              .workspace = workspace_,
                              .shelf = ownShelves_.copies},
                             answer_);
}

Task Job::openSample(const Input& input, size_t position, std::unique_ptr<InputTable>& table) {
  return openInput({.files = host_.files,
                    .input = position,
                    .options = input.options,
                    .workspace = workspace_,
                    .shelf = ownShelves_.copies,
                    .isSample = true},
                   table);
}

Task Job::preview(std::string inputs) {
  const Input input = parseInputs(inputs).front();
  std::unique_ptr<InputTable> file;
  co_await openSample(input, 0, file);
  answer_ = previewJson(*file);
}

Task Job::proposeSteps(std::string inputs, std::string operation) {
  const std::vector<Input> parsed = parseInputs(inputs);
  std::vector<std::unique_ptr<InputTable>> files(parsed.size());
  std::vector<NamedTable> named;
  for (size_t i = 0; i < parsed.size(); ++i) {
    Task opening = openSample(parsed[i], i, files[i]);
    for (bool isOpen = false; !isOpen && !failureOf([&] { isOpen = opening.advance(); });)
      co_await pause();
    if (files[i]) named.push_back({.name = parsed[i].name, .table = files[i].get()});
  }
  const auto name = std::ranges::find(kOperationNames, operation);
  const std::optional<Operation> asked =
      name == kOperationNames.end()
          ? std::nullopt
          : std::optional(static_cast<Operation>(name - kOperationNames.begin()));
  answer_ = proposalJson(propose(named, asked));
}

}  // namespace riffle
