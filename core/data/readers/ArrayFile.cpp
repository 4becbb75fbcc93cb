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

void ArrayFile::add(ArrayInfo array)
{
    array.meaning = parseFieldName(array.name);
    m_arrays.push_back(std::move(array));
}

const ArrayInfo *ArrayFile::find(std::string_view name) const
{
    const auto found = std::ranges::find(m_arrays, name, &ArrayInfo::name);
    return found == m_arrays.end() ? nullptr : &*found;
}

Strings ArrayFile::attribute(const std::string & /*owner*/, const std::string & /*name*/)
{
    return {};
}

const ArrayInfo &ArrayFile::named(std::string_view name) const
{
    const ArrayInfo *found = find(name);
    if (!found)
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

Strings ArrayFile::readOneHot(const ArrayInfo &array, Index samples)
{
    const Matrix marks = read(array, array.rows != samples, {});
    Strings classes;
    for (const auto row : marks.rowwise()) {
        Index column = 0;
        if (row.maxCoeff(&column) != 1 || (row.array() > 0).count() != 1)
            throw InputError("{} is neither a list of labels nor one-hot", listed({array}));
        classes.push_back(std::to_string(column));
    }
    return classes;
}

std::string recordedBackbone(ArrayFile &file)
{
    for (const char *name : {"backbone", "uns/backbone"}) {
        if (const ArrayInfo *array = file.find(name); array && array->isText && array->size() == 1)
            return file.readText(*array).front();
    }
    return joined(file.attribute("/", "backbone"));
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
