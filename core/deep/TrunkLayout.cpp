#include "core/deep/TrunkLayout.h"

#include "core/base/Choice.h"
#include "core/base/MappedFile.h"
#include "core/deep/Network.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace shiftlab {

namespace {

constexpr const char *headWidthSetting = "settings.head_width";
constexpr const char *epsilonSetting = "settings.epsilon";
constexpr const char *meansSetting = "settings.means";
constexpr const char *deviationsSetting = "settings.deviations";

void readSetting(const Weights &network, const char *name, std::span<float> values)
{
    const auto found = network.find(name);
    if (found != network.end() && found->second.values.size() == values.size())
        std::ranges::copy(found->second.values, values.begin());
}

/// ViT sees a picture as it did in training: squeezed to the size that its positions cover.
Framing vitFraming(const Weights &network)
{
    const Index patch =
        arrayIn(network, "embeddings.patch_embeddings.projection.weight").matrix().cols();
    const Index positions = arrayIn(network, "embeddings.position_embeddings").matrix().rows();
    const double side = double(patch) * std::sqrt(positions - 1);
    if (side != std::round(side) || side < 1 || side > 4096)
        throw InputError("its {} positions are not a class token and a square of patches",
                         positions);
    return {int(side), int(side), true, true, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}};
}

TrunkLayout transformerLayout(const Weights &network)
{
    TrunkLayout layout{.family = TrunkFamily::Transformer,
                       .framing = {.resized = 256, .side = 224, .roundsOffsetDown = true},
                       .hasRegisters = network.contains("embeddings.register_tokens")};
    const bool isVit = network.contains("encoder.layer.0.layernorm_before.weight");
    if (isVit) {
        layout.framing = vitFraming(network);
        layout.names = {"layernorm_before", "layernorm_after", "intermediate.dense", "output.dense",
                        false};
    }
    while (network.contains(
        fmt::format("encoder.layer.{}.{}.weight", layout.blockCount, layout.names.beforeAttention)))
        ++layout.blockCount;
    if (layout.blockCount == 0)
        return {};

    // The published sizes have heads of 64 units, but for ViT-Huge.
    const Index width = arrayIn(network, "embeddings.cls_token").matrix().cols();
    float headWidth =
        !isVit || std::ranges::contains(std::array{192, 384, 768, 1024}, width) ? 64 : 0;
    float epsilon = isVit ? 1e-12F : 1e-6F;
    readSetting(network, headWidthSetting, {&headWidth, 1});
    readSetting(network, epsilonSetting, {&epsilon, 1});
    readSetting(network, meansSetting, layout.framing.means);
    readSetting(network, deviationsSetting, layout.framing.deviations);
    if (!(headWidth >= 1 && headWidth <= float(width)) || width % Index(headWidth) != 0)
        throw InputError(
            "its arrays do not tell how many heads it has; keep its config.json beside it");
    layout.headWidth = Index(headWidth);
    layout.epsilon = epsilon;
    return layout;
}

/// Calls `read` with the object in a JSON file, if the file is there.
void readSettingsFile(const Path &file, const std::function<void(const nlohmann::json &)> &read)
{
    constexpr std::size_t mostBytes = 1 << 24;
    if (std::error_code ignored; !is_regular_file(file, ignored))
        return;
    try {
        read(nlohmann::json::parse(readFile(file, mostBytes)));
    } catch (const nlohmann::json::exception &error) {
        throw InputError("the {} beside it cannot be read: {}", file.filename().string(),
                         error.what());
    }
}

} // namespace

TrunkLayout trunkLayoutOf(const Weights &network)
{
    if (network.contains("layer1.0.conv1.weight"))
        return {TrunkFamily::ResNet, {.resized = 235, .side = 224}};
    if (network.contains("small.conv1.weight"))
        return {TrunkFamily::Small, {.resized = 32, .side = 32}};
    return network.contains("embeddings.cls_token") ? transformerLayout(network) : TrunkLayout();
}

Weights settingsBeside(const Path &file)
{
    const MappedFile mapped(file);
    const SafetensorsIndex index = indexSafetensors(mapped.bytes());
    const auto token = std::ranges::find_if(index.tensors, [](const auto &entry) {
        return entry.first.ends_with("embeddings.cls_token");
    });
    if (token == index.tensors.end() || token->second.shape.empty()
        || index.tensors.contains(headWidthSetting))
        return {};

    Weights settings;
    const Index width = token->second.shape.back();
    readSettingsFile(file.parent_path() / "config.json", [&](const nlohmann::json &config) {
        if (!config.is_object()
            || config.value("hidden_size", 0) != width) // It is another network's.
            return;
        if (const std::string activation = config.value("hidden_act", "gelu"); activation != "gelu")
            throw InputError("its activation is {}, not gelu; export the network to ONNX",
                             activation);
        settings[headWidthSetting] =
            Array::filled(1, float(width) / config.value("num_attention_heads", 12.F));
        if (config.contains("layer_norm_eps"))
            settings[epsilonSetting] = Array::filled(1, config.at("layer_norm_eps"));
    });
    if (settings.empty())
        return {};
    readSettingsFile(
        file.parent_path() / "preprocessor_config.json", [&](const nlohmann::json &config) {
            for (const auto &[key, setting] :
                 {std::pair{"image_mean", meansSetting}, {"image_std", deviationsSetting}}) {
                if (config.contains(key))
                    settings[setting] = {{3},
                                         config.at(key).get<std::array<float, 3>>()
                                             | std::ranges::to<std::vector>()};
            }
        });
    return settings;
}

bool isBesideTrunk(std::string_view name)
{
    return std::ranges::any_of(
        names("head.", "settings.", optimiserPrefix, "embeddings.mask_token"),
        [&](std::string_view prefix) { return name.starts_with(prefix); });
}

const Array &arrayIn(const Weights &network, const std::string &name)
{
    const auto found = network.find(name);
    if (found == network.end())
        throw InputError("the network lacks the array '{}'", name);
    return found->second;
}

} // namespace shiftlab
