#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "flow/ssis/package.hpp"

namespace riffle::ssis {

// What an import has to tell its user about one data flow.
class Notes {
 public:
  explicit Notes(const DataFlow& flow) : flow_(flow) {}

  // Something that the recipe does not do.
  void unsupported(const Component* component, std::string cause, std::string remedy = {}) {
    add("ssis-unsupported", component, std::move(cause), std::move(remedy));
  }

  // Something that the user must supply or choose.
  void needed(const Component& component, std::string cause, std::string remedy) {
    add("ssis-needed", &component, std::move(cause), std::move(remedy));
  }

  // Where Riffle differs on purpose. Each is said once, at the first place that it applies to.
  void differs(const Component& component, std::string cause) {
    if (std::ranges::contains(list_, cause, &Diagnostic::cause)) return;
    add("ssis-differs", &component, std::move(cause), {});
  }

  [[nodiscard]] std::string placeOf(const Component* component) const {
    const std::string flow = "data flow " + inQuotes(flow_.name);
    return component == nullptr ? flow : inQuotes(component->name) + " in " + flow;
  }

  // What is not supported comes first.
  std::vector<Diagnostic> take() {
    std::vector<Diagnostic> ordered;
    for (const std::string_view code : {"ssis-unsupported", "ssis-needed", "ssis-differs"}) {
      for (const Diagnostic& note : list_) {
        if (note.code == code) ordered.push_back(note);
      }
    }
    return ordered;
  }

 private:
  void add(std::string code, const Component* component, std::string cause, std::string remedy) {
    list_.push_back({.code = std::move(code),
                     .cause = std::move(cause),
                     .remedy = std::move(remedy),
                     .place = placeOf(component)});
  }

  const DataFlow& flow_;
  std::vector<Diagnostic> list_;
};

}  // namespace riffle::ssis
