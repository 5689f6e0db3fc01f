#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/diagnostic.hpp"
#include "flow/propose.hpp"
#include "flow/run.hpp"
#include "flow/ssis/import.hpp"

// What the core tells its host, as JSON. wasm/engine/report.ts has the same shapes as types.
namespace riffle {

// `run` is null if the recipe could not be read.
std::string reportJson(const Run* run, const std::optional<Diagnostic>& error);

// How a file is read, with its first lines and rows.
std::string previewJson(InputTable& file);

std::string traceJson(const Trace& trace, const Run& run);
std::string importJson(const ssis::Import& result);
std::string progressJson(const Progress& progress);
std::string pageJson(const csv::StoredTable::Page& page);
std::string proposalJson(std::span<const ProposedStep> steps);

}  // namespace riffle
