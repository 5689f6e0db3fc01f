#pragma once

#include <optional>
#include <string>

#include "flow/json_reader.hpp"
#include "flow/recipe.hpp"

// The parts of a recipe that describe files.
namespace riffle {

Input readInput(const JsonReader& json, std::string path);
Output readOutput(const JsonReader& recipe, const std::string& saveAs);

}  // namespace riffle
