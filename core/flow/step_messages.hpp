#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "flow/recipe.hpp"
#include "flow/report.hpp"
#include "ops/join.hpp"
#include "ops/keyed_input.hpp"

// Puts what a step found into words, each with its remedy.
namespace riffle {

// `places` names each of the step's inputs.
std::vector<Diagnostic> noticesFor(const Step& step, const StepReport& report,
                                   std::span<const std::string> places);

Diagnostic brokenPromise(const Step& step, const Input& input, const KeyEncoder& encoder,
                         const BrokenPromise& broken);
Diagnostic datesOrCodes(const Step& step, size_t key, const std::string& example);
Diagnostic repeatedKey(const Step& step, const std::string& place, const RepeatedKey& repeat);
Diagnostic runawayJoin(const Step& step, const JoinTally& tally);

}  // namespace riffle
