#pragma once

#include "core/base/Files.h"
#include "core/data/Weights.h"
#include "core/deep/Framing.h"

namespace shiftlab {

enum class TrunkFamily { None, ResNet, Transformer, Small };

/// What transformers calls the layers of a block, which differs between DINOv2 and ViT.
struct BlockNames
{
    const char *beforeAttention = "norm1";
    const char *beforeMlp = "norm2";
    const char *widen = "mlp.fc1";
    const char *narrow = "mlp.fc2";
    bool hasLayerScale = true;
};

/// The trunk that a network's arrays describe. libtorch and the ONNX export both build from it.
struct TrunkLayout
{
    TrunkFamily family = TrunkFamily::None;
    Framing framing;

    // Of a transformer.
    BlockNames names;
    int blockCount = 0;
    Index headWidth = 64;
    double epsilon = 1e-6;
    bool hasRegisters = false;
};

/// Throws an InputError if a transformer's arrays leave its layout open.
TrunkLayout trunkLayoutOf(const Weights &network);

/// What a transformer's arrays cannot tell, from the config.json and preprocessor_config.json
/// beside its file. It is held as arrays, so that it stays with the network when that is trained
/// and saved.
Weights settingsBeside(const Path &file);

/// Whether an array is one that no layer of a trunk need use.
bool isBesideTrunk(std::string_view name);

/// Throws an InputError if there is none.
const Array &arrayIn(const Weights &network, const std::string &name);

inline constexpr int smallLayerCount = 5;

constexpr bool isPooledSmallLayer(int number)
{
    return number == 1 || number == 2 || number == 4;
}

} // namespace shiftlab
