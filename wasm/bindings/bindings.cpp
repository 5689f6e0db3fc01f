#include <chrono>
#include <memory>
#include <string>

#include <emscripten/bind.h>

#include "flow/job.hpp"
#include "js_host.hpp"

namespace riffle {
namespace {

using emscripten::val;

// A Job that owns its host's objects. Offsets and row numbers cross as doubles, exact to 2^53.
class BoundJob {
 public:
  explicit BoundJob(const val& host) : host_(host), job_(host_.view()) {}

  void begin(const std::string& recipe, const std::string& place, const std::string& saveAs,
             bool plansOnly) {
    job_.begin({.recipe = recipe, .place = place, .saveAs = saveAs, .plansOnly = plansOnly});
  }

  void beginSaving(const val& file, const std::string& instead) {
    auto sink = std::make_unique<JsFile>(file);
    job_.beginSaving(*sink, instead);
    sink_ = std::move(sink);
  }

  void beginSavingSetAside(const val& file, const std::string& input) {
    auto sink = std::make_unique<JsFile>(file);
    job_.beginSavingSetAside(*sink, input);
    sink_ = std::move(sink);
  }

  void beginPreview(const std::string& inputs) { job_.beginPreview(inputs); }

  void beginProposal(const std::string& inputs, const std::string& operation) {
    job_.beginProposal(inputs, operation);
  }

  void beginTrace(const std::string& recipe, bool isUnchecked) {
    job_.beginTrace(recipe, isUnchecked);
  }

  void beginImport(const std::string& place, const std::string& flow) {
    job_.beginImport(place, flow);
  }

  void beginSql(const std::string& recipe, const std::string& place, const std::string& dialect) {
    job_.beginSql({.recipe = recipe, .place = place}, dialect);
  }

  bool advance(int milliseconds) {
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
    while (!job_.advance()) {
      if (std::exchange(host_.libraries().isWaiting, false)) return false;
      if (std::chrono::steady_clock::now() >= deadline) return false;
    }
    return true;
  }

  void abandon() { job_.abandon(); }

  std::string page(double firstRow, size_t rowCount, size_t firstColumn, size_t columnCount) {
    return job_.page(static_cast<uint64_t>(firstRow), rowCount, firstColumn, columnCount);
  }

  [[nodiscard]] std::string progress() const { return job_.progress(); }
  [[nodiscard]] std::string report() const { return job_.report(); }

  [[nodiscard]] std::string answer() const { return job_.answer(); }

 private:
  JsHost host_;
  std::unique_ptr<JsFile> sink_;
  Job job_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(riffle) {
  emscripten::class_<BoundJob>("Job")
      .constructor<const val&>()
      .function("begin", &BoundJob::begin)
      .function("beginSaving", &BoundJob::beginSaving)
      .function("beginSavingSetAside", &BoundJob::beginSavingSetAside)
      .function("beginPreview", &BoundJob::beginPreview)
      .function("beginProposal", &BoundJob::beginProposal)
      .function("beginTrace", &BoundJob::beginTrace)
      .function("beginImport", &BoundJob::beginImport)
      .function("beginSql", &BoundJob::beginSql)
      .function("answer", &BoundJob::answer)
      .function("advance", &BoundJob::advance)
      .function("abandon", &BoundJob::abandon)
      .function("page", &BoundJob::page)
      .function("progress", &BoundJob::progress)
      .function("report", &BoundJob::report);
  emscripten::class_<Crew>("Crew").constructor<size_t>();
  emscripten::class_<JsShelves>("Shelves").constructor<const val&, double>();
  emscripten::function("readLibraryInput", &readLibraryInput);
}

}  // namespace riffle
