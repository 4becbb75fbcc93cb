#pragma once

#include "core/analysis/Gain.h"

namespace shiftlab {

/// One method, with one set of parameters, under one set of conditions.
struct SummaryRow
{
    std::string key;     ///< The method's id, with what sets this row apart if the id has several.
    std::string variant; ///< One of the runs' variants, a sweep's pick, or empty.
    MethodChoice method;
    Conditions conditions;
    int runCount = 0;

    std::map<Task, Scores> byTask; ///< Each task's mean over its trials.
    Scores scores;                 ///< The mean over tasks.

    /// The standard deviation over trials of the mean main score, if each has the same tasks.
    std::optional<double> spread;

    /// Against the matched control, if that was run on every split of this row.
    std::optional<Gain> gain;

    std::string name; ///< The one that the user gave to all of its runs, if any.

    /// Against `baseline`, if that was run on every split of this row.
    std::optional<Gain> gainOverBaseline;
    std::map<Task, Index> samples;       ///< The fewest that scored one of each task's runs.
    std::map<Task, double> spreadByTask; ///< For the tasks that have several trials.

    /// "ILS (dimensions=30)", "ILS: oracle".
    std::string title() const;
    std::optional<double> scoreOn(const Task &task) const;
};

/// The first score of the method's kind of experiment: accuracy or, where there is none, mAP.
std::optional<double> mainScore(const std::string &methodId, const Scores &scores);

/// The datasets in one role. A target has the number of labels that the user gave, if any.
std::string describeRole(const Task &task, Side side);

/// How many samples a classifier's accuracy was measured on; 0 if it has none.
Index scoredSamples(const RunResult &run);

/// "600" or, where the samples are few, "5 (57 to 100 %)" with the accuracy's interval.
std::string formatSamples(const RunResult &run);

/// The scores that the finished runs have, with their headings, or else the kind's. There are none
/// for adaptation to targets without labels.
std::vector<std::pair<std::string, std::string>> shownScores(const KindInfo &kind,
                                                             const std::vector<SharedRun> &runs);

/// In order of first appearance, and then each sweep's picks. Only finished runs count, and a
/// repeated run counts once.
std::vector<SummaryRow> summarise(const std::vector<SharedRun> &runs);

/// Something that one method's runs noted, or why they did not finish.
struct Remark
{
    std::string method;
    std::string text;
    Strings runIds;
};

/// Each remark once, in order of first appearance, after those on runs that did not finish.
std::vector<Remark> remarksOn(std::vector<SharedRun> runs);

/// "43.7", or a dash.
std::string formatScore(std::optional<double> score);

} // namespace shiftlab
