#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace riffle::csv {

// What a recipe says about reading one file. Whatever it leaves out is detected.
struct ReadOptions {
  std::string file;  // For messages.
  std::string path;  // The input's JSON Pointer in the recipe, for fixes.
  std::optional<std::string> encoding;
  std::optional<std::string> delimiter;
  std::optional<char> quote;  // kNone makes quotes ordinary text.
  std::optional<char> escape;
  std::optional<bool> header;
  std::optional<uint64_t> skipLines;
  uint64_t skipFooter = 0;
  bool setsBadRowsAside = false;
  std::vector<std::string> namesInUse;  // The recipe's column names, which mark a header.
};

struct WriteOptions {
  std::string delimiter = ",";
  std::string lineEnd = "\n";
  std::string encoding = "utf-8";
  bool hasByteOrderMark = false;
  bool header = true;
  bool guardFormulas = false;

  bool operator==(const WriteOptions&) const = default;
};

}  // namespace riffle::csv
