#pragma once

#include "core/adapt/Method.h"
#include "core/experiment/Registry.h"

namespace shiftlab {

/// Learn from a labelled source, and classify a target.
ExperimentKind adaptationKind();

/// In the order that lists show them.
const std::vector<Method> &adaptationMethods();
const Method &adaptationMethod(std::string_view id);

} // namespace shiftlab
