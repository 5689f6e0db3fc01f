#include "flow/ssis/package.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "formats/csv/text_reader.hpp"
#include "formats/typed/spelling.hpp"

namespace riffle::ssis {
namespace {

// Format 8 says Microsoft.Sort. Format 6 says DTSTransform.Sort.3, or gives a GUID.
struct KnownClass {
  std::string_view name;
  std::string_view guidStart;
  Role role;
};

constexpr auto kClasses = std::to_array<KnownClass>({
    {"flatfilesource", "{d23fd76b", Role::FlatFileSource},
    {"excelsource", "{8c084929", Role::ExcelSource},
    {"oledbsource", "{165a526d", Role::DatabaseSource},
    {"sort", "{5b1a3ff5", Role::Sort},
    {"merge", "{36e0e750", Role::Merge},
    {"mergejoin", "{14d43a4f", Role::MergeJoin},
    {"unionall", "{b594e9a8", Role::UnionAll},
    {"multicast", "{ec139fbc", Role::Multicast},
    {"flatfiledestination", "{8da75fed", Role::FlatFileDestination},
    {"exceldestination", "{1f5d5712", Role::ExcelDestination},
    {"oledbdestination", "{4ada7eaa", Role::DatabaseDestination},
    {"sqlserverdestination", "{f452eaf3", Role::DatabaseDestination},
});

Component componentOf(Element element) {
  const std::string classId = textIn(element, "componentClassID");
  const std::string id = unicode::foldName(classId) + ".";
  const auto known = std::ranges::find_if(kClasses, [&](const KnownClass& other) {
    return id.starts_with(other.guidStart) || id.contains(fmt::format(".{}.", other.name));
  });
  // "Derived Column;Microsoft Corporation; ..."
  const std::string contact = textIn(element, "contactInfo");
  const size_t kindEnd = contact.find(';');
  return {
      .element = element,
      .name = textIn(element, "name"),
      .role = known == kClasses.end() ? Role::Unsupported : known->role,
      .kind = kindEnd > 0 && kindEnd != std::string::npos ? contact.substr(0, kindEnd) : classId};
}

[[noreturn]] void refusePackage(std::string cause, std::string remedy) {
  throw Error({.code = "bad-package", .cause = std::move(cause), .remedy = std::move(remedy)});
}

void readPaths(Element pipeline, DataFlow& flow) {
  std::map<std::string, std::pair<const Component*, Element>> ends;
  for (const Component& component : flow.components) {
    for (const char* side : {"input", "output"}) {
      for (const Element end : listIn(component.element, side))
        ends[textIn(end, "refId")] = {&component, end};
    }
  }
  for (const Element path : listIn(pipeline, "path")) {
    const auto [from, output] = ends[textIn(path, "startId")];
    const auto [to, input] = ends[textIn(path, "endId")];
    if (from == nullptr || to == nullptr) {
      refusePackage(fmt::format("The path {} in {} leads from or to nothing.",
                                inQuotes(textIn(path, "name")), inQuotes(flow.name)),
                    "Repair it in the SSIS designer.");
    }
    flow.paths.push_back({.from = from, .output = output, .to = to, .input = input});
  }
}

}  // namespace

bool Path::carriesErrors() const { return flagIn(output, "isErrorOut"); }

std::vector<Path> DataFlow::pathsInto(const Component& component) const {
  std::vector<Path> found;
  for (const Element input : listIn(component.element, "input")) {
    if (const auto path = std::ranges::find(paths, input, &Path::input); path != paths.end())
      found.push_back(*path);
  }
  return found;
}

Package::Package(Source& source, Workspace& workspace) {
  if (source.size() > workspace.budget.rowBytes) {
    refusePackage(
        fmt::format("It is larger than the limit of {}.", byteSize(workspace.budget.rowBytes)),
        "Split the package.");
  }
  csv::Encoding encoding;
  csv::TextReader reader(source, workspace.encodings, encoding);
  while (!reader.atEnd() && !reader.isBroken()) reader.read(workspace.budget.chunkBytes, text_);
  const std::string again = "Choose a .dtsx file, as the SSIS designer saved it.";
  if (const std::string problem = document_.parse({text_.data(), text_.size()}); !problem.empty()) {
    refusePackage(fmt::format("It is not XML, or is cut short ({}).", problem), again);
  }
  if (xml::child(document_.top(), "EncryptedData") != nullptr) {
    refusePackage("The whole package is encrypted.",
                  "Save it with the ProtectionLevel DontSaveSensitive.");
  }
  root_ = xml::child(document_.top(), "Executable");
  std::string version;
  for (const Element property : xml::children(root_, "Property")) {
    std::string scratch;
    if (textIn(property, "Name") == "PackageFormatVersion")
      version = unicode::trim(xml::textOf(property, scratch));
  }
  if (version.empty()) refusePackage("It is not an SSIS package.", again);
  if (version != "6" && version != "8") {
    refusePackage(
        fmt::format("It has package format version {}, and Riffle reads 6 and 8 (SSIS 2012 on).",
                    inQuotes(version)),
        "Upgrade it in Visual Studio.");
  }
  readTasks(root_, false);
  if (flows_.empty()) refusePackage("It has no data flow.", "Riffle imports Data Flow Tasks only.");
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the XML, which is limited.
void Package::readTasks(Element container, bool isDisabled) {
  for (const Element task : listIn(container, "Executable")) {
    const bool isOff = isDisabled || flagIn(task, "Disabled");
    const std::string name = textIn(task, "ObjectName");
    const Element pipeline = xml::child(xml::child(task, "ObjectData"), "pipeline");
    if (pipeline == nullptr) {
      if (!isOff && textIn(task, "CreationName") != "STOCK:SEQUENCE") otherTasks_.push_back(name);
      readTasks(task, isOff);
      continue;
    }
    DataFlow flow{.element = task, .name = name, .isDisabled = isOff};
    for (const Element component : listIn(pipeline, "component"))
      flow.components.push_back(componentOf(component));
    if (flow.components.size() > kMostSteps)
      refusePackage("A data flow has over 1,000 components.", "Split it.");
    readPaths(pipeline, flow);
    if (!flow.components.empty()) flows_.push_back(std::move(flow));
  }
}

Element Package::connectionOf(const Component& component) const {
  const std::vector<Element> used = listIn(component.element, "connection");
  for (const Element manager : listIn(root_, "ConnectionManager")) {
    if (!used.empty() && textIn(manager, "refId") == textIn(used.front(), "connectionManagerRefId"))
      return manager;
  }
  return nullptr;
}

std::string textIn(Element element, std::string_view attribute) {
  return std::string(xml::attribute(element, attribute));
}

int64_t numberIn(Element element, std::string_view attribute) {
  return numberOf(xml::attribute(element, attribute));
}

bool flagIn(Element element, std::string_view attribute) {
  return isTrue(xml::attribute(element, attribute));
}

std::string propertyOf(Element element, std::string_view name) {
  for (const Element property : xml::children(xml::child(element, "properties"), "property")) {
    if (unicode::foldName(textIn(property, "name")) != unicode::foldName(name)) continue;
    std::string scratch;
    const std::string_view text = unicode::trim(xml::textOf(property, scratch));
    return std::string(
        text.starts_with("#{") && text.ends_with('}') ? text.substr(2, text.size() - 3) : text);
  }
  return {};
}

bool isTrue(std::string_view text) {
  return unicode::foldName(text) == "true" || text == "-1" || text == "1";
}

int64_t numberOf(std::string_view text) {
  return std::clamp<int64_t>(typed::readInteger(text).value_or(0), -INT32_MAX, INT32_MAX);
}

std::vector<Element> listIn(Element element, const std::string& item) {
  return xml::children(xml::child(element, item + "s"), item);
}

std::vector<std::string> expressionsOn(Element element) {
  std::vector<std::string> names;
  for (const Element expression : xml::children(element, "PropertyExpression"))
    names.push_back(textIn(expression, "Name"));
  return names;
}

}  // namespace riffle::ssis
