#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "formats/csv/read_log.hpp"
#include "formats/csv/sniff.hpp"
#include "formats/csv/text_reader.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

namespace riffle {

// How a file is read: the recipe's options, and what was found for each that it leaves out.
struct FileReading {
  Format format = Format::Csv;
  bool isGzipped = false;
  csv::Encoding encoding;
  csv::Sniffed sniffed;             // For text in rows, and for a sheet.
  std::vector<std::string> tables;  // Those that "table" can name.
  std::string table;
  bool hasLines = true;  // Otherwise a Row's line is the number of the row.
};

// One of a recipe's inputs, in any format. A file without any row has no columns.
class InputTable : public Table {
 public:
  [[nodiscard]] const Schema& schema() const final { return schema_; }
  [[nodiscard]] const std::string& place() const final { return place_; }

  [[nodiscard]] const ReadOptions& options() const { return options_; }
  [[nodiscard]] const FileReading& reading() const { return reading_; }

  // Empty until a pass has reached the end of the file.
  [[nodiscard]] const csv::ReadLog& log() const { return log_; }

  // What a whole pass learned, for a run that uses its rows without a pass of its own.
  struct Findings {
    csv::Encoding encoding;
    csv::ReadLog log;
  };
  [[nodiscard]] Findings findings() const { return {.encoding = reading_.encoding, .log = log_}; }
  void adopt(const Findings& findings) {
    reading_.encoding = findings.encoding;
    log_ = findings.log;
  }

  [[nodiscard]] virtual std::vector<Diagnostic> notices() const {
    return csv::noticesFor(options_, reading_.sniffed, reading_.encoding, log_);
  }

  // The start of a text file, as it is written.
  virtual std::string firstLines() = 0;

 protected:
  // `input` is its position in the recipe.
  InputTable(ReadOptions options, FileReading reading, size_t input)
      : options_(std::move(options)),
        reading_(std::move(reading)),
        input_(input),
        place_(options_.file) {}

  // Blank names become columnN, and repeated ones get a number.
  void nameColumns(std::span<const std::string> names);

  // A header that has all of the recipe's "columnNames" is believed, whatever their order.
  [[nodiscard]] bool takesGivenNames(std::span<const std::string> header) const;

  ReadOptions options_;
  FileReading reading_;
  size_t input_;
  std::string place_;
  Schema schema_;
  csv::ReadLog log_;
};

}  // namespace riffle
