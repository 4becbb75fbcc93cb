#include "core/deep/Modules.h"
#include "core/deep/modules/torch/Trunks.h"

#include <ATen/Parallel.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/linear.h>

#include <ATen/DeviceAccelerator.h>
#include <omp.h>

namespace shiftlab::torch {
namespace {

/// Runs libtorch code within this thread's budget, and turns its errors into one-line InputErrors.
template <typename Work>
auto guarded(bool gradients, Work work)
{
    // On its first call from a thread, libtorch overwrites that thread's OpenMP count. So that call
    // is made here, and the count is put back.
    const int threads = omp_get_max_threads();
    at::internal::lazy_init_num_threads();
    omp_set_num_threads(threads);
    const at::AutoGradMode mode(gradients);
    try {
        return work();
    } catch (const c10::Error &error) {
        throw InputError("the network cannot run: {}",
                         split(error.what_without_backtrace(), '\n').front());
    }
}

/// A layer's activations at up to nine positions of each picture, with a row for each position and
/// a column for each channel.
Tensor atSomePlaces(const Tensor &x)
{
    const auto thinned = [](const Tensor &y, int axis, std::int64_t most) {
        const std::int64_t step = (y.size(axis) + most - 1) / most;
        return y.slice(axis, step / 2, std::nullopt, step);
    };
    const Tensor places =
        x.dim() == 4 ? thinned(thinned(x, 2, 3), 3, 3).permute({0, 2, 3, 1}) : thinned(x, 1, 9);
    return places.reshape({-1, places.size(-1)});
}

struct Head
{
    Tensor shift;
    Tensor scale;
    std::vector<std::pair<Tensor, Tensor>> layers; ///< Weight and bias; the last gives the logits.

    explicit Head(Store &store)
        : shift(store.constant("head.shift")), scale(store.constant("head.scale"))
    {
        store.setMode(Store::Mode::Head);
        for (const std::string name : {"head.hidden", "head.output"}) {
            if (store.has(name + ".weight"))
                layers.emplace_back(store.parameter(name + ".weight"),
                                    store.parameter(name + ".bias"));
        }
    }
};

struct Activations
{
    Tensor hidden;
    Tensor logits;

    Outputs outputs() const { return {matrixOf(hidden), matrixOf(logits)}; }
};

class TorchNetwork final : public Network
{
public:
    TorchNetwork(Weights &weights, Depth depth, Hardware hardware)
        : m_store(weights, hardware), m_trunk(buildTrunk(m_store, depth))
    {
        if (m_store.has("head.output.weight"))
            m_head.emplace(m_store);
    }

    Hardware hardware() const override { return m_store.hardware(); }
    int shorterSide() const override { return m_trunk.framing.resized; }

    std::vector<FrozenPicture> freeze(std::span<const Picture> pictures,
                                      std::span<const Crop> crops) const override
    {
        return guarded(false, [&] {
            std::vector<Tensor> squares;
            squares.reserve(pictures.size());
            for (std::size_t i = 0; i < pictures.size(); ++i)
                squares.push_back(framed(pictures[i], crops[i], m_trunk.framing));
            if (!m_trunk.frozen.empty()) { // Or else they stay bytes until they are used.
                Tensor x = standardised(at::cat(squares), m_trunk.framing, m_store);
                for (const Layer &layer : m_trunk.frozen)
                    x = layer(x, false);
                squares = x.cpu().split(1);
            }
            std::vector<FrozenPicture> frozen;
            frozen.reserve(squares.size());
            for (const Tensor &one : squares)
                frozen.push_back({std::make_shared<Tensor>(one), one.nbytes()});
            return frozen;
        });
    }

    Outputs infer(const Batch &batch, const FloatMatrix &dropout) const override
    {
        return guarded(false, [&] { return run(batch, dropout, false).outputs(); });
    }

    std::vector<FloatMatrix> activations(const Batch &batch) const override
    {
        return guarded(false, [&] {
            std::vector<FloatMatrix> layers;
            Tensor x = inputOf(batch);
            for (const Layer &layer : m_trunk.learning) {
                x = layer(x, false);
                if (x.dim() > 2)
                    layers.push_back(matrixOf(atSomePlaces(x)));
            }
            layers.push_back(matrixOf(runHead(x, {}).hidden));
            return layers;
        });
    }

    Outputs forward(const Batch &batch, const FloatMatrix &dropout) override
    {
        return guarded(true, [&] { return (m_last = run(batch, dropout, true)).outputs(); });
    }

    void update(const Outputs &gradients, const StepSize &size) override
    {
        guarded(true, [&] {
            // The caller has the loss's gradient G for each output Y, and backpropagating sum(Y G)
            // applies it. Rows of G past those of Y are ignored.
            const auto pull = [&](const Tensor &output, const FloatMatrix &gradient) {
                return output.mul(m_store.tensorOf(gradient).slice(0, 0, output.size(0))).sum();
            };
            const Activations last = std::exchange(m_last, {});
            pull(last.logits, gradients.logits).add(pull(last.hidden, gradients.hidden)).backward();
            m_store.step(size);
        });
    }

    double trainingBytes(const Batch &batch) const override
    {
        // For backpropagation, a block holds about this many arrays of its output's size.
        constexpr double arraysPerLayer = 8;
        return guarded(false, [&] {
            Tensor x = inputOf(batch);
            auto bytes = double(x.nbytes());
            for (const Layer &layer : m_trunk.learning) {
                x = layer(x, false);
                bytes += double(x.nbytes());
            }
            return arraysPerLayer * bytes;
        });
    }

    void requireGpuMemory(double bytes) const override
    {
        const auto available = guarded(false, [] {
            at::accelerator::emptyCache(); // What earlier runs left with libtorch is free too.
            return double(at::accelerator::getMemoryInfo(0).first);
        });
        if (bytes > available) {
            throw InputError("training with this batch size needs {} of the GPU's memory, and {} "
                             "is free; lower the batch or the depth",
                             formatBytes(bytes), formatBytes(available));
        }
    }

    Weights weights(bool optimiser) const override
    {
        return guarded(false, [&] { return m_store.weights(optimiser); });
    }

private:
    Tensor inputOf(const Batch &batch) const
    {
        if (batch.pictures.empty())
            return m_store.tensorOf(batch.rows);
        std::vector<Tensor> pictures;
        pictures.reserve(batch.pictures.size());
        for (const FrozenPicture &picture : batch.pictures)
            pictures.push_back(*static_cast<const Tensor *>(picture.tensor.get()));
        if (m_trunk.frozen.empty())
            return standardised(at::cat(pictures), m_trunk.framing, m_store);
        const Tensor x = at::cat(pictures).to(m_store.device());
        return x.dim() == 4 ? x.contiguous(at::MemoryFormat::ChannelsLast) : x;
    }

    Activations run(const Batch &batch, const FloatMatrix &dropout, bool training) const
    {
        Tensor x = inputOf(batch);
        for (const Layer &layer : m_trunk.learning)
            x = layer(x, training);
        return runHead(x, dropout);
    }

    Activations runHead(Tensor x, const FloatMatrix &dropout) const
    {
        if (!m_head)
            return {x, x.slice(1, 0, 0)};
        const auto &layers = m_head->layers;
        x = x.add(m_head->shift).mul_(m_head->scale);
        if (layers.size() > 1)
            x = at::linear(x, layers.front().first, layers.front().second).relu_();
        const Tensor kept = dropout.size() > 0 ? x.mul(m_store.tensorOf(dropout)) : x;
        return {x, at::linear(kept, layers.back().first, layers.back().second)};
    }

    Store m_store;
    Trunk m_trunk;
    std::optional<Head> m_head;
    Activations m_last;
};

} // namespace
} // namespace shiftlab::torch

shiftlab::Network *shiftlabMakeNetwork(shiftlab::Weights &weights, shiftlab::Depth depth,
                                       shiftlab::Hardware hardware)
{
    using namespace shiftlab::torch;
    return guarded(false, [&] { return new TorchNetwork(weights, depth, hardware); });
}
