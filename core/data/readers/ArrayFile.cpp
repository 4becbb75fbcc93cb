#include "core/data/readers/ArrayFile.h"

#include "core/base/Memory.h"

namespace shiftlab {
namespace {

using Arrays = std::vector<ArrayInfo>;

std::string listed(const Arrays &arrays)
{
    Strings parts;
    for (const ArrayInfo &array : arrays) {
        const std::string shape = fmt::format("{} x {}", array.rows, array.columns);
        parts.push_back(
            fmt::format("{} ({})", array.name, array.unusable.empty() ? shape : array.unusable));
    }
    return parts.empty() ? "nothing" : abridged(parts);
}

Arrays usableWhere(Arrays arrays, auto wanted)
{
    std::erase_if(arrays, [&](const ArrayInfo &a) { return !a.unusable.empty() || !wanted(a); });
    return arrays;
}

ArrayInfo named(const Arrays &arrays, const std::string &name)
{
    const auto found = std::ranges::find(arrays, name, &ArrayInfo::name);
    if (found == arrays.end())
        throw InputError("there is no variable '{}'; the file holds {}", name, listed(arrays));
    if (!found->unusable.empty())
        throw InputError("'{}' is {}, not a matrix of real numbers", name, found->unusable);
    return *found;
}

ArrayInfo findFeatures(const Arrays &arrays, const ReadOptions &options)
{
    if (!options.features.empty())
        return named(arrays, options.features);
    const Arrays matrices = usableWhere(arrays, [](const ArrayInfo &a) { return !a.isVector(); });
    if (matrices.empty())
        throw InputError("there is no feature matrix; the file holds {}", listed(arrays));
    if (matrices.size() > 1) {
        throw InputError("several variables could be the features; choose among {} with "
                         "FILE:FEATURES,LABELS",
                         listed(arrays));
    }
    return matrices.front();
}

std::optional<ArrayInfo> findLabels(const Arrays &arrays, const ArrayInfo &features,
                                    const ReadOptions &options)
{
    if (options.labels == noLabelsOption)
        return std::nullopt;
    const auto fits = [&](const ArrayInfo &a) {
        const Index length = a.rows * a.columns;
        return a.name != features.name && a.isVector()
               && (length == features.rows || length == features.columns);
    };
    if (!options.labels.empty()) {
        const ArrayInfo labels = named(arrays, options.labels);
        if (!fits(labels))
            throw InputError("{} cannot label {}", listed({labels}), listed({features}));
        return labels;
    }
    const Arrays vectors = usableWhere(arrays, fits);
    if (vectors.size() > 1) {
        throw InputError("several variables could be the labels; choose among {} with "
                         "FILE:FEATURES,LABELS",
                         listed(vectors));
    }
    return vectors.empty() ? std::nullopt : std::optional(vectors.front());
}

bool samplesAreColumns(const ArrayInfo &features, const std::optional<ArrayInfo> &labels,
                       Orientation chosen)
{
    if (chosen != Orientation::Automatic || !labels)
        return chosen == Orientation::Columns;
    if (features.rows == features.columns) {
        throw InputError("{} is square, so its samples could be rows or columns; add "
                         "samples=rows or samples=columns",
                         listed({features}));
    }
    return labels->rows * labels->columns == features.columns;
}

} // namespace

Dataset datasetFromArrays(ArrayFile &file, const ReadOptions &options)
{
    const ArrayInfo features = findFeatures(file.arrays(), options);
    const std::optional<ArrayInfo> labels = findLabels(file.arrays(), features, options);
    const bool transposed = samplesAreColumns(features, labels, options.samples);
    requireMemory(2 * 8 * double(features.rows) * double(features.columns), listed({features}));

    Dataset dataset{.features = file.read(features, transposed)};
    if (transposed)
        dataset.notes.push_back(
            fmt::format("each column of {} is read as a sample", features.name));
    if (labels) {
        const Matrix values = file.read(*labels, false);
        Strings classOfEachRow;
        for (const double value : std::span(values.data(), values.size()))
            classOfEachRow.push_back(formatReal(value));
        dataset.setLabels(classOfEachRow);
    }
    return dataset;
}

} // namespace shiftlab
