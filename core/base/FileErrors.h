#pragma once

#include "core/base/Error.h"
#include "core/base/Files.h"

namespace shiftlab {

/// Calls `action`, and puts the path before the message of any InputError.
auto namingFile(const Path &path, const auto &action)
{
    try {
        return action();
    } catch (const InputError &error) {
        throw InputError("{}: {}", path.string(), error.what());
    }
}

} // namespace shiftlab
