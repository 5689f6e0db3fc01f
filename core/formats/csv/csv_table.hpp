#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/input_table.hpp"

namespace riffle::csv {

// A file of delimited or fixed-width text.
class CsvTable final : public InputTable {
 public:
  // Looks at the start of the file.
  CsvTable(std::shared_ptr<Source> source, ReadOptions options, FileReading reading, size_t input,
           Workspace& workspace);

  // Spreadsheets leave delimiters after the last column. Such columns, with no name and no value
  // at the start of the file, are left out. This reads on and restores any that has a value.
  Task checkUnnamedColumns();

  [[nodiscard]] uint64_t byteSize() const override { return source_->size(); }
  std::unique_ptr<RowStream> open() override;
  std::string firstLines() override {
    return firstLinesOf(*source_, workspace_.encodings, reading_.encoding);
  }

 private:
  class Rows;

  [[gnu::cold]] void sniffHead();
  [[gnu::cold]] void readHeader();
  void keepColumns(size_t count) { nameColumns(std::span(headerNames_).first(count)); }
  RowReader newReader();
  bool advance(RowReader& reader) const;

  std::shared_ptr<Source> source_;
  Workspace& workspace_;
  std::vector<std::string> headerNames_;
  std::string rawHeader_;
  uint64_t headerLine_ = 0;
};

}  // namespace riffle::csv
