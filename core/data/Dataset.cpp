#include "core/data/Dataset.h"

#include "core/base/Hash.h"
#include "core/base/Threads.h"
#include "core/data/Samples.h"

#include <cmath>
#include <unordered_map>

namespace shiftlab {
namespace {

/// Squares and their sums must stay finite.
constexpr double largestValue = 1e100;

std::string canonicalClassName(std::string_view text)
{
    text = trimmed(text);
    const auto number = parseReal(text);
    if (number && std::isnan(*number))
        return {};
    // Long ids would collide as numbers.
    return number && std::abs(*number) < 1e15 ? formatReal(*number) : std::string(text);
}

bool classOrder(const std::string &a, const std::string &b)
{
    const auto x = parseReal(a);
    const auto y = parseReal(b);
    if (x.has_value() != y.has_value())
        return x.has_value();
    return x && *x != *y ? *x < *y : naturalLess(a, b);
}

void checkValues(Dataset &dataset)
{
    const Matrix &features = dataset.features;
    Index zeroRows = 0;
    for (Index row = 0; row < features.rows(); ++row) {
        const double magnitude = features.row(row).lpNorm<1>();
        for (Index column = 0; !(magnitude <= largestValue) && column < features.cols(); ++column) {
            const double value = features(row, column);
            if (!(std::abs(value) <= largestValue)) {
                throw InputError("row {}, column {} is {}; values must be finite and within {}",
                                 row + 1, column + 1, value, largestValue);
            }
        }
        zeroRows += magnitude == 0 ? 1 : 0;
    }
    if (const Index constant = std::ssize(constantColumnsOf(features));
        constant > 0 && dataset.size() > 1)
        dataset.notes.push_back(counted(constant, "constant column"));
    if (zeroRows > 0)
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
    std::unordered_map<std::string_view, int> labelOfSpelling;
    for (const std::string &spelling : classOfEachRow)
        labelOfSpelling.try_emplace(spelling, noLabel);

    classNames.clear();
    for (const auto &[spelling, label] : labelOfSpelling)
        classNames.push_back(canonicalClassName(spelling));
    std::erase(classNames, "");
    std::ranges::sort(classNames, classOrder);
    classNames.erase(std::ranges::unique(classNames).begin(), classNames.end());

    for (auto &[spelling, label] : labelOfSpelling) {
        if (const std::string name = canonicalClassName(spelling); !name.empty())
            label =
                int(std::ranges::lower_bound(classNames, name, classOrder) - classNames.begin());
    }
    labels.clear();
    for (std::size_t row = 0; hasLabels() && row < classOfEachRow.size(); ++row)
        labels.push_back(labelOfSpelling.at(classOfEachRow[row]));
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
    // A small matrix is done before a second thread would wake.
    forEachBlock(2, dataset.features.size() > 4'000'000 ? 1 : 2, [&](Index first, Index count) {
        for (Index which = first; which < first + count; ++which)
            pass(which);
    });
    if (const auto unlabelled = std::ranges::count(dataset.labels, noLabel); unlabelled > 0)
        dataset.notes.push_back(counted(unlabelled, "row") + " without a label");

    hash = hashOf(bytesOf<int>(dataset.labels), hash);
    dataset.contentHash = hashOf(joined(dataset.classNames, "\n"), hash);
    return dataset;
}

} // namespace shiftlab
