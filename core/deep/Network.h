#pragma once

#include "core/base/Choice.h"
#include "core/data/Weights.h"
#include "core/data/images/ImageSet.h"
#include "core/deep/Device.h"

#include <span>

// A network is a trunk, which turns a picture into features, and a head, which classifies
// features; either may be missing. The arrays' names say which trunk it is. The head is
//     x -> (x + head.shift) head.scale -> relu(head.hidden) -> dropout -> head.output
// where head.hidden may be missing too.
namespace shiftlab {

/// How much of the trunk learns. The rest is frozen.
enum class Depth { Head, LastStage, All };

constexpr auto choiceNames(Depth /*unused*/)
{
    return names("head", "last-stage", "all");
}

/// Which square of a picture the trunk sees. The default is the standard centre crop.
struct Crop
{
    double zoom = 1;
    double x = 0.5; ///< 0 at the left edge, 1 at the right.
    double y = 0.5;
    bool flip = false;
};

/// A picture after the frozen layers, in the form that the network chooses.
struct FrozenPicture
{
    std::shared_ptr<const void> tensor;
    std::size_t bytes = 0;
};

/// Features for a network with no trunk, or else pictures.
struct Batch
{
    FloatMatrix rows;
    std::vector<FrozenPicture> pictures;
};

/// A row for each sample.
struct Outputs
{
    FloatMatrix hidden; ///< The last hidden layer, before dropout; with no head, the features.
    FloatMatrix logits;
};

struct StepSize
{
    double headRate = 0;
    double trunkRate = 0;
    double decay = 0;
};

/// The const functions may be called from several threads; each uses its thread's budget.
class Network
{
public:
    virtual ~Network() = default;

    virtual Hardware hardware() const = 0;

    /// What to ask of ImageSet::picture().
    virtual int shorterSide() const = 0;
    virtual std::vector<FrozenPicture> freeze(std::span<const Picture> pictures,
                                              std::span<const Crop> crops) const = 0;

    /// `dropout` multiplies the hidden layer, unless it is empty.
    virtual Outputs infer(const Batch &batch, const FloatMatrix &dropout = {}) const = 0;

    /// The units of each trunk layer that learns, with a row for each of a few places in each
    /// picture; then the last hidden layer.
    virtual std::vector<FloatMatrix> activations(const Batch &batch) const = 0;

    /// Like infer(), but keeps what update() needs.
    virtual Outputs forward(const Batch &batch, const FloatMatrix &dropout) = 0;

    /// One step of SGD with momentum 0.9, from a loss's gradients in the last forward()'s outputs.
    virtual void update(const Outputs &gradients, const StepSize &size) = 0;

    /// What forward() would keep for this batch.
    virtual double trainingBytes(const Batch &batch) const = 0;

    /// Throws an InputError if its GPU has fewer bytes free.
    virtual void requireGpuMemory(double bytes) const = 0;

    /// Every array. With `optimiser`, the momenta too, as "optimiser.NAME".
    virtual Weights weights(bool optimiser) const = 0;
};

inline constexpr std::string_view optimiserPrefix = "optimiser.";

/// Whether the network reads pictures.
bool hasTrunk(const Weights &weights);

/// Loads libtorch on first use. Throws an InputError if the arrays form no known network.
std::unique_ptr<Network> makeNetwork(Weights weights, Depth depth);

} // namespace shiftlab
