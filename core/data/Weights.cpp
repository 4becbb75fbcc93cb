// A safetensors file is a length (8 bytes), a JSON header of that length that gives each array's
// type, shape and byte range, and the bytes.
#include "core/data/Weights.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <numeric>

namespace shiftlab {
namespace {

using Json = nlohmann::json;
constexpr std::uint64_t longestHeader = 100'000'000; // The format's own limit.

template <typename Stored>
std::vector<float> valuesOf(std::string_view bytes)
{
    std::vector<Stored> stored(bytes.size() / sizeof(Stored));
    bytes.copy(reinterpret_cast<char *>(stored.data()), stored.size() * sizeof(Stored));
    if constexpr (std::same_as<Stored, float>)
        return stored;
    else
        return {stored.begin(), stored.end()};
}

std::optional<Array> decodeArray(const std::string &name, const StoredTensor &tensor)
{
    static const std::map<std::string, std::vector<float> (*)(std::string_view)> readers{
        {"F32", valuesOf<float>},
        {"F64", valuesOf<double>},
        {"F16", valuesOf<Eigen::half>},
        {"BF16", valuesOf<Eigen::bfloat16>}};
    const auto reader = readers.find(tensor.type);
    if (reader == readers.end())
        return std::nullopt;
    Array array{tensor.shape, reader->second(tensor.bytes)};
    const double size =
        std::accumulate(array.shape.begin(), array.shape.end(), 1.0, std::multiplies());
    if (size != double(array.values.size())
        || std::ranges::any_of(array.shape, [](auto n) { return n < 1; }))
        throw InputError("the shape of '{}' does not match its size", name);
    return array;
}

} // namespace

Array Array::of(const FloatMatrix &matrix)
{
    return {{matrix.rows(), matrix.cols()}, {matrix.data(), matrix.data() + matrix.size()}};
}

Array Array::filled(Index size, float value)
{
    return {{size}, std::vector(size, value)};
}

Array Array::random(std::vector<std::int64_t> shape, double gain, Random &random)
{
    const Index inputs =
        std::accumulate(shape.begin() + 1, shape.end(), Index(1), std::multiplies());
    const Matrix values = random.normal(shape.front(), inputs) * std::sqrt(gain / double(inputs));
    return {std::move(shape), of(values.cast<float>()).values};
}

Eigen::Map<const FloatMatrix> Array::matrix() const
{
    const Index columns = shape.empty() ? 1 : shape.back();
    return {values.data(), std::ssize(values) / columns, columns};
}

SafetensorsIndex indexSafetensors(std::string_view bytes)
{
    std::uint64_t length = 0;
    bytes.copy(reinterpret_cast<char *>(&length), sizeof(length));
    if (length > longestHeader || sizeof(length) + length > bytes.size())
        throw InputError("it is not a safetensors file, or it is cut short");
    try {
        const Json header = Json::parse(bytes.substr(sizeof(length), length));
        const std::string_view data = bytes.substr(sizeof(length) + length);
        SafetensorsIndex index;
        for (const auto &[name, entry] : header.items()) {
            if (name == "__metadata__") {
                for (const auto &[key, value] : entry.items())
                    index.metadata[key] = value.is_string() ? value.get<std::string>() : "";
                continue;
            }
            const std::array<std::size_t, 2> range = entry.at("data_offsets");
            if (range[0] > range[1] || range[1] > data.size())
                throw InputError("the file is cut short, inside '{}'", name);
            index.tensors[name] = {entry.at("dtype"), entry.at("shape"),
                                   data.substr(range[0], range[1] - range[0])};
        }
        return index;
    } catch (const Json::exception &) {
        throw InputError("it is not a safetensors file: its header cannot be read");
    }
}

Weights decodeSafetensors(std::string_view bytes)
{
    Weights weights;
    for (const auto &[name, tensor] : indexSafetensors(bytes).tensors) {
        if (auto array = decodeArray(name, tensor))
            weights[name] = std::move(*array);
    }
    return weights;
}

std::string encodeSafetensors(const Weights &weights)
{
    Json header{{"__metadata__", {{"format", "pt"}}}};
    std::size_t end = 0;
    for (const auto &[name, array] : weights) {
        const std::size_t begin = std::exchange(end, end + array.values.size() * sizeof(float));
        header[name] = {{"dtype", "F32"}, {"shape", array.shape}, {"data_offsets", {begin, end}}};
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = text.size();

    std::string bytes;
    bytes.reserve(sizeof(length) + length + end);
    bytes.append(bytesOf(std::span(&length, 1))).append(text);
    for (const auto &[name, array] : weights)
        bytes.append(bytesOf<float>(array.values));
    return bytes;
}

} // namespace shiftlab
