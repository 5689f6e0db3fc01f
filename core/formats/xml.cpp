#include "formats/xml.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/simd.hpp"

namespace riffle::xml {
namespace {

// The parser recurses, so depth is checked first: tags that open, less those that close.
bool isTooDeep(std::string_view text) {
  constexpr int kDeepest = 500;
  int depth = 0;
  for (size_t at = 0; at < text.size() && depth <= kDeepest; at += simd::kLanes) {
    const simd::Bytes bytes = simd::load(text.data() + at);
    const simd::Bytes next = simd::load(text.data() + at + 1);
    const uint32_t lanes = simd::firstLanes(text.size() - at);
    const uint32_t tags =
        simd::bits((bytes == simd::splat('<')) & (next != simd::splat('!'))) & lanes;
    const uint32_t endTags = tags & simd::bits(next == simd::splat('/'));
    const uint32_t empty =
        simd::bits((bytes == simd::splat('/')) & (next == simd::splat('>'))) & lanes;
    depth = std::max(
        0, depth + std::popcount(tags) - 2 * std::popcount(endTags) - std::popcount(empty));
  }
  return depth > kDeepest;
}

// XML reads CRLF as LF, and the parser leaves that to its caller.
std::span<char> withPlainLineEnds(std::span<char> text) {
  if (std::memchr(text.data(), '\r', text.size()) == nullptr) return text;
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
    if (localName(*item) == name) return valueOf(*item);
  }
  return {};
}

const Node* child(const Node* element, std::string_view name) {
  const Node* node = element == nullptr ? nullptr : element->first_node();
  while (node != nullptr && localName(*node) != name) node = node->next_sibling();
  return node;
}

std::vector<const Node*> children(const Node* element, std::string_view name) {
  std::vector<const Node*> found;
  for (const Node* node = child(element, name); node != nullptr; node = node->next_sibling()) {
    if (localName(*node) == name) found.push_back(node);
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
  text = withPlainLineEnds(text);
  const std::string_view view(text.data(), text.size());
  if (view.contains('\0')) return "a zero byte";
  if (isTooDeep(view)) return "elements nested too deeply";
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
