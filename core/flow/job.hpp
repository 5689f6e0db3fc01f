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
  Budget budget;
};

// A run that is done a little at a time. After each `begin`, call `advance` until it is true.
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

  // Precondition for these: the run has a result.
  void beginSaving(Sink& sink, bool guardsFormulas);
  void beginSavingSetAside(Sink& sink, std::string_view input);  // "" for those of all inputs.
  std::string page(uint64_t firstRow, size_t rowCount, size_t firstColumn, size_t columnCount);

  // Does a few milliseconds of work. Returns true once it has ended, in success or in error.
  bool advance();

  [[nodiscard]] std::string progress() const;
  [[nodiscard]] std::string report() const;

 private:
  Task run(Request request);
  Task saveSetAside(Sink& sink, std::string input);
  void start(Task task);

  Host host_;
  Workspace workspace_;
  std::unique_ptr<Run> run_;
  std::optional<Task> task_;
  std::optional<Diagnostic> error_;
};

// Shows the first of a recipe's "inputs".
std::string preview(std::string_view inputs, const Host& host);

// Takes a recipe's "inputs", and the name of an operation or "". Unreadable files are left out.
std::string proposeSteps(std::string_view inputs, std::string_view operation, const Host& host);

}  // namespace riffle
