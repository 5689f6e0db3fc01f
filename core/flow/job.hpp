#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "flow/run.hpp"

// The core as a host sees it: JSON in, JSON out, and failures as part of the report.
namespace riffle {

struct Host {
  InputFiles& files;
  Sink& result;
  Scratch& scratch;
  Encodings& encodings;
  Libraries& libraries;
  Crew& crew;
  Budget budget;
  Shelves* shelves = nullptr;  // Without them, nothing serves a later job.
};

// Work that is done a little at a time. After each `begin`, call `advance` until it is true.
class Job {
 public:
  explicit Job(const Host& host);

  struct Request {
    std::string recipe;
    std::string place = "the recipe";
    std::string saveAs;
    bool plansOnly = false;
  };
  void begin(Request request);

  // Precondition for these: the run has a result. `instead` takes the place of the recipe's own
  // output, as JSON, unless it is empty.
  void beginSaving(Sink& sink, std::string instead);
  void beginSavingSetAside(Sink& sink, std::string_view input);  // "" for those of all inputs.
  std::string page(uint64_t firstRow, size_t rowCount, size_t firstColumn, size_t columnCount);

  // These take a recipe's "inputs", look only at the start of each file, and leave an `answer`.
  // A preview shows the first. A proposal is for the named operation, or any, and leaves out
  // files that cannot be read.
  void beginPreview(std::string inputs);
  void beginProposal(std::string inputs, std::string operation);

  // Runs a recipe whose last step is a small merge or join. It leaves an `answer`, and no result.
  void beginTrace(std::string recipe, bool isUnchecked);

  // These leave an `answer` too. The package is the host's first file, called `place`.
  void beginImport(std::string place, std::string flow);
  void beginSql(Request request, std::string dialect);

  [[nodiscard]] const std::string& answer() const { return answer_; }

  // Does a few milliseconds of work. Returns true once it has ended, in success or in error.
  bool advance();

  // Gives up work that has not ended, and frees what it holds.
  void abandon() { task_.reset(); }

  [[nodiscard]] std::string progress() const;
  [[nodiscard]] std::string report() const;

 private:
  Task run(Request request);
  Task save(Sink& sink, std::string instead);
  Task saveSetAside(Sink& sink, std::string input);
  Task preview(std::string inputs);
  Task proposeSteps(std::string inputs, std::string operation);
  Task trace(std::string recipe, bool isUnchecked);
  Task importPackage(std::string place, std::string flow);
  Task writeSql(Request request, std::string dialect);
  Task openSample(const Input& input, size_t position, std::unique_ptr<InputTable>& table);
  void start(Task task);

  Host host_;
  Workspace workspace_;
  Shelves ownShelves_;
  std::unique_ptr<Run> run_;
  std::optional<Task> task_;
  std::optional<Diagnostic> error_;
  std::string answer_;
};

}  // namespace riffle
