#pragma once

#include "core/base/Choice.h"
#include "core/base/RunContext.h"
#include "core/base/Threads.h"

#include <mutex>

namespace shiftlab {

enum class Device { Automatic, Cpu, Cuda };

constexpr auto choiceNames(Device /*unused*/)
{
    return names("auto", "cpu", "cuda");
}

enum class Precision { Automatic, Float32 };

constexpr auto choiceNames(Precision /*unused*/)
{
    return names("auto", "float32");
}

/// Where the user wants networks to compute. It holds for the whole process.
struct DeviceChoice
{
    Device device = Device::Automatic;
    Precision precision = Precision::Automatic;
    int threads = coreCount(); ///< Those that may feed the GPU.
};

/// Applies to the networks that are made from now on. Throws an InputError that says why, if the
/// GPU is asked for and cannot be had.
void chooseDevice(const DeviceChoice &choice);
DeviceChoice deviceChoice();

/// Where and how a network computes. Its weights, their updates and its head stay in float32.
struct Hardware
{
    bool onGpu = false;
    bool bfloat16 = false;

    /// As in "CPU, bfloat16".
    std::string describe() const;
};

/// A head's steps are too small for a GPU, so only `cuda` puts a network with no trunk there.
Hardware hardware(bool hasTrunk = true);

/// The name of the module that holds libtorch. A process can load only one of the two.
std::string_view torchModule();

/// Notes the GPU in the run's log, if the network is on it.
void noteGpu(const Hardware &hardware, RunContext &context);

/// While it lives, this thread alone trains on the GPU, with every core to prepare its batches.
class GpuTurn
{
public:
    /// Waits for the turn, and throws Cancelled if the run is stopped meanwhile.
    GpuTurn(RunContext &context, double progress);

private:
    std::unique_lock<std::timed_mutex> m_lock;
    ThreadBudget m_budget;
};

} // namespace shiftlab
