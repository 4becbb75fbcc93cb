#include "core/data/readers/ArrayFile.h"

namespace shiftlab {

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

Vector ArrayFile::readNumbers(const ArrayInfo &array)
{
    if (array.isText || !array.unusable.empty())
        throw InputError("'{}' must hold numbers, and it is {}", array.name,
                         array.isText ? "text" : array.unusable);
    return read(array, false, {}).reshaped<Eigen::RowMajor>();
}

Strings ArrayFile::readList(const ArrayInfo &array)
{
    requireRoomFor(double(array.rows), double(array.columns), 8);
    if (array.isText)
        return readText(array);
    Strings texts;
    for (const double value : readNumbers(array))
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

} // namespace shiftlab
