#include "core/deep/Device.h"

#include "core/platform/Gpu.h"
#include "core/platform/Module.h"
#include "core/platform/Processor.h"

#include <atomic>

namespace shiftlab {

namespace {

constexpr std::string_view gpuModule = "cuda";

std::mutex choiceMutex;
std::optional<DeviceChoice> chosenDevice;
std::atomic<bool> cpuModuleIsLoaded = false;

/// Starting the driver takes time, so it is left alone where there is no module to use it.
const std::optional<Gpu> &usableGpu()
{
    static const std::optional<Gpu> gpu = hasModule(gpuModule) ? firstGpu() : std::nullopt;
    return gpu;
}

std::unique_lock<std::timed_mutex> awaitGpu(RunContext &context, double progress)
{
    static std::timed_mutex gpu;
    std::unique_lock lock(gpu, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50)))
        context.report(progress, "waiting for the GPU");
    return lock;
}

} // namespace

void chooseDevice(const DeviceChoice &choice)
{
    if (choice.device == Device::Cuda) {
        if (!hasModule(gpuModule))
            throw InputError("this build has no module for CUDA; `./run cuda` makes it");
        if (!usableGpu())
            throw InputError("there is no NVIDIA GPU with a working driver");
        if (cpuModuleIsLoaded)
            throw InputError("networks have run on the CPU; start Shiftlab again to use the GPU");
    }
    const std::scoped_lock lock(choiceMutex);
    chosenDevice = choice;
}

DeviceChoice deviceChoice()
{
    const std::scoped_lock lock(choiceMutex);
    return chosenDevice ? *chosenDevice : DeviceChoice();
}

std::string Hardware::describe() const
{
    return fmt::format("{}, {}", onGpu ? usableGpu().value_or(Gpu{"GPU"}).name : "CPU",
                       bfloat16 ? "bfloat16" : "float32");
}

Hardware hardware(bool hasTrunk)
{
    const DeviceChoice choice = deviceChoice();
    const bool mayRound = hasTrunk && choice.precision == Precision::Automatic;
    if (choice.device == Device::Cuda || (choice.device == Device::Automatic && hasTrunk)) {
        if (const std::optional<Gpu> &gpu = usableGpu(); gpu && !cpuModuleIsLoaded)
            return {true, mayRound && gpu->hasBFloat16};
    }
    return {false, mayRound && hasBFloat16()};
}

std::string_view torchModule()
{
    static const std::string_view name = [] {
        cpuModuleIsLoaded = !hardware().onGpu;
        return cpuModuleIsLoaded ? "torch" : gpuModule;
    }();
    return name;
}

void noteGpu(const Hardware &hardware, RunContext &context)
{
    if (hardware.onGpu)
        context.note("trained on " + hardware.describe());
}

GpuTurn::GpuTurn(RunContext &context, double progress)
    : m_lock(awaitGpu(context, progress)), m_budget(deviceChoice().threads)
{
}

} // namespace shiftlab
