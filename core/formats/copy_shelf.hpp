#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/scratch_file.hpp"
#include "formats/typed/conversion.hpp"

namespace riffle {

// Keeps the converted and unpacked copies of files, so that a change of setting does not make
// them again. It may outlive a run, and must outlive every run that uses it.
struct CopyShelf {
  ScratchSpace& space;
  std::map<std::string, std::shared_ptr<typed::Converted>> converted;
  std::map<std::string, std::shared_ptr<ScratchFile>> unpacked;

  // Drops the copies that no run is using, and with the last of all, their bytes in Scratch.
  void tidy() {
    const auto isUnused = [](const auto& entry) { return entry.second.use_count() == 1; };
    std::erase_if(converted, isUnused);
    std::erase_if(unpacked, isUnused);
    space.eraseIfUnused();
  }
};

}  // namespace riffle
