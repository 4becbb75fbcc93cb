#include "core/data/readers/StoredValues.h"

#include "core/base/Threads.h"
#include "core/data/Samples.h"

#include <bit>

namespace shiftlab {
namespace {

/// Converts `count` values that lie `step` apart, from the one at `first`.
template <typename Stored>
void convert(const StoredValues &values, Index first, Index step, Index count, double *to)
{
    using Bytes = std::array<char, sizeof(Stored)>;
    const Bytes *from = static_cast<const Bytes *>(values.data) + first;
    for (Index i = 0; i < count; ++i) {
        Bytes bytes = from[i * step];
        if (values.bigEndian)
            std::ranges::reverse(bytes);
        to[i] = double(std::bit_cast<Stored>(bytes));
    }
}

auto converterFor(const StoredValues &values)
{
    static const std::map<std::pair<char, std::size_t>, decltype(&convert<double>)> converters{
        {{'f', 8}, convert<double>},        {{'f', 4}, convert<float>},
        {{'f', 2}, convert<Eigen::half>},   {{'i', 8}, convert<std::int64_t>},
        {{'i', 4}, convert<std::int32_t>},  {{'i', 2}, convert<std::int16_t>},
        {{'i', 1}, convert<std::int8_t>},   {{'u', 8}, convert<std::uint64_t>},
        {{'u', 4}, convert<std::uint32_t>}, {{'u', 2}, convert<std::uint16_t>},
        {{'u', 1}, convert<std::uint8_t>},  {{'b', 2}, convert<Eigen::bfloat16>}};
    const auto found = converters.find({values.kind, values.itemSize});
    if (found == converters.end())
        throw InputError("it has numbers of an unknown type, of {} bytes each", values.itemSize);
    return found->second;
}

} // namespace

Matrix StoredValues::converted(Index rows, Index columns, bool transposed,
                               const std::stop_token &stop) const
{
    constexpr Index valuesPerBlock = 1 << 20;
    const auto convert = converterFor(*this);
    Matrix matrix = transposed ? allocateFeatures(columns, rows) : allocateFeatures(rows, columns);
    if (!transposed || std::min(rows, columns) <= 1) {
        forEachBlock(
            matrix.size(), valuesPerBlock,
            [&](Index first, Index size) { convert(*this, first, 1, size, matrix.data() + first); },
            stop);
        return matrix;
    }
    const auto convertColumns = [&](Index first, Index size) {
        constexpr Index strip = 32; // This many stored rows fit in the cache together.
        for (Index row = 0; row < rows; row += strip) {
            throwIfCancelled(stop);
            for (Index column = first; column < first + size; ++column)
                convert(*this, row * columns + column, columns, std::min(strip, rows - row),
                        &matrix(column, row));
        }
    };
    forEachBlock(columns, std::max<Index>(valuesPerBlock / rows, 16), convertColumns, stop);
    return matrix;
}

} // namespace shiftlab
