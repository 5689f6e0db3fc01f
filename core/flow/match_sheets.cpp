#include "flow/match_sheets.hpp"

#include <list>

#include "formats/xlsx/xlsx.hpp"

namespace riffle {
namespace {

// A table in Scratch.
struct Sheet {
  Sheet(Schema schema, Workspace& workspace)
      : storage(workspace.newScratchFile()),
        table(std::move(schema), "the result", *storage, false, workspace) {}

  std::unique_ptr<ScratchFile> storage;
  csv::StoredTable table;
};

Schema summaryColumns() {
  Schema schema{{.name = "Side"}, {.name = "Input"}};
  for (const char* name :
       {"Rows", "Matched", "Unmatched", "Duplicates passed over", "Empty keys", "Repeated keys"}) {
    schema.push_back({.name = name, .kinds = {Kind::Integer}});
  }
  return schema;
}

void writeSummary(const StepJob& job, const JoinTally& tally, csv::StoredTable& table) {
  table.begin();
  for (const size_t side : {kLeft, kRight}) {
    const SideCounts& counts = tally.sides[side];
    std::vector<std::string> values{side == kLeft ? "Left" : "Right",
                                    job.recipe.nameOf(job.step.inputs[side])};
    for (const uint64_t count : {counts.rows, counts.matched, counts.unmatched, counts.duplicates,
                                 counts.emptyKeys, counts.repeatedKeys}) {
      values.push_back(std::to_string(count));
    }
    table.write(rowOf(values).view(), 0);
  }
  table.finish();
}

}  // namespace

Task writeMatchSheets(StepJob job, const JoinTally& tally, Sink& sink) {
  std::list<Sheet> sheets;
  std::vector<xlsx::SheetRows> named;
  for (const auto& [name, type] : {std::pair{"Matched", JoinType::Inner},
                                   {"Only left", JoinType::LeftOnly},
                                   {"Only right", JoinType::RightOnly}}) {
    Step part = job.step;
    part.join.type = type;
    part.labelColumn.reset();
    // Columns that were chosen for pairs would hide one side's own.
    if (type != JoinType::Inner) part.columns.reset();
    const StepPlan plan = planStep(part, job.tables);
    csv::StoredTable& table = sheets.emplace_back(plan.schema, job.workspace).table;
    StepReport report;
    co_await runStep({.recipe = job.recipe,
                      .step = part,
                      .plan = plan,
                      .tables = job.tables,
                      .sources = job.sources,
                      .output = table,
                      .readings = job.readings,
                      .shelf = job.shelf,
                      .workspace = job.workspace},
                     report);
    named.push_back({.name = name, .table = &table});
  }
  writeSummary(job, tally, sheets.emplace_back(summaryColumns(), job.workspace).table);
  named.push_back({.name = "Summary", .table = &sheets.back().table});
  job.workspace.activity = {.stage = Stage::Saving};
  co_await xlsx::write(named, true, sink, job.workspace);
}

}  // namespace riffle
