#pragma once

#include "core/experiment/Run.h"

namespace shiftlab {

/// One method, with one set of parameters, under one set of conditions.
struct SummaryRow
{
    std::string key;     ///< The method's id, with what sets this row apart if the id has several.
    std::string variant; ///< Empty unless the runs have variants.
    MethodChoice method;
    Conditions conditions;
    int runCount = 0;

    std::map<Task, Scores> byTask; ///< Each task's mean over its trials.
    Scores scores;                 ///< The mean over tasks.

    /// The standard deviation over trials of the mean main score, if each has the same tasks.
    std::optional<double> spread;
};

/// The first score of the method's kind of experiment: accuracy, or mAP.
std::optional<double> mainScore(const std::string &methodId, const Scores &scores);

/// In order of first appearance. Only finished runs count, and a repeated run counts once.
std::vector<SummaryRow> summarise(const std::vector<SharedRun> &runs);

/// "43.7", or a dash.
std::string formatScore(std::optional<double> score);

} // namespace shiftlab
