#include "formats/xlsx/workbook.hpp"

#include <algorithm>
#include <map>

#include "formats/recognise.hpp"
#include "formats/typed/spelling.hpp"
#include "formats/xlsx/shared_strings.hpp"

namespace riffle::xlsx {
namespace {

std::string targetOf(const std::vector<Relation>& relations, std::string_view type) {
  const auto found = std::ranges::find(relations, type, &Relation::type);
  return found == relations.end() ? "" : found->target;
}

[[noreturn]] void refuseArchive(const Package& package, std::string_view mainPart) {
  if (mainPart.ends_with(".bin")) throw otherFormat("a binary workbook (.xlsb)", kSaveAsWorkbook);
  if (package.has("content.xml")) throw otherFormat("an OpenDocument file (.ods)", kSaveAsWorkbook);
  throw otherFormat("a zip archive, and no workbook", "Unpack it, and use the files in it.");
}

Task readFormats(Package& package, std::string part, std::vector<NumberFormat>& formats) {
  Part styles;
  co_await package.read(std::move(part), styles);
  std::map<std::string_view, std::string_view> codes;
  for (const xml::Node* format : xml::children(xml::child(styles.root(), "numFmts"), "numFmt")) {
    codes[xml::attribute(format, "numFmtId")] = xml::attribute(format, "formatCode");
  }
  for (const xml::Node* style : xml::children(xml::child(styles.root(), "cellXfs"), "xf")) {
    const std::string_view id = xml::attribute(style, "numFmtId");
    formats.push_back(codes.contains(id)
                          ? NumberFormat(codes[id])
                          : NumberFormat::builtIn(typed::readInteger(id).value_or(0)));
  }
}

}  // namespace

Task readWorkbook(Package& package, Workbook& workbook) {
  std::vector<Relation> relations;
  if (package.has("_rels/.rels")) co_await package.readRelations("", relations);
  std::string mainPart = targetOf(relations, "officeDocument");
  if (mainPart.empty())
    mainPart = package.has("xl/workbook.bin") ? "xl/workbook.bin" : "xl/workbook.xml";
  if (mainPart.ends_with(".bin") || !package.has(mainPart)) refuseArchive(package, mainPart);

  Part main;
  co_await package.read(mainPart, main);
  const xml::Node* const sheets = xml::child(main.root(), "sheets");
  if (sheets == nullptr) refuseArchive(package, mainPart);
  const std::string_view date1904 =
      xml::attribute(xml::child(main.root(), "workbookPr"), "date1904");
  workbook.counts1904 = date1904 == "1" || date1904 == "true";

  relations.clear();
  co_await package.readRelations(mainPart, relations);
  for (const xml::Node* sheet : xml::children(sheets, "sheet")) {
    const auto relation = std::ranges::find(relations, xml::attribute(sheet, "id"), &Relation::id);
    if (relation == relations.end() || relation->type != "worksheet") continue;
    const std::string_view state = xml::attribute(sheet, "state");
    workbook.sheets.push_back(
        {.part = relation->target, .isHidden = !state.empty() && state != "visible"});
    appendUnescaped(xml::attribute(sheet, "name"), workbook.sheets.back().name);
  }
  // Some programs name parts that they do not write.
  if (const std::string part = targetOf(relations, "sharedStrings");
      !part.empty() && package.has(part)) {
    workbook.stringsPart = part;
  }
  const std::string styles = targetOf(relations, "styles");
  workbook.lacksStyles = !styles.empty() && !package.has(styles);
  if (!styles.empty() && !workbook.lacksStyles)
    co_await readFormats(package, styles, workbook.formats);
}

}  // namespace riffle::xlsx
