#include "core/data/readers/ArrayFile.h"

namespace shiftlab {
namespace {

template <typename Stored>
Matrix converted(const void *values, Index rows, Index columns, bool transposed)
{
    const auto *stored = static_cast<const Stored *>(values);
    Matrix matrix = transposed ? allocateFeatures(columns, rows) : allocateFeatures(rows, columns);
    double *to = matrix.data();
    if (!transposed)
        std::transform(stored, stored + matrix.size(), to, [](Stored x) { return double(x); });
    constexpr Index strip = 32; // Stored rows that stay in the cache together.
    for (Index first = 0; transposed && first < rows; first += strip) {
        for (Index column = 0; column < columns; ++column) {
            for (Index row = first; row < std::min(first + strip, rows); ++row)
                to[column * rows + row] = double(stored[row * columns + column]);
        }
    }
    return matrix;
}

} // namespace

void ArrayInfo::setShape(std::vector<std::uint64_t> dimensions)
{
    while (dimensions.size() > 2 && std::ranges::contains(dimensions, 1))
        dimensions.erase(std::ranges::find_last(dimensions, 1).begin());
    if (dimensions.size() > 2)
        unusable = fmt::format("{}-dimensional", dimensions.size());
    else if (std::ranges::contains(dimensions, 0))
        unusable = "empty";
    dimensions.resize(2, 1);
    if (std::ranges::max(dimensions) >= 1ULL << 31)
        unusable = fmt::format("{} x {}, past the size limit", dimensions[0], dimensions[1]);
    if (unusable.empty()) {
        rows = Index(dimensions[0]);
        columns = Index(dimensions[1]);
    }
}

const ArrayInfo &ArrayFile::named(std::string_view name) const
{
    const auto found = std::ranges::find(m_arrays, name, &ArrayInfo::name);
    if (found == m_arrays.end())
        throw InputError("there is no variable '{}'; the file holds {}", name, listed(m_arrays));
    if (!found->unusable.empty())
        throw InputError("'{}' is {}, which cannot be used", name, found->unusable);
    return *found;
}

Strings ArrayFile::readList(const ArrayInfo &array)
{
    requireRoomFor(double(array.rows), double(array.columns), 8);
    if (array.isText)
        return readText(array);
    const Matrix values = read(array, false);
    Strings texts;
    for (const double value : std::span(values.data(), values.size()))
        texts.push_back(formatReal(value));
    return texts;
}

std::string listed(const Arrays &arrays)
{
    Strings parts;
    for (const ArrayInfo &array : arrays) {
        const std::string shape = array.isText ? counted(array.size(), "text")
                                               : fmt::format("{} x {}", array.rows, array.columns);
        parts.push_back(
            fmt::format("{} ({})", array.name, array.unusable.empty() ? shape : array.unusable));
    }
    return parts.empty() ? "nothing" : abridged(parts);
}

std::unique_lock<std::recursive_mutex> lockMatioAndHdf5()
{
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

Matrix convertedMatrix(const void *values, char kind, std::size_t size, Index rows, Index columns,
                       bool transposed)
{
    const std::map<std::pair<char, std::size_t>, decltype(&converted<double>)> converters{
        {{'f', 8}, converted<double>},        {{'f', 4}, converted<float>},
        {{'f', 2}, converted<Eigen::half>},   {{'i', 8}, converted<std::int64_t>},
        {{'i', 4}, converted<std::int32_t>},  {{'i', 2}, converted<std::int16_t>},
        {{'i', 1}, converted<std::int8_t>},   {{'u', 8}, converted<std::uint64_t>},
        {{'u', 4}, converted<std::uint32_t>}, {{'u', 2}, converted<std::uint16_t>},
        {{'u', 1}, converted<std::uint8_t>}};
    const auto found = converters.find({kind, size});
    if (found == converters.end())
        throw InputError("it has numbers of an unknown type, of {} bytes each", size);
    return found->second(values, rows, columns, transposed);
}

} // namespace shiftlab
