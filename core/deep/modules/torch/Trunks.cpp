#include "core/deep/modules/torch/Trunks.h"

#include "core/deep/modules/torch/Layers.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/full_like.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/upsample_bicubic2d.h>

namespace shiftlab::torch {
namespace {

/// Makes the layers that are built from now on trainable, if `depth` reaches as far as `needed`.
void learnFrom(Depth needed, Depth depth, Store &store)
{
    if (depth >= needed)
        store.setMode(Store::Mode::Trunk);
}

Tensor averagePool(const Tensor &x, bool /*training*/)
{
    return x.flatten(2).mean(2, false, at::kFloat);
}

/// A ResNet block: two convolutions, or a bottleneck of three whose middle one has the stride.
Layer residualBlock(Store &store, const std::string &name, int stride)
{
    const int count = store.has(name + ".conv3.weight") ? 3 : 2;
    std::vector<Convolution> path;
    for (int i = 1; i <= count; ++i)
        path.emplace_back(store, fmt::format("{}.conv{}", name, i), fmt::format("{}.bn{}", name, i),
                          i == count - 1 ? stride : 1);
    std::optional<Convolution> shortcut;
    if (store.has(name + ".downsample.0.weight"))
        shortcut.emplace(store, name + ".downsample.0", name + ".downsample.1", stride,
                         Convolution::Output::Linear);
    return [path, shortcut](const Tensor &x, bool) {
        Tensor y = x;
        for (const Convolution &convolution : std::span(path).first(path.size() - 1))
            y = convolution(y);
        return path.back()(y, shortcut ? (*shortcut)(x) : x);
    };
}

Trunk buildResNet(Store &store, Depth depth)
{
    Trunk trunk{store.layout().framing};
    trunk.add(store, [stem = Convolution(store, "conv1", "bn1", 2)](const Tensor &x, bool) {
        return poolRectified(stem(x));
    });
    for (int stage = 1; stage <= 4; ++stage) {
        if (stage == 4)
            learnFrom(Depth::LastStage, depth, store);
        for (int block = 0;
             block == 0 || store.has(fmt::format("layer{}.{}.conv1.weight", stage, block)); ++block)
            trunk.add(store, residualBlock(store, fmt::format("layer{}.{}", stage, block),
                                           stage > 1 && block == 0 ? 2 : 1));
    }
    trunk.add(store, averagePool);
    return trunk;
}

auto layerNorm(Store &store, const std::string &name)
{
    return [weight = store.parameter(name + ".weight"), bias = store.parameter(name + ".bias"),
            epsilon = store.layout().epsilon](const Tensor &x) {
        return at::layer_norm(x, weight.sizes(), weight, bias, epsilon);
    };
}

/// A vision transformer's input layer: a token for each patch, after a class token and any
/// registers. The learnt position embeddings are interpolated to the picture's grid of patches.
Layer tokenLayer(Store &store, std::int64_t side)
{
    const std::string projection = "embeddings.patch_embeddings.projection";
    const std::int64_t patch = store.constant(projection + ".weight").size(3);
    const std::int64_t grid = side / patch;
    const Tensor learnt = store.constant("embeddings.position_embeddings");
    const std::int64_t learntGrid = std::lround(std::sqrt(double(learnt.size(1) - 1)));
    const Tensor map =
        learnt.slice(1, 1).reshape({1, learntGrid, learntGrid, -1}).permute({0, 3, 1, 2});
    const bool hasRegisters =
        store.layout().hasRegisters; // Those models were trained with anti-aliasing.
    const Tensor positions = (hasRegisters ? at::_upsample_bicubic2d_aa(map, {grid, grid}, false)
                                           : at::upsample_bicubic2d(map, {grid, grid}, false))
                                 .flatten(2)
                                 .transpose(1, 2)
                                 .to(store.computeType())
                                 .contiguous();
    std::vector<Tensor> firstTokens{
        store.constant("embeddings.cls_token").add(learnt.slice(1, 0, 1))};
    if (hasRegisters)
        firstTokens.push_back(store.constant("embeddings.register_tokens"));
    const Tensor first = at::cat(firstTokens, 1).to(store.computeType());

    return [=, project = Linear(store, projection)](const Tensor &x, bool) {
        const Tensor patches = x.unfold(2, patch, patch)
                                   .unfold(3, patch, patch)
                                   .permute({0, 2, 3, 1, 4, 5})
                                   .reshape({x.size(0), grid * grid, -1});
        return at::cat({first.expand({x.size(0), -1, -1}), project(patches).add_(positions)}, 1);
    };
}

/// Only the class token is read from the last block, so that block computes no other output. The
/// patch tokens still serve as its keys and values.
Layer transformerBlock(Store &store, const std::string &name, bool last)
{
    const BlockNames &names = store.layout().names;
    const auto scale = [&](const char *own) {
        return names.hasLayerScale ? store.constant(name + own) : Tensor();
    };
    const std::int64_t headWidth = store.layout().headWidth;
    const auto beforeAttention = layerNorm(store, name + names.beforeAttention);
    const std::string queryName = name + "attention.attention.query";
    const Linear query(
        store, queryName,
        at::full_like(store.constant(queryName + ".bias"), 1 / std::sqrt(headWidth)));
    const Linear key(store, name + "attention.attention.key");
    const Linear value(store, name + "attention.attention.value");
    const Linear mix(store, name + "attention.output.dense", scale("layer_scale1.lambda1"));
    const auto beforeMlp = layerNorm(store, name + names.beforeMlp);
    const Linear widen(store, name + names.widen);
    const Linear narrow(store, name + names.narrow, scale("layer_scale2.lambda1"));

    return [=](const Tensor &x, bool) {
        const auto heads = [&](const Tensor &tokens) {
            return tokens.unflatten(2, {-1, headWidth}).transpose(1, 2);
        };
        const auto wanted = [&](const Tensor &tokens) {
            return last ? tokens.slice(1, 0, 1).contiguous() : tokens;
        };
        const Tensor normed = beforeAttention(x);
        // Attention is written out, because libtorch's fused version is slower in bfloat16.
        const Tensor queries = heads(query(wanted(normed)));
        const Tensor attended = queries.matmul(heads(key(normed)).transpose(2, 3))
                                    .softmax(3)
                                    .matmul(heads(value(normed)));
        const Tensor y = mix.plus(attended.transpose(1, 2).flatten(2), wanted(x));
        return narrow.plus(widen.gelu(beforeMlp(y)), y);
    };
}

Trunk buildTransformer(Store &store, Depth depth)
{
    Trunk trunk{store.layout().framing};
    trunk.add(store, tokenLayer(store, trunk.framing.side));
    const int count = store.layout().blockCount;
    for (int block = 0; block < count; ++block) {
        if (block + 2 >= count) // Its last stage is its last two blocks.
            learnFrom(Depth::LastStage, depth, store);
        trunk.add(store, transformerBlock(store, fmt::format("encoder.layer.{}.", block),
                                          block + 1 == count));
    }
    trunk.add(store, [norm = layerNorm(store, "layernorm")](const Tensor &x, bool) {
        return norm(x.select(1, 0).to(at::kFloat));
    });
    return trunk;
}

/// A layer of the small network: convolution, batch normalisation, optional pooling and ReLU.
/// Unlike a pretrained layer, it updates the normalisation's statistics while it trains.
Layer smallLayer(Store &store, int number, bool pooled)
{
    const std::string norm = fmt::format("small.bn{}.", number);
    return [pooled, kernel = store.parameter(fmt::format("small.conv{}.weight", number)),
            weight = store.parameter(norm + "weight"), bias = store.parameter(norm + "bias"),
            mean = store.constant(norm + "running_mean"),
            variance = store.constant(norm + "running_var")](const Tensor &x, bool training) {
        Tensor y = at::conv2d(x, kernel.to(x.dtype()), {}, 1, 1);
        y = at::batch_norm(y, weight, bias, mean, variance, training, 0.1, 1e-5, true);
        return (pooled ? at::max_pool2d(y, 2) : y).relu();
    };
}

Trunk buildSmall(Store &store, Depth depth)
{
    Trunk trunk{store.layout().framing};
    for (int number = 1; number <= smallLayerCount; ++number) {
        if (number == smallLayerCount)
            learnFrom(Depth::LastStage, depth, store);
        trunk.add(store, smallLayer(store, number, isPooledSmallLayer(number)));
    }
    trunk.add(store, averagePool);
    return trunk;
}

} // namespace

Trunk buildTrunk(Store &store, Depth depth)
{
    learnFrom(Depth::All, depth, store);
    const TrunkFamily family = store.layout().family;
    if (family == TrunkFamily::None && !store.has("head.output.weight"))
        throw InputError("the weights are not those of a ResNet (timm, torchvision), or of DINOv2 "
                         "or ViT (transformers); export the network to ONNX");
    Trunk trunk = family == TrunkFamily::ResNet        ? buildResNet(store, depth)
                  : family == TrunkFamily::Transformer ? buildTransformer(store, depth)
                  : family == TrunkFamily::Small       ? buildSmall(store, depth)
                                                       : Trunk();
    if (const Strings unused = store.unused(); !unused.empty())
        throw InputError("the weights have {} that Shiftlab's network does not use: {}; export the "
                         "network to ONNX",
                         counted(std::ssize(unused), "array"), abridged(unused, 3));
    return trunk;
}

} // namespace shiftlab::torch
