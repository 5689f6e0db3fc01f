#pragma once

#include <cstdint>
#include <memory>

#include "base/budget.hpp"
#include "base/crew.hpp"
#include "base/io.hpp"
#include "base/libraries.hpp"
#include "base/scratch_file.hpp"

namespace riffle {

enum class Stage : uint8_t { Opening, Reading, Sorting, Spilling, Counting, Writing, Saving };

// What the current step has done so far.
struct Activity {
  Stage stage = Stage::Opening;
  uint64_t bytesToOpen = 0;  // The size of the file that is being converted or unpacked.
  uint64_t bytesRead = 0;
  uint64_t rowsRead = 0;
  uint64_t rowsUsed = 0;  // Rows that have been through the step's merge or join.
};

// What every part of a run shares.
class Workspace {
 public:
  Workspace(const Budget& budget, Scratch& scratch, ScratchSpace* shelfSpace, Encodings& encodings,
            Libraries& libraries, Crew& crew)
      : budget(budget),
        encodings(encodings),
        libraries(libraries),
        crew(crew),
        space_(scratch, budget.chunkBytes),
        shelfSpace_(shelfSpace != nullptr ? *shelfSpace : space_) {}

  std::unique_ptr<ScratchFile> newScratchFile() { return std::make_unique<ScratchFile>(space_); }

  ScratchSpace& space() { return space_; }

  // For spills, steps' results and rows set aside, since some of them serve a later run. If the
  // host keeps no shelves, it is the run's own space.
  ScratchSpace& shelfSpace() { return shelfSpace_; }

  const Budget budget;
  Encodings& encodings;
  Libraries& libraries;
  Crew& crew;
  Activity activity;

 private:
  ScratchSpace space_;
  ScratchSpace& shelfSpace_;
};

}  // namespace riffle
