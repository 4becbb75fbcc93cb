#pragma once

#include "core/analysis/ColumnChanges.h"
#include "core/analysis/Labelling.h"
#include "core/analysis/Proportion.h"
#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

// What can be said of a task's runs without the target's labels. Of those, only the ones that the
// user has given are read.

namespace shiftlab {

struct RunEstimate
{
    int id = 0;
    std::string title;
    Index labelCount = 0; ///< How many of the user's labels it learnt from.
    /// Measured on the audit if that is long enough, and otherwise estimated.
    Range accuracy;
    Index audited = 0; ///< The samples that measured it; 0 for an estimate.
};

struct SampleRef
{
    std::string dataset;
    Index row = 0;
};

enum class ShiftSize { None, Small, Moderate, Large };

constexpr auto choiceNames(ShiftSize /*unused*/)
{
    return names("none", "small", "moderate", "large");
}

struct Shift
{
    ShiftSize size = ShiftSize::None;
    double pValue = 1;
    double separability = 50;       ///< See ShiftTest.
    double halvesSeparability = 50; ///< The same for two random halves of the source.

    /// For features that are the user's own columns: how many changed, and the few that did most.
    Index changedCount = 0;
    std::vector<ColumnChange> changes;
    // The samples that are most typical of each side.
    std::vector<SampleRef> typicalOfSource;
    std::vector<SampleRef> typicalOfTarget;
};

/// Percentages. The target's is an estimate, among its samples of known classes.
struct ClassShare
{
    std::string name;
    double source = 0;
    double target = 0;
};

/// Target samples that resemble each other, and no known class.
struct UnfamiliarGroup
{
    Index size = 0;
    std::vector<SampleRef> examples;
};

enum class NextStep { RunAuto, Label, Refit, Audit, Export };

constexpr auto choiceNames(NextStep /*unused*/)
{
    return names("run-auto", "label", "refit", "audit", "export");
}

/// How many samples to label in one go.
inline constexpr Index labellingBatch = 30;

struct Verdict
{
    std::string task;
    Index targetSize = 0;
    int recommended = 0;           ///< A run's id.
    std::vector<RunEstimate> runs; ///< In order of id.
    /// The recommended method's runs, by their number of labels.
    std::vector<RunEstimate> learningCurve;
    std::optional<Shift> shift; ///< Absent if the domains have no columns in common.
    std::vector<ClassShare> balance;
    double unknownShare = 0; ///< The percentage of the target that looks like no known class.
    std::vector<UnfamiliarGroup> unfamiliar;
    NextStep next = NextStep::Label;

    const RunEstimate &best() const;
};

/// The sources and the target, without the labels that were given.
Task withoutLabels(Task task);

/// The finished adaptation runs on this task's datasets, whatever labels they were given.
std::vector<SharedRun> runsOnTask(const std::vector<SharedRun> &runs, const Task &task);

/// Among the result of runsOnTask(), the last `auto` with the latest labels, or else the last run.
SharedRun leadingRunOf(const std::vector<SharedRun> &runs);

/// Takes the result of runsOnTask(), which must not be empty, and the target's labelling.
Verdict judge(const std::vector<SharedRun> &runs, const Labelling &labelling,
              const Workspace &workspace, RunContext &context);

} // namespace shiftlab
