#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/libraries.hpp"
#include "base/task.hpp"
#include "formats/typed/conversion.hpp"
#include "formats/xml.hpp"

// The zip archive that a workbook is, and the XML parts in it.
namespace riffle::xlsx {

// A part that is read whole.
struct Part {
  ByteBuffer text;
  xml::Document document;

  [[nodiscard]] const xml::Node* root() const { return document.top()->first_node(); }
};

struct Relation {
  std::string id;
  std::string type;    // Its last word: "worksheet".
  std::string target;  // From the top of the archive.
};

class Package {
 public:
  explicit Package(const typed::Conversion& conversion) : conversion_(conversion) {}

  // Await it first.
  Task open();

  [[nodiscard]] bool has(const std::string& part) const;
  [[nodiscard]] const Budget& budget() const { return conversion_.workspace.budget; }

  // These throw Error if the part is missing.
  std::unique_ptr<LibraryCall> unpack(const std::string& part);
  Task read(std::string name, Part& part);

  // What a part refers to. "" stands for the package itself.
  Task readRelations(std::string part, std::vector<Relation>& relations);

 private:
  typed::Conversion conversion_;
  std::map<std::string, size_t> entries_;
};

// A part of any size that is mostly one long list, parsed some items at a time.
class ItemStream {
 public:
  // `list` and `item` are element names: "sheetData" and "row".
  ItemStream(Package& package, std::string part, std::string list, std::string item);

  // Parses the items that have arrived, which may be none. Returns false at the end of the part.
  bool next();

  // The first of them, or null. They live until the next call.
  [[nodiscard]] const xml::Node* items() const { return document_.top()->first_node(); }

 private:
  void findList();
  size_t wholeItemsEnd();

  std::string part_;
  std::string list_;
  std::string item_;
  const Budget& budget_;
  std::unique_ptr<LibraryCall> call_;
  enum class Place : uint8_t { BeforeList, InList, AfterList } place_ = Place::BeforeList;
  std::string itemStart_;  // "<x:row"
  std::string listEnd_;    // "</x:sheetData"
  ByteBuffer text_;
  size_t parsedBytes_ = 0;
  xml::Document document_;
};

}  // namespace riffle::xlsx
