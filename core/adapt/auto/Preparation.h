#pragma once

#include "core/adapt/Fitted.h"

// The versions of a task that `auto` tries.
namespace shiftlab {

/// A task with its features changed, and the maps that do the same to new rows.
struct Prepared
{
    std::string name;
    TrainingView view;
    Transform source;
    Transform target;
};

/// At most `most` rows of each domain, the labelled ones first.
TrainingView sampleOf(const TrainingView &view, Index most);

/// Counts (features that are never negative) become the square roots of their shares. Then each
/// domain's columns are centred and scaled alike, though a nearly constant one is not blown up.
Prepared rescaled(const TrainingView &view, const std::stop_token &stop);

/// A random `fraction` of the columns.
TrainingView withSomeColumns(const TrainingView &view, double fraction, Random &random);

/// Whether the target's class balance is far from the source's; aligning the domains would then
/// force the source's on it. `predicted` labels the target with no adaptation. A shift can skew
/// those labels too, so giving the source their proportions must also make the two clouds much more
/// alike in shape, wherever each lies.
bool differsInBalance(const TrainingView &view, const Labels &predicted);

} // namespace shiftlab
