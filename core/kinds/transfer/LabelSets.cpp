#include "core/kinds/transfer/LabelSets.h"

#include "core/base/Text.h"
#include "core/data/NameIndex.h"
#include "core/data/ReadOptions.h"

namespace shiftlab {

namespace {

/// In the order of the enum.
constexpr std::string_view separatorMarks = "?;|, ";

} // namespace

LabelSets::LabelSets(LabelSeparator separator) : m_separator(separatorMarks[std::size_t(separator)])
{
}

int LabelSets::classNumber(std::string_view name)
{
    const auto [entry, isNew] = m_classNumbers.try_emplace(nameKey(name), int(m_classes.size()));
    if (isNew)
        m_classes.emplace_back(trimmed(name));
    return entry->second;
}

Labels LabelSets::add(const Dataset &dataset)
{
    // The commonest come first, since a classifier may keep only so many.
    const Indices sizes = dataset.classSizes();
    auto order = std::views::iota(0, dataset.classCount()) | std::ranges::to<Labels>();
    std::ranges::stable_sort(order, std::greater(), [&](int label) { return sizes[label]; });

    Labels numbers(order.size());
    for (const int label : order) {
        std::set<int> set;
        for (const std::string_view name : split(dataset.classNames[label], m_separator)) {
            if (!trimmed(name).empty() && nameKey(name) != noneOption)
                set.insert(classNumber(name));
        }
        const auto [entry, isNew] =
            m_setNumbers.try_emplace(Labels(set.begin(), set.end()), int(m_sets.size()));
        if (isNew)
            m_sets.push_back(entry->first);
        numbers[label] = entry->second;
    }
    Labels labels = dataset.hasLabels() ? dataset.labels : Labels();
    for (int &label : labels)
        label = label == noLabel ? noLabel : numbers[label];
    return labels;
}

Strings LabelSets::setNames() const
{
    Strings all;
    for (const Labels &set : m_sets) {
        Strings own;
        for (const int label : set)
            own.push_back(m_classes[label]);
        std::ranges::sort(own, naturalLess);
        all.push_back(own.empty() ? std::string(noneOption) : joined(own, {&m_separator, 1}));
    }
    return all;
}

Matrix LabelSets::members(const Labels &sets) const
{
    Matrix all = Matrix::Zero(std::ssize(sets), std::ssize(m_classes));
    for (const auto [row, set] : std::views::enumerate(sets))
        all(row, m_sets[set]).setOnes();
    return all;
}

Classifier setClassifier(const Matrix &svms, const LabelSets &sets, int setCount)
{
    // If each class has the log-odds k s of its score s, a set's are the sum over its classes.
    // The squared hinge makes s = 2p - 1 near the boundary, so k = 2.
    const auto numbers = std::views::iota(0, setCount) | std::ranges::to<Labels>();
    return {LinearHead{share(2 * sets.members(numbers).leftCols(svms.rows()) * svms), numbers},
            setCount};
}

Strings notesOnSeparators(const Dataset &dataset)
{
    for (const LabelSeparator separator : {LabelSeparator::Semicolon, LabelSeparator::Bar}) {
        const auto found = std::ranges::find_if(dataset.classNames, [&](const std::string &name) {
            return name.contains(separatorMarks[std::size_t(separator)]);
        });
        if (found != dataset.classNames.end()) {
            return {fmt::format("'{}' counts as one class; if it is several, set multi-label to {}",
                                *found, nameOf(separator))};
        }
    }
    return {};
}

} // namespace shiftlab
