#include <algorithm>

#include <fmt/format.h>

#include "base/block_writer.hpp"
#include "base/utf8.hpp"
#include "formats/typed/cell_stream.hpp"
#include "formats/xlsx/sheet_writer.hpp"
#include "formats/xlsx/xlsx.hpp"

namespace riffle::xlsx {
namespace {

constexpr uint64_t kMostSheetRows = 1'048'576;
constexpr size_t kLongestSheetName = 31;
constexpr std::string_view kSchemas = "http://schemas.openxmlformats.org";

void checkNames(const SheetRows& sheet) {
  const std::string_view name = sheet.name;
  if (typed::utf16Length(name) > kLongestSheetName || name.starts_with('\'') ||
      name.ends_with('\'') || name.find_first_of("[]:*?/\\") != std::string_view::npos) {
    throw typed::unwritableTable(
        fmt::format("Excel does not allow {} as the name of a sheet.", inQuotes(name)),
        R"(Set the output's "table" to at most 31 characters, with none of [ ] : * ? / \.)");
  }
  for (const Column& column : sheet.table->schema()) {
    if (typed::utf16Length(column.name) <= kLongestCell) continue;
    throw typed::unwritableTable(
        fmt::format("The name {} is too long for a cell.", inQuotes(column.name)),
        R"(Rename it with "columns".)");
  }
}

// "Result", "Result 2", "Result 3"
std::string numberedName(std::string_view name, size_t number) {
  const std::string suffix = number == 1 ? "" : fmt::format(" {}", number);
  while (typed::utf16Length(name) + suffix.size() > kLongestSheetName) popLastCodePoint(name);
  return std::string(name) + suffix;
}

// Writes the parts end to end into Scratch, for the library to pack.
class BookWriter {
 public:
  BookWriter(bool hasHeader, Workspace& workspace)
      : hasHeader_(hasHeader),
        workspace_(workspace),
        parts_(workspace.newScratchFile()),
        out_(*parts_, workspace.budget.chunkBytes) {}

  Task addSheets(const SheetRows& sheet) {
    checkNames(sheet);
    typed::Survey survey;
    co_await typed::survey(*sheet.table, survey);
    std::ranges::for_each(survey.columns, fitToExcel);
    const bool hasLongText =
        std::ranges::max(survey.columns, {}, &typed::ColumnType::longest).longest > kLongestCell;
    const uint64_t rowsInSheet = kMostSheetRows - (hasHeader_ ? 1 : 0);
    SheetWriter writer(sheet.table->schema(), survey.columns, hasHeader_, out_.pending());
    size_t sheetCount = 0;
    const auto endSheet = [&] {
      writer.end();
      sheetNames_.push_back(numberedName(sheet.name, ++sheetCount));
      endPart(fmt::format("xl/worksheets/sheet{}.xml", sheetNames_.size()));
    };

    writer.begin(std::min(rowsInSheet, survey.rowCount));
    uint64_t written = 0;
    for (typed::TypedRows rows(*sheet.table, survey.columns); rows.next();) {
      for (const Row& row : rows.batch()) {
        const std::span<const typed::Cell> cells = rows.cellsOf(row);
        if (hasLongText) checkLengths(rows, cells);
        writer.write(cells);
        ++written;
        if (written % rowsInSheet != 0 || written == survey.rowCount) continue;
        endSheet();
        writer.begin(std::min(rowsInSheet, survey.rowCount - written));
      }
      out_.writeFullBlocks();
      co_await pause();
    }
    endSheet();
  }

  Task pack(Sink& sink) {
    addIndexParts();
    out_.finish();
    const std::unique_ptr<LibraryCall> call =
        workspace_.libraries.call("zip", fmt::format(R"({{"parts":[{}]}})", partList_), *parts_);
    co_await typed::drain(*call, sink, workspace_.budget);
  }

 private:
  static void checkLengths(const typed::TypedRows& rows, std::span<const typed::Cell> cells) {
    for (size_t i = 0; i < cells.size(); ++i) {
      if (typed::utf16Length(cells[i].text) <= kLongestCell) continue;
      throw rows.unwritable(i, "is longer than the 32,767 characters that an Excel cell holds",
                            "Leave that column out, or choose another format.");
    }
  }

  // Programs that tell a file's type by its start look for the small parts, so they are packed
  // first.
  void endPart(std::string_view name) {
    const std::string entry = fmt::format(R"({{"name":"{}","start":{},"end":{}}})", name,
                                          std::exchange(partStart_, out_.size()), out_.size());
    partList_.insert(0, partList_.empty() ? entry : entry + ",");
  }

  void addPart(std::string_view name, const std::string& xml) {
    out_.pending().append(xml);
    endPart(name);
  }

  void addRelations(std::string_view name, const std::string& relations) {
    addPart(
        name,
        fmt::format(R"({}<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)",
                    kXmlDeclaration, kSchemas, relations));
  }

  void addIndexParts() {
    const auto relation = [](size_t id, std::string_view type, const std::string& target) {
      return fmt::format(
          R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" )"
          R"(Target="{}"/>)",
          id, kSchemas, type, target);
    };
    const auto typeOf = [](const std::string& part, std::string_view type) {
      return fmt::format(R"(<Override PartName="/xl/{}" ContentType="application/)"
                         R"(vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                         part, type);
    };
    std::string sheets;
    std::string relations = relation(sheetNames_.size() + 1, "styles", "styles.xml");
    std::string types = typeOf("workbook.xml", "sheet.main") + typeOf("styles.xml", "styles");
    for (size_t id = 1; id <= sheetNames_.size(); ++id) {
      ByteBuffer name;
      appendEscaped(sheetNames_[id - 1], name);
      sheets += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", name.view(), id);
      const std::string part = fmt::format("worksheets/sheet{}.xml", id);
      relations += relation(id, "worksheet", part);
      types += typeOf(part, "worksheet");
    }
    addPart("xl/styles.xml", stylesXml());
    addRelations("xl/_rels/workbook.xml.rels", relations);
    addPart("xl/workbook.xml",
            fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}/officeDocument/2006/relationships">)"
                        R"(<bookViews><workbookView/></bookViews><sheets>{}</sheets></workbook>)",
                        kXmlDeclaration, kSheetNamespace, kSchemas, sheets));
    addRelations("_rels/.rels", relation(1, "officeDocument", "xl/workbook.xml"));
    addPart(
        "[Content_Types].xml",
        fmt::format(R"({}<Types xmlns="{}/package/2006/content-types"><Default Extension="rels" )"
                    R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
                    R"(<Default Extension="xml" ContentType="application/xml"/>{}</Types>)",
                    kXmlDeclaration, kSchemas, types));
  }

  bool hasHeader_;
  Workspace& workspace_;
  std::unique_ptr<ScratchFile> parts_;
  BlockWriter out_;
  uint64_t partStart_ = 0;
  std::string partList_;
  std::vector<std::string> sheetNames_;
};

}  // namespace

Task write(std::span<const SheetRows> sheets, bool hasHeader, Sink& sink, Workspace& workspace) {
  BookWriter book(hasHeader, workspace);
  for (const SheetRows& sheet : sheets) co_await book.addSheets(sheet);
  co_await book.pack(sink);
}

}  // namespace riffle::xlsx
