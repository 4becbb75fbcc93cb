#include "core/experiment/Split.h"

#include <numeric>
#include <set>

namespace shiftlab {
namespace {

constexpr Index shotsPerClass = 3;

Index sourceLabelsPerClass(const Dataset &source, Protocol protocol)
{
    if (protocol == Protocol::Full)
        return source.size();
    return std::ranges::min(source.classSizes()) >= 20 ? 20 : 8;
}

/// Gives class names consecutive numbers as they are first asked for.
class ClassNumbers
{
public:
    int of(std::string_view name)
    {
        if (name.empty())
            return noLabel;
        const auto [entry, isNew] = m_numbers.try_emplace(name, count());
        if (isNew)
            m_names.emplace_back(name);
        return entry->second;
    }

    int count() const { return int(m_names.size()); }
    const Strings &names() const { return m_names; }

private:
    std::map<std::string_view, int> m_numbers;
    Strings m_names;
};

/// Up to `perClass` random rows of each class, as rows of the prepared domain.
LabelledRows reveal(const Dataset &dataset, const Indices &fileRows, Index perClass, Random &random,
                    ClassNumbers &classes)
{
    LabelledRows revealed;
    Indices taken(dataset.classCount());
    for (const Index row : random.permutation(dataset.size())) {
        const int label = dataset.labels[fileRows[row]];
        if (label != noLabel && taken[label]++ < perClass)
            revealed.rows.push_back(row);
    }
    std::ranges::sort(revealed.rows);
    for (const Index row : revealed.rows)
        revealed.labels.push_back(classes.of(dataset.classOf(fileRows[row])));
    return revealed;
}

Strings classesMissingFrom(const Dataset &other, const Dataset &dataset)
{
    const std::set<std::string_view> present(other.classNames.begin(), other.classNames.end());
    Strings missing = dataset.classNames;
    std::erase_if(missing, [&](const std::string &name) { return present.contains(name); });
    return missing;
}

} // namespace

Scores HeldOut::score(const Labels &predicted) const
{
    Labels scored = truth;
    for (const Index row : shots)
        scored[row] = noLabel;

    double hits = 0;
    double rows = 0;
    double recalls = 0;
    double classes = 0;
    const int classCount = scored.empty() ? 0 : std::ranges::max(scored) + 1;
    for (const Indices &members : rowsByClass(scored, classCount)) {
        if (members.empty())
            continue;
        const auto right =
            std::ranges::count_if(members, [&](Index i) { return predicted[i] == truth[i]; });
        hits += double(right);
        rows += double(members.size());
        recalls += double(right) / double(members.size());
        ++classes;
    }
    if (rows == 0)
        return {};
    return {{std::string(accuracyScore), 100 * hits / rows},
            {std::string(balancedAccuracyScore), 100 * recalls / classes}};
}

Split splitTask(const RunSpec &spec, const Workspace &workspace)
{
    const Dataset &source = workspace.dataset(spec.task.source);
    const Dataset &target = workspace.dataset(spec.task.target);
    const auto preparedSource = workspace.prepared(source.name, spec.conditions.preprocessing);
    const auto preparedTarget = workspace.prepared(target.name, spec.conditions.preprocessing);

    Random random(spec.seed, 2 * std::uint64_t(spec.trial));
    ClassNumbers classes;
    Split split{.view = {preparedSource->domain, preparedTarget->domain}};
    split.view.labelled =
        reveal(source, preparedSource->fileRows,
               sourceLabelsPerClass(source, spec.conditions.protocol), random, classes);
    if (spec.conditions.protocol == Protocol::Semi)
        split.view.shots = reveal(target, preparedTarget->fileRows, shotsPerClass, random, classes);
    split.view.classCount = classes.count();

    for (const Index row : split.view.shots.rows)
        split.heldOut.shots.push_back(preparedTarget->fileRows[row]);
    for (Index row = 0; target.hasLabels() && row < target.size(); ++row)
        split.heldOut.truth.push_back(classes.of(target.classOf(row)));
    split.classNames = classes.names();
    return split;
}

Strings classMismatches(const Dataset &source, const Dataset &target)
{
    Strings notes;
    if (!source.hasLabels() || !target.hasLabels())
        return notes;
    if (const Strings missing = classesMissingFrom(target, source); !missing.empty())
        notes.push_back(fmt::format("classes only in {}: {}", source.name, abridged(missing)));
    if (const Strings missing = classesMissingFrom(source, target); !missing.empty()) {
        notes.push_back(fmt::format("classes only in {}, which the source cannot teach: {}",
                                    target.name, abridged(missing)));
    }
    return notes;
}

} // namespace shiftlab
