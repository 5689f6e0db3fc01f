#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/bytes.hpp"
#include "base/workspace.hpp"
#include "formats/csv/scan.hpp"
#include "formats/csv/text_reader.hpp"

namespace riffle::csv {

// Where the rows are in a file, and how they are written.
struct Framing {
  Dialect dialect;
  uint64_t skipLines = 0;
  uint64_t skipFooter = 0;  // Lines at the end, up to the last that is not empty.
};

// Slides a window over a file and scans the rows in it. It judges no row.
class RowReader {
 public:
  enum class Outcome : uint8_t { Rows, End, NotText, RowTooLong };

  RowReader(TextReader text, Framing framing, Workspace& workspace)
      : text_(std::move(text)), framing_(std::move(framing)), workspace_(workspace) {}

  // After Rows, `scan()` holds the next rows, if this much work found any. They live until the
  // next call. After any other outcome, do not call again.
  Outcome next();

  // As in RowStream. Whatever stops the reading is left for `next` to find.
  void fetch(size_t bytes) {
    if (isWindowUsedUp_) isWindowUsedUp_ = refill(bytes) != Outcome::Rows;
  }
  [[nodiscard]] bool hasFetched() const { return !isWindowUsedUp_; }

  Scan& scan() { return scan_; }

  // The line of the first row in `scan()`, or of what stopped the reading.
  [[nodiscard]] uint64_t line() const { return line_; }

 private:
  Outcome refill(size_t bytes);
  void skipLeadingLines();
  [[nodiscard]] size_t footerStart() const;

  TextReader text_;
  Framing framing_;
  Workspace& workspace_;
  ByteBuffer window_;
  size_t start_ = 0;  // The part of the window that is left to scan.
  size_t end_ = 0;
  bool isWindowUsedUp_ = true;
  bool hasRead_ = false;
  Scan scan_;
  uint64_t unreportedRows_ = 0;  // Not yet in the workspace's Activity.
  uint64_t line_ = 1;
  uint64_t nextLine_ = 1;
};

}  // namespace riffle::csv
