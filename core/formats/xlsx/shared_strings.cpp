#include "formats/xlsx/shared_strings.hpp"

#include <charconv>
#include <cstring>
#include <optional>

#include "base/utf8.hpp"

namespace riffle::xlsx {
namespace {

constexpr size_t kEscapeSize = 7;

std::optional<char32_t> popEscape(std::string_view& text) {
  if (text.size() < kEscapeSize || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  uint32_t unit = 0;
  if (std::from_chars(&text[2], &text[6], unit, 16).ptr != &text[6]) return std::nullopt;
  text.remove_prefix(kEscapeSize);
  return unit;
}

}  // namespace

void appendUnescaped(std::string_view escaped, std::string& text) {
  for (size_t at = escaped.find("_x"); at != std::string_view::npos; at = escaped.find("_x")) {
    text += escaped.substr(0, at);
    escaped.remove_prefix(at);
    std::optional<char32_t> character = popEscape(escaped);
    if (!character) {
      character = '_';
      escaped.remove_prefix(1);
    } else if (*character >= 0xD800 && *character < 0xDC00) {
      if (const auto low = popEscape(escaped)) {
        character = 0x10000 + ((*character - 0xD800) << 10) + (*low & 0x3FF);
      }
    }
    appendCodePoint(text, *character);
  }
  text += escaped;
}

void appendRichText(const xml::Node* element, std::string& text) {
  std::string scratch;
  for (const xml::Node* node = element->first_node(); node != nullptr;
       node = node->next_sibling()) {
    const bool isRun = xml::isNamed(*node, "r");
    if (isRun || xml::isNamed(*node, "t"))
      appendUnescaped(xml::textOf(isRun ? xml::child(node, "t") : node, scratch), text);
  }
}

SharedStrings::SharedStrings(std::unique_ptr<ItemStream> items, Workspace& workspace)
    : items_(std::move(items)),
      mostHeldBytes_(workspace.budget.sortBytes),
      file_(workspace.newScratchFile()) {}

bool SharedStrings::readMore() {
  if (items_ && !items_->next()) items_.reset();
  if (!items_) return false;
  std::string text;
  for (const xml::Node* item = items_->items(); item != nullptr; item = item->next_sibling()) {
    if (!xml::isNamed(*item, "si")) continue;
    text.clear();
    appendRichText(item, text);
    add(text);
  }
  return true;
}

void SharedStrings::add(std::string_view text) {
  const size_t slot = count_++ % kBlockStrings;
  if (slot == 0) blocks_.emplace_back().bytes.resize(kBlockStrings * sizeof(uint32_t));
  std::string& bytes = blocks_.back().bytes;
  const auto end = static_cast<uint32_t>(bytes.append(text).size());
  std::memcpy(&bytes[slot * sizeof end], &end, sizeof end);
  if (slot + 1 < kBlockStrings) return;
  bytes.shrink_to_fit();
  hold(blocks_.size() - 1);
}

void SharedStrings::hold(size_t block) {
  heldBytes_ += blocks_[block].bytes.size();
  for (; heldBytes_ > mostHeldBytes_ && !held_.empty(); held_.pop_front()) {
    Block& oldest = blocks_[held_.front()];
    if (oldest.storedSize == 0) {
      oldest.offset = file_->size();
      oldest.storedSize = oldest.bytes.size();
      file_->append(oldest.bytes);
    }
    heldBytes_ -= oldest.bytes.size();
    std::string().swap(oldest.bytes);
  }
  held_.push_back(block);
}

std::string_view SharedStrings::at(size_t index) {
  Block& block = blocks_[index / kBlockStrings];
  if (block.bytes.empty()) {
    block.bytes.resize(block.storedSize);
    file_->read(block.offset, block.bytes);
    hold(index / kBlockStrings);
  }
  const auto endOf = [&](size_t slot) {
    uint32_t end = 0;
    std::memcpy(&end, &block.bytes[slot * sizeof end], sizeof end);
    return end;
  };
  const size_t slot = index % kBlockStrings;
  const size_t start = slot == 0 ? kBlockStrings * sizeof(uint32_t) : endOf(slot - 1);
  return std::string_view(block.bytes).substr(start, endOf(slot) - start);
}

}  // namespace riffle::xlsx
