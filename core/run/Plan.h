#pragma once

#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

namespace shiftlab {

/// An experiment as the user sets it up: tasks x methods x trials.
struct Plan
{
    std::vector<Task> tasks;
    std::vector<MethodChoice> methods;
    Conditions conditions;
    int trials = 1;
    std::uint64_t seed = 0;

    bool controls = false; ///< Whether each method is joined by its matched control.

    const KindInfo &kind() const { return conditions.kind(); }

    bool operator==(const Plan &) const = default;
};

inline constexpr int mostTrials = 1000;
inline constexpr double mostRuns = 100000;

/// A new plan of a kind on these datasets, with the source, trials and seed of `before`.
Plan planOfKind(const KindInfo &kind, const Plan &before, const Strings &datasetNames);

/// For each dataset, the adaptation task to it from all the others.
std::vector<Task> leaveOneOutTasks(const Strings &datasetNames);

/// An adaptation task for every ordered pair.
std::vector<Task> allTasks(const Strings &datasetNames);

/// With a valid value for every parameter, and a choice for each point of a method's sweeps; or an
/// InputError.
std::vector<MethodChoice> resolvedMethods(const std::vector<MethodChoice> &methods);

/// The plan's runs. Throws an InputError if a parameter is wrong or no run can work; if only some
/// cannot, each of those fails with its reason when executed.
std::vector<RunSpec> plannedRuns(const Plan &plan, const Workspace &workspace);

} // namespace shiftlab
