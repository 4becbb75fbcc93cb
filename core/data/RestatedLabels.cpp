#include "core/data/RestatedLabels.h"

#include "core/data/CellText.h"
#include "core/data/NameIndex.h"
#include "core/data/readers/FieldRole.h"

#include <cmath>
#include <numeric>
#include <set>

namespace shiftlab {
namespace {

/// A column that has one value for each class.
struct Candidate
{
    Index column = 0;
    Index gaps = 0;
};

/// Fills `valueOfClass`, a row for each class. Ordinary columns drop out within a few rows.
std::vector<Candidate> constantWithinClasses(const Dataset &dataset, Matrix &valueOfClass)
{
    std::vector<Candidate> candidates(dataset.width());
    for (Index column = 0; column < dataset.width(); ++column)
        candidates[column].column = column;
    valueOfClass.setConstant(dataset.classCount(), dataset.width(), std::nan(""));
    for (Index row = 0; row < dataset.size() && !candidates.empty(); ++row) {
        if (dataset.labels[row] == noLabel)
            continue;
        std::size_t kept = 0;
        for (Candidate candidate : candidates) {
            const double value = dataset.features(row, candidate.column);
            double &usual = valueOfClass(dataset.labels[row], candidate.column);
            candidate.gaps += std::isnan(value) ? 1 : 0;
            usual = std::isnan(usual) ? value : usual;
            if (value == usual || std::isnan(value))
                candidates[kept++] = candidate;
        }
        candidates.resize(kept);
    }
    return candidates;
}

/// Minus the logarithm of the chance that an unrelated column follows the classes. The first row
/// of each class only sets its value, and every further row has to agree.
double surpriseOf(const Indices &classSizes, double labelled)
{
    double surprise = 0;
    for (const Index size : classSizes)
        surprise += size > 1 ? double(size - 1) * std::log(labelled / double(size)) : 0;
    return surprise;
}

/// A category can follow the classes and still be a real property, as a fruit's colour can. It
/// restates them if it names numbered classes, or if its heading or values echo those of the
/// labels.
bool echoesLabels(const Dataset &dataset, const Column &column, const Vector &values)
{
    const auto chosen = dataset.reading.find("labels");
    const std::string heading = chosen == dataset.reading.end() ? "label" : nameKey(chosen->second);
    if (column.type != ColumnType::Category || parseFieldName(column.name).role == FieldRole::Labels
        || (heading.size() > 2 && nameKey(column.name).contains(heading)))
        return true;
    Index echoes = 0;
    for (int label = 0; label < dataset.classCount(); ++label) {
        const std::string name = nameKey(dataset.classNames[label]);
        const std::string value = nameKey(cellText(column, values[label]));
        const auto shortens = [](const std::string &part, const std::string &whole) {
            return whole.starts_with(part) || (part.size() > 2 && whole.contains(part));
        };
        echoes +=
            parseReal(name) || parseReal(value) || shortens(name, value) || shortens(value, name);
    }
    return echoes == dataset.classCount();
}

} // namespace

void markRestatedLabels(Dataset &dataset, const Indices &exempt)
{
    constexpr double leastSurprise = 9; // One table in 8,000 shows as much by chance.
    const Index classes = dataset.classCount();
    const Indices sizes = dataset.classSizes();
    const auto labelled = double(std::reduce(sizes.begin(), sizes.end()));
    const double surprise = surpriseOf(sizes, labelled);
    const double needed = leastSurprise + std::log(double(dataset.width()));
    if (classes < 2 || surprise < needed)
        return;

    Matrix valueOfClass;
    Indices restating;
    Indices oneHot;
    std::set<Index> oneHotClasses;
    for (const auto &[column, gaps] : constantWithinClasses(dataset, valueOfClass)) {
        const Vector values = valueOfClass.col(column);
        if (values.hasNaN() || surprise * (1 - double(gaps) / labelled) < needed
            || std::ranges::contains(exempt, column))
            continue;
        if (std::ssize(std::set(values.begin(), values.end())) < classes) {
            Index marked = 0;
            if (values.maxCoeff(&marked) == 1 && (values.array() == 0).count() == classes - 1) {
                oneHot.push_back(column);
                oneHotClasses.insert(marked);
            }
        } else if (echoesLabels(dataset, columnOf(dataset, column), values)) {
            restating.push_back(column);
        } else {
            dataset.notes.push_back(
                fmt::format("{0} alone decides the class; if new data will lack it, add ignore={0}",
                            columnTitle(dataset, column)));
        }
    }
    // One-hot encoders often drop the first class's column.
    if (std::ssize(oneHotClasses) >= classes - 1)
        restating.append_range(oneHot);
    if (restating.empty() || std::ssize(restating) == dataset.width())
        return;

    dataset.columns.resize(dataset.width());
    Strings titles;
    for (const Index column : restating) {
        dataset.columns[column].restatesLabels = true;
        titles.push_back(columnTitle(dataset, column));
    }
    dataset.notes.push_back(fmt::format(
        "left out of training, since it restates the labels: {}; to use it, add keep={}",
        abridged(titles), titles.front()));
}

} // namespace shiftlab
