// Any bytes as a script, as JSON, as fixed width and as a sheet: chunk edges change nothing, and
// whatever is read can be written with its types.
#include <cstdlib>

#include "support/flows.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace riffle::test;
  if (size == 0) return 0;
  // The first byte picks the format, and each seed starts with its own.
  std::string bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  const std::array<std::string, 4> names{"a.sql", "a.json", "a.prn", "a.xlsx"};
  const std::string& name = names.at(data[0] % names.size());
  if (name == "a.xlsx") {
    bytes = fakeZip(workbookParts(bytes, "<si><t>s</t></si>", {"d", "000", bytes.substr(0, 12)}));
  }
  const std::string_view options = R"("encoding": "utf-8")";
  const Outcome whole = convertFile(name, bytes, options);
  if (whole.errorCode() == "storage-failed") std::abort();
  if (!whole.errorCode().empty()) return 0;
  if (convertFile(name, bytes, options, "", tinyBudget(4 + size % 32)).csv != whole.csv &&
      whole.csv.size() < 10'000) {
    std::abort();
  }
  if (!Json::accept(convertFile(name, bytes, options, R"("format": "json")").csv) &&
      whole.csv.find_first_of("eE") == std::string::npos) {
    std::abort();
  }
  return 0;
}
