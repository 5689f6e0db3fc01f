// Any bytes as an SSIS package: the import ends in a recipe that is JSON, or in an error.
#include <cstdlib>

#include "support/flows.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace riffle::test;
  TestHost host({{"a.dtsx", std::string(reinterpret_cast<const char*>(data), size)}});
  riffle::Job job(host.with(usualBudget()));
  job.beginImport("a.dtsx", "");
  while (!job.advance()) {
  }
  const Json answer = Json::parse(job.answer());
  if (!answer.contains("error") && !Json::accept(answer["recipe"].get<std::string>())) std::abort();
  return 0;
}
