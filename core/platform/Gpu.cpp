#include "core/platform/Gpu.h"

#include <dlfcn.h>

#include <array>

namespace shiftlab {

namespace {

/// Calls a function of CUDA's driver, and says whether it succeeded.
template <typename... Arguments>
bool callDriver(void *driver, const char *name, Arguments... arguments)
{
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
    return function != nullptr && function(arguments...) == 0;
}

} // namespace

std::optional<Gpu> firstGpu()
{
    constexpr int majorVersionAttribute = 75; // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
    constexpr int ampere = 8;
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
    int device = 0;
    int generation = 0;
    std::array<char, 256> name{};
    if (!driver || !callDriver(driver, "cuInit", 0U)
        || !callDriver(driver, "cuDeviceGet", &device, 0)
        || !callDriver(driver, "cuDeviceGetName", name.data(), int(name.size()) - 1, device)
        || !callDriver(driver, "cuDeviceGetAttribute", &generation, majorVersionAttribute, device))
        return std::nullopt;
    return Gpu{name.data(), generation >= ampere};
}

} // namespace shiftlab
