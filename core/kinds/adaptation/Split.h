#pragma once

#include "core/kinds/Workspace.h"
#include "core/kinds/adaptation/Adaptation.h"

namespace shiftlab {

/// A task's two domains, ready for methods.
struct PreparedTask
{
    SharedDataset source; ///< The sources, pooled.
    SharedDataset target;
    SharedPrepared preparedSource;
    SharedPrepared preparedTarget;
    Strings notes; ///< On how their columns were matched and scaled.
};

/// Domains with no columns in common are each encoded by themselves, for a method that bridges
/// them.
PreparedTask prepareTask(const AdaptationTask &task, const Preparation &preparation,
                         const Workspace &workspace);

/// A task's labels, divided by the protocol into what a method sees and what scores it.
struct Split
{
    PreparedTask domains;
    TrainingView view;
    HeldOut heldOut;
    /// Matched between the domains by name. The view's classes come first, numbered as they turn
    /// up among the rows, so that renaming classes changes no result.
    Strings classNames;
};

/// Every method gets the same split for the same seed and trial.
Split splitTask(const Request<Adaptation> &request, const Workspace &workspace);

/// Throws an InputError if the settings name published splits that cannot give the task so many
/// trials.
void checkPublishedSplits(const AdaptationTask &task, const AdaptationSettings &settings,
                          int trials, const Workspace &workspace);

} // namespace shiftlab
