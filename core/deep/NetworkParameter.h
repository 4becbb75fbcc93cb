#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

/// What differs between the methods that share a parameter.
struct ParameterUse
{
    std::string help; ///< Follows the shared sentence.
    double minimum = 0;
    bool advanced = true;
};

/// A parameter of every method that trains a network: `backbone`, `depth`, `hidden`, `flip`,
/// `batch`, `rate` or `decay`.
Parameter networkParameter(const std::string &key, const ParameterUse &use);

} // namespace shiftlab
