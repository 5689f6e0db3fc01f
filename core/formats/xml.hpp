#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <boost/property_tree/detail/rapidxml.hpp>

// XML, through the RapidXML that Boost maintains. It knows only the five built-in entities, so a
// document can neither fetch nor expand anything. Names are compared without their prefix.
namespace riffle::xml {

namespace rapid = boost::property_tree::detail::rapidxml;
using Node = rapid::xml_node<>;

[[gnu::always_inline]] inline bool isNamed(const rapid::xml_base<>& item, std::string_view name) {
  const std::string_view full(item.name(), item.name_size());
  if (full.size() <= name.size()) return full == name;
  return full[full.size() - name.size() - 1] == ':' && full.ends_with(name);
}

[[gnu::always_inline]] inline std::string_view valueOf(const rapid::xml_base<>& item) {
  return {item.value(), item.value_size()};
}

// These take null for an element that is missing. An attribute that is missing is empty.
std::string_view attribute(const Node* element, std::string_view name);
const Node* child(const Node* element, std::string_view name);
std::vector<const Node*> children(const Node* element, std::string_view name);

// The text directly within an element. It may live in `scratch`.
std::string_view textOf(const Node* element, std::string& scratch);

class Document {
 public:
  // Parses any number of elements, in place: the nodes point into the padded `text`, and the byte
  // after it is overwritten. Returns what is wrong with the XML, or nothing.
  std::string parse(std::span<char> text);

  // Its children are the elements that were parsed.
  [[nodiscard]] const Node* top() const { return document_.get(); }

 private:
  std::unique_ptr<rapid::xml_document<>> document_ = std::make_unique<rapid::xml_document<>>();
};

}  // namespace riffle::xml
