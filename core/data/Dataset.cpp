#include "core/data/Dataset.h"

#include "core/base/Hash.h"
#include "core/base/Threads.h"
#include "core/data/CellText.h"
#include "core/data/Samples.h"

#include <cmath>

namespace shiftlab {
namespace {

/// Values are limited so that sums of their squares stay finite.
constexpr double largestValue = 1e100;

void checkValues(Dataset &dataset)
{
    const Matrix &features = dataset.features;
    Index zeroRows = 0;
    for (Index row = 0; row < features.rows(); ++row) {
        const double magnitude = features.row(row).lpNorm<1>();
        for (Index column = 0; !(magnitude <= largestValue) && column < features.cols(); ++column) {
            const double value = features(row, column);
            if (std::abs(value) > largestValue) {
                throw InputError("row {}, column {} is {}; values must be finite and within {}",
                                 dataset.fileRow(row) + 1, columnTitle(dataset, column), value,
                                 largestValue);
            }
        }
        zeroRows += magnitude == 0 ? 1 : 0;
    }
    if (const Index constant = std::ssize(constantColumnsOf(features));
        constant > 0 && dataset.size() > 1)
        dataset.notes.push_back(counted(constant, "constant column"));
    if (zeroRows > 0 && holdsOnlyNumbers(dataset.columns))
        dataset.notes.push_back(counted(zeroRows, "all-zero row"));
}

} // namespace

Indices Dataset::classSizes() const
{
    Indices sizes(classNames.size());
    for (const int label : labels) {
        if (label != noLabel)
            ++sizes[label];
    }
    return sizes;
}

std::string_view Dataset::classOf(Index row) const
{
    return labels.empty() || labels[row] == noLabel ? std::string_view() : classNames[labels[row]];
}

void Dataset::setLabels(const Strings &classOfEachRow)
{
    Dataset named = datasetOf({.classes = classOfEachRow}, {.matchCase = true});
    labels = std::move(named.labels);
    classNames = std::move(named.classNames);
}

Dataset sealed(Dataset dataset)
{
    if (dataset.features.size() == 0)
        throw InputError("there are no {}", dataset.size() == 0 ? "samples" : "features");
    if (dataset.hasLabels() && std::ssize(dataset.labels) != dataset.size()) {
        throw InputError("there are {} for {}", counted(std::ssize(dataset.labels), "label"),
                         counted(dataset.size(), "sample"));
    }
    std::uint64_t hash = dataset.contentHash;
    const auto pass = [&](Index which) {
        if (which == 0)
            checkValues(dataset);
        else if (hash == 0)
            hash = hashOf(dataset.features);
    };
    // Only a large matrix repays a second thread.
    forEachBlock(2, dataset.features.size() > 4'000'000 ? 1 : 2, [&](Index first, Index count) {
        for (Index which = first; which < first + count; ++which)
            pass(which);
    });
    if (const auto unlabelled = std::ranges::count(dataset.labels, noLabel); unlabelled > 0)
        dataset.notes.push_back(counted(unlabelled, "row") + " without a label");

    // A category's index means nothing without its name.
    for (Index i = 0; i < std::ssize(dataset.columns); ++i) {
        if (const Column &column = dataset.columns[i]; column.type != ColumnType::Number)
            hash = hashOf(
                fmt::format("{} {} {}", i, nameOf(column.type), joined(column.categories, "\n")),
                hash);
    }
    hash = hashOf(bytesOf<int>(dataset.labels), hash);
    dataset.contentHash = hashOf(joined(dataset.classNames, "\n"), hash);
    return dataset;
}

} // namespace shiftlab
