#pragma once

#include "core/adapt/Method.h"
#include "core/kinds/Kind.h"

namespace shiftlab {

/// In the order that lists show them.
const std::vector<Method> &adaptationMethods();

/// Throws an InputError if there is none with this id.
const Method &adaptationMethod(std::string_view id);

/// The method with its adaptation taken out: the same classifier, or the same network and schedule.
/// A control is its own. The parameters are resolved, going in and coming out.
MethodChoice matchedControl(const MethodChoice &method);

} // namespace shiftlab
