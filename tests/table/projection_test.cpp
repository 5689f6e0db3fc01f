#include "table/projection.hpp"

#include <doctest/doctest.h>

#include "support/flows.hpp"
#include "support/random.hpp"

namespace riffle::test {
namespace {

std::vector<std::string> randomRow(Random& random) {
  std::vector<std::string> row(2 + random.below(20));
  for (std::string& cell : row) cell = random.text({"a", ",", "\"", "\n", "0123456789"}, 3);
  return row;
}

}  // namespace

TEST_CASE("a projection gives the cells that it names, whatever they hold") {
  for (uint32_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Cells rows{randomRow(random), randomRow(random)};
    std::vector<CellSource> cells(2 + random.below(12));
    std::vector<std::string> expected;
    size_t next = 0;
    for (CellSource& cell : cells) {
      next = random.oneIn(3) ? random.below(30) : next + 1;
      if (!random.oneIn(3)) cell.first = next % rows[0].size();
      if (random.oneIn(3)) cell.second = next % rows[1].size();
      if (!cell.first && !cell.second) cell.constant = random.pick({"", "x,y"});
      std::string& value = expected.emplace_back(cell.first ? rows[0][*cell.first] : cell.constant);
      if (value.empty() && cell.second) value = rows[1][*cell.second];
    }

    const Projection projection(cells, {rows[0].size(), rows[1].size()});
    const std::array texts{ByteBuffer(writeCsv({rows[0]}, ",", "")),
                           ByteBuffer(writeCsv({rows[1]}, ",", ""))};
    std::array splits{SplitRow(rows[0].size(), projection.commasNeeded(0)),
                      SplitRow(rows[1].size(), projection.commasNeeded(1))};
    for (size_t i = 0; i < splits.size(); ++i) splits[i].assign(texts[i].view());
    ByteBuffer out;
    projection.append(splits[0], splits[1], out);
    REQUIRE(out.view() == writeCsv({expected}, ",", ""));
  }
}

}  // namespace riffle::test
