#pragma once

#include "core/adapt/Method.h"

namespace shiftlab {

Method deepSourceOnlyMethod();
Method deepCoralMethod();
Method deepLogCoralMethod();

} // namespace shiftlab
