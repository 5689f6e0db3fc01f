#pragma once

#include <memory>

#include "base/workspace.hpp"
#include "formats/input_table.hpp"
#include "formats/typed/conversion.hpp"

namespace riffle::typed {

// An input that reads from its converted copy.
class ConvertedTable final : public InputTable {
 public:
  ConvertedTable(std::shared_ptr<const Converted> converted, ReadOptions options, size_t input,
                 Workspace& workspace);

  [[nodiscard]] uint64_t byteSize() const override { return converted_->rows->byteSize(); }
  std::unique_ptr<RowStream> open() override;
  [[nodiscard]] std::vector<Diagnostic> notices() const override;
  std::string firstLines() override { return converted_->firstLines; }

 private:
  class Rows;

  // Finds the table on a sheet, by the same rules as in delimited text.
  void frameSheet();
  std::vector<csv::SampleRow> sampleSheet();

  std::shared_ptr<const Converted> converted_;
  Workspace& workspace_;
  RowStore::Window window_;
};

}  // namespace riffle::typed
