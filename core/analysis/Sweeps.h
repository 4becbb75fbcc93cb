#pragma once

#include "core/run/Run.h"

// A sweep is the finished runs of one method, under the same conditions, with several sets of
// parameters and a label-free score.
namespace shiftlab {

/// One run for each task and trial of a sweep.
struct Pick
{
    MethodChoice method; ///< With the parameters that are not swept.
    bool isOracle = false;
    std::vector<const RunResult *> runs;
};

/// For each sweep, the runs with the best label-free score; and, as the oracle that no user could
/// follow, those with the best accuracy on the target.
std::vector<Pick> picksOf(const std::vector<SharedRun> &runs);

/// Mean scores against one swept parameter, over tasks, trials and the other parameters.
struct SweepCurve
{
    std::string title;
    Parameter parameter;
    std::string validation; ///< The label-free score's name.
    Strings values;         ///< Ascending.
    std::vector<double> scores;
    std::vector<double> accuracies; ///< NaN for an unlabelled target.

    /// The values as numbers; or 1, 2, ... for a parameter that is not one.
    std::vector<double> positions() const;
};

std::vector<SweepCurve> sweepCurves(const std::vector<SharedRun> &runs);

} // namespace shiftlab
