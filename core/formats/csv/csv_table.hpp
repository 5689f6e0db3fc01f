#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/csv/read_log.hpp"
#include "formats/csv/sniff.hpp"
#include "table/table.hpp"

namespace riffle::csv {

// A file of delimited text. A file without any row has no columns.
class CsvTable final : public Table {
 public:
  // Looks at the start of the file. `input` is its position in the recipe.
  CsvTable(std::unique_ptr<Source> source, ReadOptions options, size_t input, Workspace& workspace);

  // Spreadsheets leave delimiters after the last column. Such columns, with no name and no value
  // at the start of the file, are left out. This reads on and restores any that has a value.
  Task checkUnnamedColumns();

  [[nodiscard]] const Schema& schema() const override { return schema_; }
  [[nodiscard]] const std::string& place() const override { return options_.file; }
  [[nodiscard]] uint64_t byteSize() const override { return source_->size(); }
  std::unique_ptr<RowStream> open() override;

  [[nodiscard]] const Sniffed& sniffed() const { return sniffed_; }
  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  std::string firstLines();

  // Empty until a pass has reached the end of the file.
  [[nodiscard]] const ReadLog& log() const { return log_; }
  [[nodiscard]] std::vector<Diagnostic> notices() const;

 private:
  class Rows;

  void sniffHead();
  void readHeader();
  void nameColumns(size_t count);
  RowReader newReader();
  bool advance(RowReader& reader) const;

  std::unique_ptr<Source> source_;
  ReadOptions options_;
  size_t input_;
  Workspace& workspace_;
  Encoding encoding_;
  Sniffed sniffed_;

  std::vector<std::string> headerNames_;
  std::string rawHeader_;
  uint64_t headerLine_ = 0;
  Schema schema_;
  ReadLog log_;
};

}  // namespace riffle::csv
