#pragma once

#include "core/adapt/Fitted.h"

// Ways to judge a fit without the held-out labels. Each gives a percentage; higher is better.
namespace shiftlab {

enum class Validation {
    Circular,   ///< Learn back from the target's predicted labels, and score on the source.
    Importance, ///< Score on held-out source rows, each weighted by how like the target it is.
    Entropy,    ///< How sure the predictions are: 100 less their entropy's share of the most.
    Shots,      ///< Score on held-out target shots, in turn.
};

constexpr auto choiceNames(Validation /*unused*/)
{
    return names("circular", "importance", "entropy", "shots");
}

using Fit = std::function<Fitted(const TrainingView &, RunContext &)>;

/// `onTarget` is what `fit` predicted for the whole view's target. Further fits leave nothing in
/// the context's log.
double validationScore(Validation validation, const Fit &fit, const TrainingView &view,
                       const Predictions &onTarget, RunContext &context);

} // namespace shiftlab
