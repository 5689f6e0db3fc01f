#include "formats/xlsx/package.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace riffle::xlsx {
namespace {

// Programs differ in letter case and in the direction of slashes.
std::string entryKey(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return unicode::foldName(name.starts_with('/') ? name.substr(1) : name);
}

std::string resolve(std::string folder, std::string_view target) {
  if (target.starts_with('/')) return std::string(target.substr(1));
  for (; target.starts_with("../"); target.remove_prefix(3)) {
    folder.resize(folder.substr(0, folder.size() - 1).rfind('/') + 1);
  }
  return folder.append(target.starts_with("./") ? target.substr(2) : target);
}

void parsePart(xml::Document& document, std::span<char> text, const std::string& part) {
  const std::string problem = document.parse(text);
  if (!problem.empty())
    throw typed::damaged(fmt::format("{} is not XML ({})", inQuotes(part), problem));
}

bool endsName(std::string_view text, size_t at) {
  return at < text.size() && std::string_view(" \t\r\n/>").contains(text[at]);
}

}  // namespace

Task Package::open() {
  const auto call = conversion_.workspace.libraries.call("listZip", "{}", conversion_.source);
  ByteBuffer names;
  while (call->take(names)) co_await pause();
  size_t index = 0;
  for (const auto name : std::views::split(names.view(), '\0')) {
    entries_.emplace(entryKey({name.begin(), name.end()}), index++);
  }
}

bool Package::has(const std::string& part) const { return entries_.contains(entryKey(part)); }

std::unique_ptr<LibraryCall> Package::unpack(const std::string& part) {
  if (!has(part)) throw typed::damaged(fmt::format("its part {} is missing", inQuotes(part)));
  return conversion_.workspace.libraries.call(
      "unzip", fmt::format(R"({{"entry":{}}})", entries_[entryKey(part)]), conversion_.source);
}

Task Package::read(std::string name, Part& part) {
  for (const std::unique_ptr<LibraryCall> call = unpack(name); call->take(part.text);) {
    if (part.text.size() > budget().rowBytes) {
      throw Error({.code = "part-too-large",
                   .cause = fmt::format("The workbook's part {} is larger than the limit of {}.",
                                        inQuotes(name), byteSize(budget().rowBytes)),
                   .remedy = "Copy the sheet into a new workbook."});
    }
    co_await pause();
  }
  parsePart(part.document, {part.text.data(), part.text.size()}, name);
}

Task Package::readRelations(std::string part, std::vector<Relation>& relations) {
  const std::string folder = part.substr(0, part.rfind('/') + 1);
  Part list;
  co_await read(fmt::format("{}_rels/{}.rels", folder, part.substr(folder.size())), list);
  for (const xml::Node* relation : xml::children(list.root(), "Relationship")) {
    const std::string_view type = xml::attribute(relation, "Type");
    relations.push_back({.id = std::string(xml::attribute(relation, "Id")),
                         .type = std::string(type.substr(type.rfind('/') + 1)),
                         .target = resolve(folder, xml::attribute(relation, "Target"))});
  }
}

ItemStream::ItemStream(Package& package, std::string part, std::string list, std::string item)
    : part_(std::move(part)),
      list_(std::move(list)),
      item_(std::move(item)),
      budget_(package.budget()),
      call_(package.unpack(part_)) {}

bool ItemStream::next() {
  if (parsedBytes_ > 0) {
    text_.dropFront(std::exchange(parsedBytes_, 0));
    // The parser marked the end of its text on what is now the first byte.
    *text_.data() = '<';
  }
  // The rest is unpacked too, since only then is the checksum known.
  if (place_ == Place::AfterList) text_.clear();
  const size_t before = text_.size();
  if (!call_->take(text_)) {
    if (place_ == Place::AfterList) return false;
    throw typed::damaged(fmt::format("{} breaks off", inQuotes(part_)));
  }
  if (text_.size() > before && place_ == Place::BeforeList) findList();
  if (text_.size() != before && place_ == Place::InList) parsedBytes_ = wholeItemsEnd();
  if (text_.size() - parsedBytes_ > budget_.rowBytes) throw Error(typed::tooLong(budget_));
  char none = 0;
  parsePart(document_, {parsedBytes_ > 0 ? text_.data() : &none, parsedBytes_}, part_);
  return true;
}

void ItemStream::findList() {
  const std::string_view text = text_.view();
  for (size_t at = text.find(list_); at != std::string_view::npos; at = text.find(list_, at + 1)) {
    const size_t open = text.find_last_of("< \"", at);
    const size_t close = text.find('>', at);
    if (close == std::string_view::npos) return;
    const bool isTag = open < at && text[open] == '<' && (open + 1 == at || text[at - 1] == ':');
    if (!isTag || !endsName(text, at + list_.size())) continue;
    const std::string_view prefix = text.substr(open + 1, at - open - 1);
    itemStart_ = fmt::format("<{}{}", prefix, item_);
    listEnd_ = fmt::format("</{}{}", prefix, list_);
    place_ = text[close - 1] == '/' ? Place::AfterList : Place::InList;
    text_.dropFront(close + 1);
    return;
  }
}

// Where the last item starts, or where the list ends. Either is at a "<".
size_t ItemStream::wholeItemsEnd() {
  const std::string_view text = text_.view();
  size_t last = text.empty() ? 0 : text.size() - 1;
  const auto startsItem = [&](size_t at) {
    return text[at] == '<' && text.substr(at).starts_with(itemStart_) &&
           endsName(text, at + itemStart_.size());
  };
  while (last > 0 && !startsItem(last)) --last;
  const size_t end = text.find(listEnd_, last);
  if (end == std::string_view::npos) return last;
  place_ = Place::AfterList;
  return end;
}

}  // namespace riffle::xlsx
