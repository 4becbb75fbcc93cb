#pragma once

#include "core/adapt/Method.h"

namespace shiftlab {

using BothComponents = std::array<std::shared_ptr<const PrincipalComponents>, 2>;

/// quickComponents() of the source and the target, kept in their memos.
BothComponents componentsOf(const TrainingView &view, Index count, double ridge,
                            const std::stop_token &stop);

/// Each domain's principal axes, as many on each side; a note says if the rank caps them.
struct Subspaces
{
    /// `asked` is the number of axes, or 0 to follow the number of classes.
    Subspaces(const TrainingView &view, int asked, RunContext &context);

    RowVector sourceMean;
    RowVector targetMean;
    Matrix source; ///< d x p
    Matrix target;

    /// d x 2p: a basis B for which B B' is the geodesic flow kernel between the two.
    Matrix geodesicFlow() const;

    /// Maps each domain, about its mean, onto that basis.
    std::pair<Transform, Transform> flowEmbeddings() const;
};

} // namespace shiftlab
