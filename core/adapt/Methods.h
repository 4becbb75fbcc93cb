#pragma once

#include "core/adapt/Method.h"

// One function a method, each defined in its own file and listed in
// kinds/adaptation/MethodList.cpp.
namespace shiftlab {

Method sourceOnlyMethod();
Method coralMethod();
Method ilsMethod();
Method saMethod();
Method gfkMethod();
Method tcaMethod();
Method jdaMethod();
Method medaMethod();
Method splMethod();
Method sinkhornMethod();
Method baselineMethod();
Method autoMethod();

} // namespace shiftlab
