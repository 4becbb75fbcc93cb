#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

/// What lists, forms and help know of a method, of any kind of experiment.
struct MethodInfo
{
    std::string id;   ///< On the command line and in sessions.
    std::string name; ///< In the window.
    std::string description;
    ParameterSchema schema;
};

} // namespace shiftlab
