#include "core/deep/Architectures.h"

#include "core/base/FileErrors.h"
#include "core/base/MappedFile.h"
#include "core/deep/Network.h"
#include "core/deep/TrunkLayout.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

void addLinear(Weights &weights, const std::string &name, Index outputs, Index inputs, double gain,
               Random &random)
{
    weights[name + ".weight"] = Array::random({outputs, inputs}, gain, random);
    weights[name + ".bias"] = Array::filled(outputs, 0);
}

} // namespace

Weights trunkIn(const Path &file)
{
    const MappedFile mapped(file);
    return readingFile(file, [&] {
        Weights weights;
        for (auto &[stored, array] : decodeSafetensors(mapped.bytes())) {
            std::string_view name = stored;
            // A classifier from transformers keeps its trunk under one of these.
            for (const std::string_view family : names("vit.", "dinov2.", "dinov2_with_registers."))
                name.remove_prefix(name.starts_with(family) ? family.size() : 0);
            const auto startsIt = [&](std::string_view prefix) { return name.starts_with(prefix); };
            if (std::ranges::none_of(
                    names("fc.", "head.", "classifier.", "pooler.", optimiserPrefix), startsIt))
                weights[std::string(name)] = std::move(array);
        }
        weights.merge(settingsBeside(file));
        if (weights.empty())
            throw InputError("it holds no network for pictures");
        return weights;
    });
}

Weights smallTrunk(Random &random)
{
    constexpr std::array<Index, 6> channels{3, 32, 64, 128, 128, 256};
    Weights weights;
    for (std::size_t layer = 1; layer < channels.size(); ++layer) {
        const Index outputs = channels[layer];
        weights[fmt::format("small.conv{}.weight", layer)] =
            Array::random({outputs, channels[layer - 1], 3, 3}, 0.5, random);
        for (const auto &[name, value] : {std::pair{"weight", 1.0F},
                                          {"bias", 0.0F},
                                          {"running_mean", 0.0F},
                                          {"running_var", 1.0F}})
            weights[fmt::format("small.bn{}.{}", layer, name)] = Array::filled(outputs, value);
    }
    return weights;
}

Weights newHead(Index features, int hiddenUnits, int classCount, Random &random)
{
    Weights weights{{"head.shift", Array::filled(features, 0)},
                    {"head.scale", Array::filled(features, 1)}};
    constexpr double gain = 1.0 / 3; // As PyTorch's layers start.
    if (hiddenUnits > 0)
        addLinear(weights, "head.hidden", hiddenUnits, features, gain, random);
    addLinear(weights, "head.output", classCount, hiddenUnits > 0 ? hiddenUnits : features, gain,
              random);
    return weights;
}

Transform standardisation(const MatrixView &sample)
{
    const auto [mean, scatter, count] = columnMoments(sample);
    const double variance = scatter.sum() / double(sample.size());
    return Transform().shift(-mean).scale(
        RowVector::Constant(mean.size(), variance > 0 ? 1 / std::sqrt(variance) : 1));
}

void setStandardisation(Weights &head, const Transform &standardise)
{
    head["head.shift"].values = Array::of(standardise.stages[0].arrays[0]->cast<float>()).values;
    head["head.scale"].values = Array::of(standardise.stages[1].arrays[0]->cast<float>()).values;
}

Transform headTransform(const Weights &weights)
{
    const auto matrixOf = [&](const std::string &name) -> Matrix {
        return weights.at(name).matrix().cast<double>();
    };
    Transform transform;
    if (weights.contains("head.hidden.weight")) {
        transform.project(matrixOf("head.hidden.weight").transpose())
            .shift(matrixOf("head.hidden.bias"))
            .then(StageKind::Rectify);
    }
    return transform.project(matrixOf("head.output.weight").transpose())
        .shift(matrixOf("head.output.bias"));
}

} // namespace shiftlab
