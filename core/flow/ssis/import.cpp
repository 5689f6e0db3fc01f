#include "flow/ssis/import.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "flow/ssis/translate.hpp"

namespace riffle::ssis {
namespace {

struct Target {
  const DataFlow* flow;
  const Component* component;
  std::string name;
  bool isEnd;   // No path leaves it.
  bool isMain;  // An end of a flow that runs, and not only for errors.
};

std::vector<Target> targetsOf(const Package& package) {
  std::vector<Target> targets;
  for (const DataFlow& flow : package.flows()) {
    for (const Component& component : flow.components) {
      const std::vector<Path> into = flow.pathsInto(component);
      const bool isEnd = (!into.empty() || flow.paths.empty()) &&
                         std::ranges::none_of(flow.paths, [&](const Path& path) {
                           return path.from == &component && !path.carriesErrors();
                         });
      const bool isForErrors = !into.empty() && std::ranges::all_of(into, &Path::carriesErrors);
      // Flows in different containers can have one name.
      const std::string stem = flow.name + "/" + component.name;
      std::string name = stem;
      for (int number = 2; std::ranges::contains(targets, name, &Target::name); ++number)
        name = fmt::format("{} {}", stem, number);
      targets.push_back(
          {&flow, &component, name, isEnd, isEnd && !isForErrors && !flow.isDisabled});
    }
  }
  return targets;
}

std::string describe(const Target& target) {
  const Component& component = *target.component;
  std::string text = component.isDestination() ? "What it writes" : "The rows that it gives";
  if (component.role == Role::Unsupported)
    text = fmt::format("The rows before it, since {} is not supported", component.kind);
  return text + (target.flow->isDisabled ? " (disabled)" : "");
}

const Target& choose(const std::vector<Target>& targets, const std::string& asked) {
  const auto fits = [wanted = unicode::foldName(asked)](const std::string& name) {
    return unicode::foldName(name) == wanted;
  };
  std::vector<const Target*> found;
  const auto keep = [&](auto isWanted) {
    if (!found.empty()) return;
    for (const Target& target : targets) {
      if (isWanted(target)) found.push_back(&target);
    }
  };
  keep([&](const Target& target) { return fits(target.name); });
  keep([&](const Target& target) {
    return target.isMain && (asked.empty() || fits(target.flow->name));
  });
  keep([&](const Target& target) {
    return target.isEnd && (asked.empty() || fits(target.flow->name));
  });
  keep([&](const Target& target) { return fits(target.component->name); });
  if (found.size() == 1) return *found.front();

  const bool isUnknown = found.empty();
  keep([](const Target& target) { return target.isEnd; });
  // In full, since one must be typed back.
  std::string names;
  for (const Target* target : found)
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", target->name);
  throw Error(
      {.code = isUnknown ? "unknown-flow" : "choose-flow",
       .cause = isUnknown
                    ? fmt::format("It has no data flow or component {}.", inQuotes(asked))
                    : "It has several data flows or destinations, and a recipe has one result.",
       .remedy = fmt::format("Choose one with --flow: {}.", names)});
}

void noteWhatIsLeftOut(const Package& package, const Target& target, Notes& notes) {
  const DataFlow& flow = *target.flow;
  for (const Component& component : flow.components) {
    if (component.role != Role::Unsupported) continue;
    std::vector<std::string> before;
    for (const Path& path : flow.pathsInto(component)) before.push_back(path.from->name);
    notes.unsupported(&component,
                      fmt::format("{} is not supported, and is not run.", component.kind),
                      before.empty() ? "" : fmt::format("It comes after {}.", listed(before)));
  }
  if (flow.isDisabled)
    notes.unsupported(nullptr, "It is disabled in the package, so SSIS would not run it.");
  if (const std::vector<std::string> set = expressionsOn(flow.element); !set.empty()) {
    notes.unsupported(
        nullptr, fmt::format("Expressions set {} when the package runs. The saved values are used.",
                             listed(set)));
  }
  if (!package.otherTasks().empty()) {
    notes.unsupported(nullptr, fmt::format("Only the data flow is imported, and not {} around it.",
                                           listed(package.otherTasks(), "or")));
  }
}

}  // namespace

Import importPackage(Source& source, const std::string& asked, Workspace& workspace) {
  const Package package(source, workspace);
  const std::vector<Target> targets = targetsOf(package);
  Import result;
  for (const Target& target : targets) {
    const bool isBarrier = target.component->role == Role::Unsupported &&
                           !target.flow->pathsInto(*target.component).empty();
    if (target.isEnd || isBarrier)
      result.choices.push_back({.name = target.name, .description = describe(target)});
  }
  try {
    const Target& target = choose(targets, asked);
    result.chosen = target.name;
    Notes notes(*target.flow);
    noteWhatIsLeftOut(package, target, notes);
    result.recipe = translate(package, *target.flow, *target.component, notes);
    result.notices = notes.take();
  } catch (const Error& error) {
    result.error = error.diagnostic();
  }
  return result;
}

}  // namespace riffle::ssis
