#include "core/deep/onnx/NetworkGraph.h"

#include "core/base/Error.h"
#include "core/deep/Architectures.h"
#include "core/deep/Device.h"
#include "core/deep/Network.h"
#include "core/deep/TrunkLayout.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/deep/onnx/ModelGraph.h"
#include "core/deep/onnx/PictureGraph.h"

#include <cmath>

namespace shiftlab::onnx {

namespace {

/// Mirrors core/deep/modules/torch/Trunks.cpp. Where that computes in bfloat16, the classifier has
/// learnt from features of rounded weights and pixels, so they are rounded here too.
class TrunkGraph
{
public:
    TrunkGraph(Graph &graph, const Weights &weights)
        : m_graph(graph), m_weights(weights), m_layout(trunkLayoutOf(weights))
    {
    }

    Value operator()(const Value &pictures) const
    {
        Value x = framed(pictures, m_layout.framing, m_layout.framing.side);
        if (m_rounds) { // Veltkamp's split drops the last 16 bits.
            const Value wide = x * 65537.0;
            x = wide - (wide - x);
        }
        if (m_layout.family == TrunkFamily::Transformer)
            return transformer(x);
        return reshaped(operate("GlobalAveragePool",
                                {m_layout.family == TrunkFamily::ResNet ? resNet(x) : small(x)}),
                        {0, -1});
    }

private:
    bool has(const std::string &name) const { return m_weights.contains(name); }

    Value array(const std::string &name) const
    {
        const Array &found = arrayIn(m_weights, name);
        return m_graph.floats(found.values, found.shape);
    }

    /// A row for each output.
    Eigen::Map<const FloatMatrix> rowsOf(const std::string &name) const
    {
        const Array &found = arrayIn(m_weights, name);
        const Index outputs = found.shape.empty() ? 1 : found.shape.front();
        return {found.values.data(), outputs, std::ssize(found.values) / outputs};
    }

    /// The array, with each output's part multiplied by its factor.
    FloatMatrix scaled(const std::string &name, const Eigen::VectorXf &factors) const
    {
        if (factors.size() > 0 && factors.size() != rowsOf(name).rows())
            throw InputError("the array '{}' does not fit its layer", name);
        return factors.size() > 0 ? FloatMatrix(factors.asDiagonal() * rowsOf(name)) : rowsOf(name);
    }

    Value constant(FloatMatrix values, const Indices &shape) const
    {
        if (m_rounds)
            values = values.cast<Eigen::bfloat16>().cast<float>();
        return m_graph.floats(std::span(values.data(), values.size()), shape);
    }

    static Value relu(const Value &x) { return operate("Relu", {x}); }

    static Value maxPool(const Value &x, Index size, Index padding)
    {
        return operate("MaxPool", {x},
                       {{"kernel_shape", Indices(2, size)},
                        {"strides", Indices(2, 2)},
                        {"pads", Indices(4, padding)}});
    }

    Value convolution(const Value &x, const std::string &name, Index stride,
                      const Eigen::VectorXf &factors = {}, const Value &bias = {}) const
    {
        const Indices &shape = arrayIn(m_weights, name + ".weight").shape;
        return operate("Conv", {x, constant(scaled(name + ".weight", factors), shape), bias},
                       {{"strides", Indices(2, stride)}, {"pads", Indices(4, shape.back() / 2)}});
    }

    /// With the batch normalisation `norm` folded into it.
    Value convolution(const Value &x, const std::string &name, const std::string &norm,
                      Index stride) const
    {
        const Eigen::VectorXf deviations =
            (rowsOf(norm + ".running_var").col(0).array() + 1e-5F).sqrt();
        const Eigen::VectorXf factors = scaled(norm + ".weight", deviations.cwiseInverse()).col(0);
        const Eigen::VectorXf bias =
            scaled(norm + ".bias", Eigen::VectorXf::Ones(factors.size())).col(0)
            - scaled(norm + ".running_mean", factors).col(0);
        return convolution(x, name, stride, factors, constant(bias, {bias.size()}));
    }

    Value residualBlock(const Value &x, const std::string &name, Index stride) const
    {
        const int count = has(name + ".conv3.weight") ? 3 : 2;
        Value y = x;
        for (int i = 1; i <= count; ++i)
            y = convolution(i > 1 ? relu(y) : y, fmt::format("{}.conv{}", name, i),
                            fmt::format("{}.bn{}", name, i), i == count - 1 ? stride : 1);
        const std::string shortcut = name + ".downsample.";
        return relu(y
                    + (has(shortcut + "0.weight")
                           ? convolution(x, shortcut + '0', shortcut + '1', stride)
                           : x));
    }

    Value resNet(Value x) const
    {
        x = maxPool(relu(convolution(x, "conv1", "bn1", 2)), 3, 1);
        for (int stage = 1; stage <= 4; ++stage) {
            for (int block = 0; has(fmt::format("layer{}.{}.conv1.weight", stage, block)); ++block)
                x = residualBlock(x, fmt::format("layer{}.{}", stage, block),
                                  stage > 1 && block == 0 ? 2 : 1);
        }
        return x;
    }

    Value small(Value x) const
    {
        for (int layer = 1; layer <= smallLayerCount; ++layer) {
            const std::string norm = fmt::format("small.bn{}.", layer);
            x = operate("BatchNormalization",
                        {convolution(x, fmt::format("small.conv{}", layer), 1),
                         array(norm + "weight"), array(norm + "bias"), array(norm + "running_mean"),
                         array(norm + "running_var")});
            x = relu(isPooledSmallLayer(layer) ? maxPool(x, 2, 0) : x);
        }
        return x;
    }

    Value linear(const Value &x, const std::string &name, const Eigen::VectorXf &factors = {}) const
    {
        const FloatMatrix weights = scaled(name + ".weight", factors);
        return product(x, constant(weights.transpose(), {weights.cols(), weights.rows()}))
               + constant(scaled(name + ".bias", factors), {weights.rows()});
    }

    Value layerNorm(const Value &x, const std::string &name) const
    {
        return operate("LayerNormalization", {x, array(name + ".weight"), array(name + ".bias")},
                       {{"epsilon", float(m_layout.epsilon)}});
    }

    Value tokens(const Value &pixels) const
    {
        const std::string projection = "embeddings.patch_embeddings.projection";
        const Index patch = arrayIn(m_weights, projection + ".weight").shape.back();
        const Index grid = m_layout.framing.side / patch;
        const auto learnt = arrayIn(m_weights, "embeddings.position_embeddings").matrix();
        const Index learntGrid = std::lround(std::sqrt(learnt.rows() - 1));

        const Array map = Array::of(learnt.bottomRows(learnt.rows() - 1).transpose());
        Value positions = m_graph.floats(map.values, {1, learnt.cols(), learntGrid, learntGrid});
        if (grid != learntGrid) {
            const Index smooths = m_layout.hasRegisters ? 1 : 0;
            positions = operate(
                "Resize", {positions, {}, {}, m_graph.integers({1, learnt.cols(), grid, grid})},
                {{"mode", "cubic"},
                 {"antialias", smooths},
                 {"exclude_outside", smooths},
                 {"cubic_coeff_a", smooths == 1 ? -0.5F : -0.75F}});
        }
        const Value patches = operate("Conv",
                                      {pixels,
                                       constant(rowsOf(projection + ".weight"),
                                                arrayIn(m_weights, projection + ".weight").shape),
                                       array(projection + ".bias")},
                                      {{"strides", Indices(2, patch)}});
        const Value placed = transposed(reshaped(patches + positions, {0, 0, -1}), {0, 2, 1});

        // Adding these zeros gives each picture its own copy.
        const Value zeros = picked(placed, 1, {0}) * 0.0;
        std::vector<Value> parts{zeros + array("embeddings.cls_token")
                                 + m_graph.matrix(learnt.topRows(1).cast<double>(), Type::Float)};
        if (m_layout.hasRegisters)
            parts.push_back(zeros + array("embeddings.register_tokens"));
        parts.push_back(placed);
        return joinedAlong(1, parts);
    }

    Value transformerBlock(const Value &x, const std::string &name) const
    {
        const auto scale = [&](const char *own) {
            return m_layout.names.hasLayerScale ? Eigen::VectorXf(rowsOf(name + own).col(0))
                                                : Eigen::VectorXf();
        };
        const Value normed = layerNorm(x, name + m_layout.names.beforeAttention);
        const auto heads = [&](const char *part, const Indices &order) {
            return transposed(reshaped(linear(normed, name + "attention.attention." + part),
                                       {0, 0, -1, m_layout.headWidth}),
                              order);
        };
        const Value scores = product(heads("query", {0, 2, 1, 3}), heads("key", {0, 2, 3, 1}))
                             / std::sqrt(m_layout.headWidth);
        const Value attended = product(operate("Softmax", {scores}), heads("value", {0, 2, 1, 3}));
        const Value y = x
                        + linear(reshaped(transposed(attended, {0, 2, 1, 3}), {0, 0, -1}),
                                 name + "attention.output.dense", scale("layer_scale1.lambda1"));
        const Value wide =
            linear(layerNorm(y, name + m_layout.names.beforeMlp), name + m_layout.names.widen);
        const Value gelu = wide * (operate("Erf", {wide / std::sqrt(2)}) + 1.0) * 0.5;
        return y + linear(gelu, name + m_layout.names.narrow, scale("layer_scale2.lambda1"));
    }

    Value transformer(const Value &pixels) const
    {
        Value x = tokens(pixels);
        for (int block = 0; block < m_layout.blockCount; ++block)
            x = transformerBlock(x, fmt::format("encoder.layer.{}.", block));
        return layerNorm(reshaped(picked(x, 1, {0}), {0, -1}), "layernorm");
    }

    Graph &m_graph;
    const Weights &m_weights;
    TrunkLayout m_layout;
    bool m_rounds = hardware().bfloat16;
};

/// From the trunk's features to the logits.
Transform wholeHeadOf(const Weights &network)
{
    const auto row = [&](const char *name) -> RowVector {
        return arrayIn(network, name).matrix().cast<double>();
    };
    return Transform()
        .shift(row("head.shift"))
        .scale(row("head.scale"))
        .then(headTransform(network));
}

Value lastHiddenLayer(const Value &input, const Weights &network)
{
    Transform head = wholeHeadOf(network);
    head.stages.resize(head.stages.size() - 2); // The output's weights and bias.
    return mapped(trunkFeatures(input, network), head);
}

} // namespace

Value trunkFeatures(const Value &input, const Weights &network)
{
    return hasTrunk(network) ? TrunkGraph(*input.graph, network)(input) : input;
}

Value logitsOf(const Value &input, const Weights &network)
{
    return mapped(trunkFeatures(input, network), wholeHeadOf(network));
}

Value fusedFeaturesOf(const Value &input, const Weights &model)
{
    std::vector<Value> levels;
    for (Weights level = weightsUnder(model, levelPrefix(0)); !level.empty();
         level = weightsUnder(model, levelPrefix(levels.size()))) {
        const Value hidden = lastHiddenLayer(input, level);
        const Value largest = reduced("ReduceMax", operate("Abs", {hidden}), {1});
        levels.push_back(hidden / where(isLess(0.0, largest), largest, 1.0));
    }
    if (levels.empty())
        throw InputError("the weights hold no finished MuCaLe network");
    if (const Weights untouched = weightsUnder(model, untouchedPrefix); !untouched.empty())
        levels.push_back(lastHiddenLayer(input, untouched));
    return joinedAlong(1, levels);
}

} // namespace shiftlab::onnx
