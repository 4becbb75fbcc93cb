#pragma once

#include "core/adapt/Method.h"
#include "core/experiment/Run.h"

namespace shiftlab {

/// In the order that lists show them.
const std::vector<Method> &allMethods();

/// What a new session compares.
std::vector<MethodChoice> startingMethods();

/// Null for an id that this version does not have.
const Method *findMethod(std::string_view id);

/// Throws an InputError that lists the known ids.
const Method &methodNamed(std::string_view id);

} // namespace shiftlab
