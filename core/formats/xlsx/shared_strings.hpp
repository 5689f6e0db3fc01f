#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/workspace.hpp"
#include "formats/xlsx/package.hpp"

namespace riffle::xlsx {

// Appends the text of a shared or inline string: its runs, without their phonetic guides.
void appendRichText(const xml::Node* element, std::string& text);

// Appends text in which _x000D_ stands for a character.
void appendUnescaped(std::string_view escaped, std::string& text);

// The strings that a workbook's cells refer to by number. They are read as far as they are needed,
// and those that do not fit the budget wait in Scratch.
class SharedStrings {
 public:
  // `items` is null if the workbook has none.
  SharedStrings(std::unique_ptr<ItemStream> items, Workspace& workspace);

  // Reads a few more. Returns false at the end.
  bool readMore();

  [[nodiscard]] size_t count() const { return count_; }

  // It lives until the next call. Precondition: index < count().
  std::string_view at(size_t index);

 private:
  static constexpr size_t kBlockStrings = 128;

  // Where each string ends, and then the strings.
  struct Block {
    std::string bytes;  // Empty while it is only in Scratch.
    uint64_t offset = 0;
    size_t storedSize = 0;
  };

  void add(std::string_view text);
  void hold(size_t block);

  std::unique_ptr<ItemStream> items_;
  size_t mostHeldBytes_;
  std::unique_ptr<ScratchFile> file_;
  std::vector<Block> blocks_;
  std::deque<size_t> held_;  // Full blocks that are in memory, oldest first.
  size_t heldBytes_ = 0;
  size_t count_ = 0;
};

}  // namespace riffle::xlsx
