#pragma once

#include "core/experiment/Run.h"
#include "core/experiment/Workspace.h"

namespace shiftlab {

/// The key of Conditions::details for a published split file, or a folder of them. Its rows then
/// take the place of the random ones of the sampled and semi protocols, a split for each trial.
inline constexpr std::string_view splitsDetail = "splits";

/// The target's labels. They only score predictions, and no method's signature can take them.
struct HeldOut
{
    Labels truth;  ///< In the file's order; empty for an unlabelled target.
    Indices shots; ///< The file's rows that the protocol revealed.

    Scores score(const Labels &predicted) const;
};

/// A task's labels, divided by the protocol into what a method sees and what scores it.
struct Split
{
    TrainingView view;
    HeldOut heldOut;

    /// Matched between the domains by name. The view's classes come first, numbered as they turn
    /// up among the rows, so that renaming classes changes no result.
    Strings classNames;
};

/// Every method gets the same split for the same seed and trial.
Split splitTask(const RunSpec &spec, const Workspace &workspace);

/// Throws an InputError if the conditions name published splits that cannot give the task so many
/// trials.
void checkPublishedSplits(const Task &task, const Conditions &conditions, int trials,
                          const Workspace &workspace);

/// Notes on the classes that only one side has.
Strings classMismatches(const Dataset &source, const Dataset &target);

} // namespace shiftlab
