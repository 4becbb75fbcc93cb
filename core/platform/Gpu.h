#pragma once

#include <optional>
#include <string>

namespace shiftlab {

struct Gpu
{
    std::string name;
    bool hasBFloat16 = false;
};

/// The first NVIDIA GPU that the driver shows to this process, if there is a driver.
std::optional<Gpu> firstGpu();

} // namespace shiftlab
