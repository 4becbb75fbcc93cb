#pragma once

#include "core/experiment/Run.h"
#include "core/experiment/Workspace.h"

namespace shiftlab {

/// An experiment as the user sets it up: tasks x methods x trials.
struct Plan
{
    std::vector<Task> tasks;
    std::vector<MethodChoice> methods;
    Conditions conditions;
    int trials = 1;
    std::uint64_t seed = 0;
    std::string kind = "adaptation";
    bool controls = false; ///< Whether each method is joined by its matched control.

    bool operator==(const Plan &) const = default;
};

inline constexpr int mostTrials = 1000;
inline constexpr double mostRuns = 100000;

/// Every ordered pair.
std::vector<Task> allTasks(const Strings &datasetNames);

/// With a valid value for every parameter, and a choice for each point of a method's sweeps; or an
/// InputError.
std::vector<MethodChoice> resolvedMethods(const std::vector<MethodChoice> &methods);

/// The plan's runs. Throws an InputError if a parameter is wrong or no run can work; if only some
/// cannot, each of those fails with its reason when executed.
std::vector<RunSpec> plannedRuns(const Plan &plan, const Workspace &workspace);

} // namespace shiftlab
