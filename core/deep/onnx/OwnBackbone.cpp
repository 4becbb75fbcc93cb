#include "core/deep/onnx/OwnBackbone.h"

#include "core/base/FileErrors.h"
#include "core/deep/onnx/PictureGraph.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace shiftlab::onnx {

namespace {

constexpr Index largestSide = 4096;
constexpr Index largestBatch = 256;

using Channels = std::array<float, 3>;

std::string described(const std::vector<TensorInfo> &tensors)
{
    return abridged(tensors | std::views::transform(&TensorInfo::describe)
                    | std::ranges::to<Strings>());
}

/// `count` numbers between separators, or one that stands for them all.
std::vector<double> numbersIn(const std::string &text, char separator, std::size_t count,
                              std::string_view key)
{
    std::vector<double> numbers;
    for (const std::string_view part : split(text, separator))
        numbers.push_back(parseReal(trimmed(part)).value_or(NAN));
    if ((numbers.size() != 1 && numbers.size() != count)
        || !std::ranges::all_of(numbers, [](double x) { return std::abs(x) < 1e6; }))
        throw InputError("{} must be one number, or {} with {} between, not '{}'", key, count,
                         separator, text);
    numbers.resize(count, numbers.front());
    return numbers;
}

void setStatistics(Framing &framing, const OnnxOptions &options, bool takesBytes)
{
    const auto same = [](float value) { return Channels{value, value, value}; };
    const std::array<std::pair<Channels, Channels>, 5> statistics{
        {{Framing().means, Framing().deviations},
         {{0.48145466F, 0.4578275F, 0.40821073F}, {0.26862954F, 0.26130258F, 0.27577711F}},
         {same(0.5), same(0.5)},
         {same(0), same(1)},
         {same(0), same(1.F / 255)}}};
    std::tie(framing.means, framing.deviations) =
        statistics.at(std::size_t(takesBytes ? Normalisation::None : options.normalise));
    if (!options.mean.empty())
        std::ranges::copy(numbersIn(options.mean, '+', 3, "mean"), framing.means.begin());
    if (!options.deviation.empty())
        std::ranges::copy(numbersIn(options.deviation, '+', 3, "std"), framing.deviations.begin());
    if (std::ranges::min(framing.deviations) <= 0)
        throw InputError("std must be above 0");
}

/// The mean over tokens if they fill a square, which leaves no room for a class token; or else the
/// first. A file need not say how many there are.
Value meanOrFirst(const Value &tokens)
{
    const Value count = sizeAlong(tokens, 1);
    const Value side = operate("Round", {operate("Sqrt", {count})});
    return where(isEqual(side * side, count), reduced("ReduceMean", tokens, {1}),
                 picked(tokens, 1, {0}));
}

NetworkFile opened(const Path &file)
{
    requireReadableFile(file);
    return namingFile(file, [&] { return NetworkFile(file); });
}

} // namespace

OwnBackbone::OwnBackbone(const Path &file, const OnnxOptions &options)
    : m_path(file), m_file(opened(file)), m_pooling(options.pooling)
{
    namingFile(file, [&] {
        if (opset() < Graph::oldestOpset)
            throw InputError("it has opset {}; export it with {} or later", opset(),
                             Graph::oldestOpset);
        readInput(options);
        chooseOutput(options);
    });
}

int OwnBackbone::shorterSide() const
{
    return std::max(m_framing.resized, m_framing.resized * m_width / m_framing.side);
}

Value OwnBackbone::featuresOf(const Value &pictures) const
{
    const Value output =
        namingFile(m_path, [&] { return m_file.computed(m_output, inputFrom(pictures)); });
    const Value rows = reshaped(pooled(cast(output, Type::Float)), {0, -1});
    return m_batch > 1 ? picked(rows, 0, {0}) : rows;
}

void OwnBackbone::readInput(const OnnxOptions &options)
{
    const TensorInfo &input = m_file.inputs().front();
    const Indices shape = input.shape.value_or(Indices(4));
    const auto isChannels = [](Index size) { return size == 1 || size == 3; };
    if (m_file.inputs().size() > 1)
        throw InputError("it takes {}; export only the part that reads pictures",
                         described(m_file.inputs()));
    if (shape.size() != 4 || !(shape[1] == 0 || isChannels(shape[1]) || isChannels(shape[3]))
        || !std::ranges::contains(std::array{Type::Float, Type::Half, Type::Double, Type::Byte},
                                  input.type)
        || shape[0] > largestBatch)
        throw InputError("its input {} is no batch of RGB or grey pictures", input.describe());
    m_batch = shape[0];
    m_channelsLast = !isChannels(shape[1]) && isChannels(shape[3]);
    m_isGrey = shape[m_channelsLast ? 3 : 1] == 1;

    std::vector<double> size =
        numbersIn(options.size.empty() ? "224" : options.size, 'x', 2, "size");
    for (const std::size_t axis : {0, 1}) {
        const auto fixed = double(shape[axis + (m_channelsLast ? 1 : 2)]);
        if (fixed > 0 && !options.size.empty() && fixed != size[axis])
            throw InputError("its input {} has a fixed size, which size={} is not",
                             input.describe(), options.size);
        size[axis] = fixed > 0 ? fixed : size[axis];
        if (size[axis] < 1 || size[axis] > largestSide)
            throw InputError("its pictures must be from 1 to {} pixels a side", largestSide);
    }
    if (options.crop > 0 && options.crop < 0.1)
        throw InputError("crop must be 0, or from 0.1 to 1");
    m_framing.side = int(size[0]);
    m_width = int(size[1]);
    m_framing.squeezes = options.crop == 0;
    m_framing.resized = m_framing.squeezes ? m_framing.side : int(m_framing.side / options.crop);
    setStatistics(m_framing, options, input.type == Type::Byte);
}

void OwnBackbone::chooseOutput(const OnnxOptions &options)
{
    const std::vector<TensorInfo> &outputs = m_file.outputs();
    std::vector<TensorInfo> all = outputs;
    all.append_range(m_file.inner());
    const double number = options.output.empty() ? 1 : parseReal(options.output).value_or(0);
    if (const auto named = std::ranges::find(all, options.output, &TensorInfo::name);
        named != all.end())
        m_output = *named;
    else if (number >= 1 && number <= double(outputs.size()))
        m_output = outputs[std::size_t(number) - 1];
    else
        throw InputError("it has no output '{}'; it has {}", options.output, described(outputs));

    if (!m_output.shape && m_pooling != Pooling::None)
        throw InputError("it does not give the shape of its output {}; with pooling=none every "
                         "value is a feature",
                         m_output.name);
    const std::size_t rank = m_output.shape.value_or(Indices(2)).size();
    if (m_pooling == Pooling::ClassToken && rank != 3)
        throw InputError("its output {} has no tokens", m_output.describe());
    if (outputs.size() > 1 && options.output.empty())
        m_notes.push_back(fmt::format(
            "the features are from the first of the outputs {}; output= chooses another",
            described(outputs)));
    if (rank == 3 && m_pooling == Pooling::Automatic)
        m_notes.push_back(fmt::format("of the tokens in {}, the features are the first, or the "
                                      "mean if they fill a square; pooling= chooses",
                                      m_output.describe()));
}

Value OwnBackbone::inputFrom(const Value &pictures) const
{
    Value pixels = framed(pictures, m_framing, m_width);
    if (m_isGrey)
        pixels = reduced("ReduceSum",
                         pixels * pixels.graph->floats(Channels{0.299F, 0.587F, 0.114F}, {3, 1, 1}),
                         {1});
    if (m_channelsLast)
        pixels = transposed(pixels, {0, 2, 3, 1});
    if (m_batch > 1)
        pixels = picked(pixels, 0, Indices(m_batch, 0));
    const Type type = m_file.inputs().front().type;
    return cast(type == Type::Byte ? operate("Round", {pixels}) : pixels, type);
}

Value OwnBackbone::pooled(const Value &output) const
{
    const Indices shape = m_output.shape.value_or(Indices(2));
    if (shape.size() < 2) // A squeezed batch of one.
        return reshaped(output, {1, -1});
    if (m_pooling == Pooling::None || shape.size() == 2 || shape.size() > 4)
        return output;
    if (shape.size() == 4) {
        const bool isLast =
            shape[3] > 0 && shape[2] != shape[3] && (m_channelsLast || shape[1] == shape[2]);
        return reduced("ReduceMean", output, isLast ? Indices{1, 2} : Indices{2, 3});
    }
    if (m_pooling == Pooling::Automatic)
        return meanOrFirst(output);
    return m_pooling == Pooling::Mean ? reduced("ReduceMean", output, {1}) : picked(output, 1, {0});
}

} // namespace shiftlab::onnx
