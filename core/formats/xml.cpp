#include "formats/xml.hpp"

#include <algorithm>
#include <bit>

#include "base/simd.hpp"

namespace riffle::xml {
namespace {

// What must be known before the parser starts.
struct Glance {
  bool isTooDeep = false;  // For the parser's recursion.
  bool hasZeroByte = false;
  bool hasReturn = false;
};

Glance glanceAt(std::string_view text) {
  constexpr int kDeepest = 500;
  Glance glance;
  int depth = 0;  // Tags that open, less those that close.
  for (size_t at = 0; at < text.size(); at += simd::kLanes) {
    const simd::Bytes bytes = simd::load(text.data() + at);
    const simd::Bytes next = simd::load(text.data() + at + 1);
    const uint32_t lanes = simd::firstLanes(text.size() - at);
    const auto where = [lanes](simd::Matches matches) { return simd::bits(matches) & lanes; };
    const simd::Matches tags = (bytes == simd::splat('<')) & (next != simd::splat('!'));
    depth += std::popcount(where(tags)) -
             2 * std::popcount(where(tags & (next == simd::splat('/')))) -
             std::popcount(where((bytes == simd::splat('/')) & (next == simd::splat('>'))));
    depth = std::max(depth, 0);
    glance.isTooDeep |= depth > kDeepest;
    glance.hasZeroByte |= where(bytes == simd::splat(0)) != 0;
    glance.hasReturn |= where(bytes == simd::splat('\r')) != 0;
  }
  return glance;
}

// XML reads CRLF as LF, and the parser leaves that to its caller.
std::span<char> withPlainLineEnds(std::span<char> text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || at + 1 == text.size() || text[at + 1] != '\n') text[kept++] = text[at];
  }
  return text.first(kept);
}

}  // namespace

std::string_view attribute(const Node* element, std::string_view name) {
  if (element == nullptr) return {};
  for (const auto* item = element->first_attribute(); item != nullptr;
       item = item->next_attribute()) {
    if (isNamed(*item, name)) return valueOf(*item);
  }
  return {};
}

const Node* child(const Node* element, std::string_view name) {
  const Node* node = element == nullptr ? nullptr : element->first_node();
  while (node != nullptr && !isNamed(*node, name)) node = node->next_sibling();
  return node;
}

std::vector<const Node*> children(const Node* element, std::string_view name) {
  std::vector<const Node*> found;
  for (const Node* node = child(element, name); node != nullptr; node = node->next_sibling()) {
    if (isNamed(*node, name)) found.push_back(node);
  }
  return found;
}

std::string_view textOf(const Node* element, std::string& scratch) {
  const Node* node = element == nullptr ? nullptr : element->first_node();
  if (node == nullptr) return {};
  if (node->next_sibling() == nullptr) return valueOf(*node);
  for (scratch.clear(); node != nullptr; node = node->next_sibling()) {
    if (node->type() != rapid::node_element) scratch += valueOf(*node);
  }
  return scratch;
}

std::string Document::parse(std::span<char> text) {
  document_->clear();
  const Glance glance = glanceAt({text.data(), text.size()});
  if (glance.hasZeroByte) return "a zero byte";
  if (glance.isTooDeep) return "elements nested too deeply";
  if (glance.hasReturn) text = withPlainLineEnds(text);
  *(text.data() + text.size()) = '\0';
  try {
    document_->parse<rapid::parse_no_string_terminators | rapid::parse_no_element_values |
                     rapid::parse_validate_closing_tags>(text.data());
    return {};
  } catch (const rapid::parse_error& error) {
    return error.what();
  }
}

}  // namespace riffle::xml
