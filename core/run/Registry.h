#pragma once

#include "core/kinds/Kind.h"

namespace shiftlab {

/// In the order that lists show them.
const std::vector<const KindInfo *> &allKinds();

/// Adaptation for an id that this version does not have.
const KindInfo &kindOfMethod(std::string_view methodId);

/// Null for an id that this version does not have.
const MethodInfo *findMethod(std::string_view id);

/// Throws an InputError that lists the known ids.
const MethodInfo &methodNamed(std::string_view id);

/// The parameters that differ from the defaults: "dimensions=30".
std::string changedParameters(const MethodChoice &method);

/// The method's name in the window, with those parameters: "ILS (dimensions=30)".
std::string describe(const MethodChoice &method);

} // namespace shiftlab
