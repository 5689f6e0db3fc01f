#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/libraries.hpp"

namespace riffle::test {

// Stands in for zip and gzip, so that the code behind them runs under the sanitizers. Nothing is
// compressed, and output comes a few bytes at a time. e2e/command tests the real libraries.
class FakeLibraries final : public Libraries {
 public:
  std::unique_ptr<LibraryCall> call(std::string_view function, const std::string& options,
                                    Source& input) override;

  size_t pieceBytes = 61;
  size_t calls = 0;
};

using Parts = std::map<std::string, std::string>;

std::string fakeZip(const Parts& parts);
Parts partsOf(std::string_view zip);
std::string fakeGzip(const std::string& text);

// A workbook with one sheet, "Data". Each of `formats` is the format of a style, from 1 on.
Parts workbookParts(const std::string& rows, const std::string& strings = "",
                    std::initializer_list<std::string> formats = {});

}  // namespace riffle::test
