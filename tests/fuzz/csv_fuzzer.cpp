// Any bytes as a file: the scanners must agree, and so must runs with large and tiny chunks.
#include <cstdlib>

#include "base/utf8.hpp"
#include "support/flows.hpp"
#include "support/scans.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace riffle;
  using namespace riffle::test;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const std::string text = bytes.substr(0, utf8Prefix(ByteBuffer(bytes).view()));
  for (const csv::Dialect& dialect : {csv::Dialect{}, csv::Dialect{.delimiter = ";"}}) {
    const bool isLast = size % 2 == 0;
    if (describeScan(dialect, text, isLast, true) != describeScan(dialect, text, isLast, false))
      std::abort();
  }
  const std::string_view options = R"("badRows": "set-aside", "encoding": "utf-8")";
  const Outcome whole = readFile(bytes, options);
  const Outcome chunked = readFile(bytes, options, tinyBudget(4 + size % 32));
  if (whole.csv != chunked.csv || whole.setAside != chunked.setAside) std::abort();
  if (readFile(bytes).errorCode() == "storage-failed") std::abort();
  return 0;
}
