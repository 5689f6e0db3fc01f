#include "flow/ssis/endpoints.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/csv/scan.hpp"
#include "formats/xlsx/shared_strings.hpp"

namespace riffle::ssis {
namespace {

constexpr int64_t kUnitedStates = 1033;

// SSIS escapes characters as a workbook does: _x002C_.
std::string unescapedIn(Element element, std::string_view attribute) {
  std::string text;
  xlsx::appendUnescaped(xml::attribute(element, attribute), text);
  return text == "<none>" ? "" : text;
}

std::string baseNameOf(std::string_view path) {
  return std::string(path.substr(path.find_last_of("\\/") + 1));
}

// One setting of a connection string: "Data Source=C:\a.xlsx;HDR=YES".
std::string settingIn(std::string_view connection, std::string_view name) {
  std::string lower(connection);
  std::ranges::transform(lower, lower.begin(), asciiLower);
  const size_t at = lower.find(fmt::format("{}=", name));
  if (at == std::string::npos) return {};
  std::string_view value = connection.substr(at + name.size() + 1);
  if (value.starts_with('"')) value.remove_prefix(1);
  return std::string(value.substr(0, value.find_first_of(";\"")));
}

std::string encodingOf(int64_t codePage) {
  if (codePage == 874 || (codePage >= 1250 && codePage <= 1258))
    return fmt::format("windows-{}", codePage);
  if (codePage > 28591 && codePage <= 28605) return fmt::format("iso-8859-{}", codePage - 28590);
  switch (codePage) {
    case 866: return "ibm866";
    case 932: return "shift_jis";
    case 936: return "gbk";
    case 949: return "euc-kr";
    case 950: return "big5";
    case 1200: return "utf-16le";
    case 20127:
    case 28591: return "windows-1252";
    case 65001: return "utf-8";
    default: return {};
  }
}

// [dbo].[Order Lines] is dbo.Order Lines, and 'March$' is March.
std::string plainTableName(const Component& component) {
  std::string name = propertyOf(component.element, "OpenRowset");
  std::erase_if(name, [](char byte) { return std::string_view("[]\"`").contains(byte); });
  if (name.size() > 1 && name.starts_with('\'') && name.ends_with('\''))
    name = name.substr(1, name.size() - 2);
  if (name.ends_with('$')) name.pop_back();
  return name;
}

class EndpointReader {
 public:
  EndpointReader(const Component& component, const Package& package, Notes& notes)
      : component_(component),
        notes_(notes),
        manager_(package.connectionOf(component)),
        settings_(xml::child(xml::child(manager_, "ObjectData"), "ConnectionManager")),
        columns_(listIn(settings_, "FlatFileColumn")) {}

  Endpoint read() {
    const Role role = component_.role;
    const bool isFlat = role == Role::FlatFileSource || role == Role::FlatFileDestination;
    const bool isExcel = role == Role::ExcelSource || role == Role::ExcelDestination;
    const bool isQuery =
        !component_.isDestination() && numberOf(propertyOf(component_.element, "AccessMode")) != 0;
    if (isFlat && !columns_.empty()) {
      readFlatFile();
    } else if (isFlat) {
      nameFile({}, ".csv");
    } else if (isExcel && !isQuery) {
      readWorkbook();
    } else if (component_.isDestination()) {
      readTargetTable();
    } else {
      askForExport(isQuery);
    }
    if (const std::vector<std::string> set = expressionsOn(manager_);
        !set.empty() && (isFlat || isExcel)) {
      notes_.unsupported(&component_, fmt::format("An expression sets its connection's {} when the "
                                                  "package runs. The saved value is used.",
                                                  listed(set)));
    }
    return std::move(result_);
  }

 private:
  void nameFile(std::string file, std::string_view ending) {
    if (file.empty()) {
      file = csvNamed(component_.name);
      file.replace(file.size() - 4, 4, ending);
      notes_.needed(component_,
                    "The package does not say what its file is called, as when the connection "
                    "belongs to the project.",
                    fmt::format("It is {} here.", inQuotes(file)));
    }
    result_.fields.text("file", file);
  }

  void readFlatFile() {
    nameFile(baseNameOf(textIn(settings_, "ConnectionString")), ".txt");
    for (const Element column : columns_) result_.columns.push_back(textIn(column, "ObjectName"));
    result_.hasMonthFirst = numberIn(settings_, "LocaleID") == kUnitedStates;
    const int64_t codePage = flagIn(settings_, "Unicode") ? 1200 : numberIn(settings_, "CodePage");
    if (const std::string encoding = encodingOf(codePage); !encoding.empty()) {
      result_.fields.text("encoding", encoding);
    } else if (codePage != 0) {
      notes_.unsupported(&component_, fmt::format("Its code page, {}, is not supported.", codePage),
                         "Use a file in UTF-8.");
    }
    const std::string format = textIn(settings_, "Format");
    if (format == "FixedWidth" || format == "RaggedRight") {
      readWidths(format == "RaggedRight");
    } else {
      readDelimiters();
    }
    const std::string rowEnd =
        format == "FixedWidth" ? "" : unescapedIn(columns_.back(), "ColumnDelimiter");
    const bool isLineEnd = rowEnd == "\r\n" || rowEnd == "\n" || rowEnd == "\r";
    if (!isLineEnd && !rowEnd.empty()) {
      notes_.unsupported(
          &component_,
          fmt::format("Its rows end with {}. Riffle's end with a line end.", inQuotes(rowEnd)));
    }
    if (component_.isDestination()) {
      readWriting(isLineEnd || format == "FixedWidth" ? rowEnd : "\r\n");
    } else {
      readReading();
    }
  }

  void readWidths(bool isRagged) {
    std::vector<std::string> widths;
    widths.reserve(columns_.size());
    for (const Element column : columns_)
      widths.push_back(std::to_string(numberIn(column, "ColumnWidth")));
    if (isRagged) widths.back() = "0";
    result_.fields.text("format", "fixed").list("widths", widths);
    notes_.differs(component_,
                   "Widths count characters and not bytes, padding is not part of a value, and a "
                   "value that is too long is never cut.");
  }

  void readDelimiters() {
    const std::string delimiter =
        columns_.size() > 1 ? unescapedIn(columns_.front(), "ColumnDelimiter") : "";
    const auto isOther = [&](Element column) {
      return unescapedIn(column, "ColumnDelimiter") != delimiter;
    };
    if (std::any_of(columns_.begin(), columns_.end() - 1, isOther)) {
      notes_.unsupported(
          &component_,
          fmt::format("Its columns have different delimiters. The first, {}, is used for all.",
                      inQuotes(delimiter)));
    }
    result_.fields.text("format", "csv");
    if (!delimiter.empty() || !component_.isDestination())
      result_.fields.text("delimiter", delimiter);

    std::string qualifier = unescapedIn(settings_, "TextQualifier");
    const auto isQualified = [](Element column) { return flagIn(column, "TextQualified"); };
    if (std::ranges::none_of(columns_, isQualified)) qualifier.clear();
    if (qualifier.size() > 1 ||
        (component_.isDestination() && !qualifier.empty() && qualifier != "\"")) {
      notes_.unsupported(
          &component_,
          fmt::format("Its text qualifier {} is not supported. A double quote is used.",
                      inQuotes(qualifier)));
      qualifier = "\"";
    }
    if (!component_.isDestination()) {
      result_.fields.text("quote", qualifier);
      notes_.differs(
          component_,
          "A row with surplus fields is a bad row. They are not folded into the last column.");
    } else if (qualifier.empty()) {
      result_.fields.text("quoting", "least");
      notes_.differs(component_,
                     "A value that holds the delimiter or a line end is put in quotes, even with "
                     "no text qualifier.");
    } else {
      result_.fields.text("quoting", "all");
      notes_.differs(component_, "A quote in a value is doubled, whatever EscapeQualifier says.");
      if (!std::ranges::all_of(columns_, isQualified))
        notes_.unsupported(&component_,
                           "Only some of its columns are text qualified. Here all are.");
    }
  }

  void readReading() {
    const bool hasHeader = flagIn(settings_, "ColumnNamesInFirstDataRow");
    // The package names the columns, so the header can be skipped with the rows below it.
    const int64_t dataRows = numberIn(settings_, "DataRowsToSkip");
    const int64_t skipped =
        numberIn(settings_, "HeaderRowsToSkip") + dataRows + (hasHeader && dataRows > 0 ? 1 : 0);
    result_.fields.flag("header", hasHeader && dataRows == 0)
        .raw("skipLines", std::to_string(skipped))
        .texts("columnNames", result_.columns);
  }

  void readWriting(const std::string& lineEnd) {
    result_.fields.flag("header", flagIn(settings_, "ColumnNamesInFirstDataRow"));
    if (lineEnd != "\n") result_.fields.text("lineEnd", lineEnd == "\r\n" ? "crlf" : lineEnd);
    if (!propertyOf(component_.element, "Header").empty()) {
      notes_.unsupported(&component_, "Its Header text is not written above the rows.");
    }
    if (const std::string overwrite = propertyOf(component_.element, "Overwrite");
        !overwrite.empty() && !isTrue(overwrite)) {
      notes_.unsupported(&component_,
                         "It has Overwrite off, and adds to its file. Riffle writes a new one.");
    }
  }

  void readWorkbook() {
    const std::string connection = textIn(settings_, "ConnectionString");
    std::string file = baseNameOf(settingIn(connection, "data source"));
    if (unicode::foldName(file).ends_with(".xls")) {
      file += 'x';
      notes_.needed(component_, "Its workbook is an .xls file.",
                    fmt::format("Riffle takes it as .xlsx: {}.", inQuotes(file)));
    }
    nameFile(file, ".xlsx");
    std::string sheet = plainTableName(component_);
    if (const size_t range = sheet.find('$'); range != std::string::npos) {
      notes_.unsupported(
          &component_, fmt::format("The range in {} is not supported, so the whole sheet is used.",
                                   inQuotes(sheet)));
      sheet.resize(range);
    }
    if (!sheet.empty()) result_.fields.text("table", sheet);
    const bool hasHeader = unicode::foldName(settingIn(connection, "hdr")) != "no";
    result_.fields.flag("header", hasHeader);
    if (hasHeader || component_.isDestination()) return;
    // Without a header, SSIS calls them F1, F2 and so on.
    for (const Element output : listIn(component_.element, "output")) {
      for (const Element column : listIn(output, "externalMetadataColumn"))
        result_.columns.push_back(textIn(column, "name"));
    }
    if (!result_.columns.empty()) result_.fields.texts("columnNames", result_.columns);
  }

  void readTargetTable() {
    std::string table = plainTableName(component_);
    if (table.empty()) table = component_.name;
    result_.fields.text("file", csvNamed(table.substr(table.rfind('.') + 1))).text("table", table);
    notes_.differs(component_,
                   fmt::format("The rows for the table {} are saved as a file: CSV or, with the "
                               "ending .sql, a script that creates and fills it.",
                               inQuotes(table)));
  }

  // A query's text can hold a password, so it is never repeated.
  void askForExport(bool isQuery) {
    const std::string table = isQuery ? "" : plainTableName(component_);
    const std::string file =
        csvNamed(table.empty() ? component_.name : table.substr(table.rfind('.') + 1));
    result_.fields.text("file", file)
        .text("exportOf", table.empty() ? "the query of " + component_.name : table);
    notes_.needed(
        component_,
        table.empty() ? "It runs a query, or takes its table from a variable."
                      : fmt::format("It reads the table {}.", inQuotes(table)),
        fmt::format(
            "Export those rows with their column names, as {} or in any format that Riffle reads.",
            inQuotes(file)));
  }

  const Component& component_;
  Notes& notes_;
  Element manager_;
  Element settings_;
  std::vector<Element> columns_;
  Endpoint result_;
};

}  // namespace

Endpoint readEndpoint(const Component& component, const Package& package, Notes& notes) {
  return EndpointReader(component, package, notes).read();
}

std::string csvNamed(std::string name) {
  std::ranges::replace_if(
      name,
      [](char byte) {
        return std::string_view("\\/:*?\"<>|").contains(byte) || csv::isLineEnd(byte);
      },
      ' ');
  return name + ".csv";
}

}  // namespace riffle::ssis
