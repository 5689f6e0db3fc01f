// Any bytes as a recipe: the run must end in exactly one of a result and an error.
#include <cstdlib>

#include "support/flows.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace riffle::test;
  TestHost host(
      {{"a", "k,v\n2,\"x,y\"\n1,01/02/2024\n,1.200\n"}, {"b", "k;w\n1;É\n1;e\n"}, {"c", ""}});
  const Outcome outcome = run(host, {reinterpret_cast<const char*>(data), size}, tinyBudget());
  if (outcome.report.contains("result") == outcome.report.contains("error")) std::abort();
  return 0;
}
