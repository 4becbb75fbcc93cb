#pragma once

#include "core/adapt/Method.h"
#include "core/experiment/Registry.h"

namespace shiftlab {

/// Learn from a labelled source, and classify a target.
ExperimentKind adaptationKind();

/// In the order that lists show them.
const std::vector<Method> &adaptationMethods();
const Method &adaptationMethod(std::string_view id);

/// The key of Conditions::details that names a Validation, and that of the score it gives each run.
inline constexpr std::string_view selectionKey = "select";
inline constexpr std::string_view validationKey = "validation";

/// The method with its adaptation taken out: the same classifier, or the same network and schedule.
/// A control is its own. The parameters are resolved, going in and coming out.
MethodChoice matchedControl(const MethodChoice &method);

} // namespace shiftlab
