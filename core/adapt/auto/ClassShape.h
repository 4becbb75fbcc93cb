#pragma once

#include "core/adapt/auto/JointSpace.h"
#include "core/adapt/baseline/SourceModel.h"

namespace shiftlab {

/// How the source's classes lie, which tells whether the target's clusters can be taken for
/// classes.
enum class ClassShape {
    Overlapping, ///< Neighbours often differ in class, as in most tables.
    Compact,
    Curved, ///< Neighbours share a class, but no linear discriminant separates the classes.
};

/// Reads only the space's source rows.
ClassShape classShapeOf(const SourceModel &source, const JointSpace &space,
                        const std::stop_token &stop);

} // namespace shiftlab
