#include "ops/sorted_shelf.hpp"

#include <utility>

namespace riffle {

namespace {

SortedInput::Label withoutReadings(SortedInput::Label label) {
  for (KeyColumn& key : label.keys) key.reading = Reading::Unsettled;
  return label;
}

}  // namespace

SortedRuns borrowRuns(const std::shared_ptr<SortedInput>& input) {
  SortedRuns runs;
  runs.reserve(input->runs.size());
  for (const std::shared_ptr<SortedRun>& run : input->runs) runs.emplace_back(input, run.get());
  return runs;
}

std::shared_ptr<SortedInput> SortedShelf::find(const SortedInput::Label& label) {
  std::shared_ptr<SortedInput> found;
  for (Entry& entry : entries_) {
    if (entry.input->label.position != label.position) continue;
    if (entry.input->label == label) found = entry.input;
    // The step may yet meet an ambiguous value, and come back for the settled reading.
    if (withoutReadings(entry.input->label) == withoutReadings(label)) entry.isStale = false;
  }
  return found;
}

void SortedShelf::add(std::shared_ptr<SortedInput> input) {
  entries_.push_back({.input = std::move(input)});
}

void SortedShelf::beginRun() {
  for (Entry& entry : entries_) entry.isStale = true;
}

void SortedShelf::endStep() {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.input->servesLaterRuns; });
}

void SortedShelf::dropStale() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.isStale; });
}

void SortedShelf::shrinkIdleTo(size_t bytes) {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const size_t held = entry->input.use_count() == 1 ? residentBytesOf(entry->input->runs) : 0;
    if (held > bytes) {
      entry = entries_.erase(entry);
    } else {
      bytes -= held;
      ++entry;
    }
  }
}

}  // namespace riffle
