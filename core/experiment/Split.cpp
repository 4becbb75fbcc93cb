#include "core/experiment/Split.h"

#include "core/data/DataCheck.h"
#include "core/data/SplitFile.h"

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
Indices drawRows(const Dataset &dataset, const Indices &fileRows, Index perClass, Random &random)
{
    Indices rows;
    Indices taken(dataset.classCount());
    for (const Index row : random.permutation(dataset.size())) {
        const int label = dataset.labels[fileRows[row]];
        if (label != noLabel && taken[label]++ < perClass)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    return rows;
}

/// Those of the file's rows `listed` that have a label, as rows of the prepared domain.
Indices listedRows(const Dataset &dataset, const Indices &fileRows, const Indices &listed)
{
    const std::set<Index> wanted(listed.begin(), listed.end());
    Indices rows;
    for (Index row = 0; row < dataset.size(); ++row) {
        if (wanted.contains(fileRows[row]) && !dataset.classOf(fileRows[row]).empty())
            rows.push_back(row);
    }
    return rows;
}

LabelledRows reveal(const Dataset &dataset, const Indices &fileRows, Indices rows,
                    ClassNumbers &classes)
{
    LabelledRows revealed{.rows = std::move(rows)};
    for (const Index row : revealed.rows)
        revealed.labels.push_back(classes.of(dataset.classOf(fileRows[row])));
    return revealed;
}

std::optional<PublishedSplit> publishedSplit(const Task &task, const Conditions &conditions,
                                             int trial, const Workspace &workspace)
{
    const auto file = conditions.details.find(splitsDetail);
    if (file == conditions.details.end() || conditions.protocol == Protocol::Full)
        return std::nullopt;
    // The trials and methods of a batch share one reading of the file.
    const Memo &memo = workspace.prepared(task.source, conditions.preprocessing)->domain->memo;
    const auto splits =
        memo.get(joined(Strings{file->second, task.source, task.target}, "\n"), [&] {
            return readPublishedSplits(file->second, workspace.dataset(task.source),
                                       workspace.dataset(task.target));
        });
    if (trial >= std::ssize(*splits))
        throw InputError("{}: it has splits for {} only", file->second,
                         counted(std::ssize(*splits), "trial"));
    return (*splits)[trial];
}

bool shareAClass(const Dataset &source, const Dataset &target)
{
    return classesOnlyIn(target, source).size() < target.classNames.size();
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
    const auto published = publishedSplit(spec.task, spec.conditions, spec.trial, workspace);
    const Indices &sourceRows = preparedSource->fileRows;
    const Indices &targetRows = preparedTarget->fileRows;
    const Index perClass = sourceLabelsPerClass(source, spec.conditions.protocol);
    split.view.labelled = reveal(source, sourceRows,
                                 published ? listedRows(source, sourceRows, published->source)
                                           : drawRows(source, sourceRows, perClass, random),
                                 classes);
    if (split.view.labelled.size() == 0)
        throw InputError("the split labels no row of {}", source.name);
    if (spec.conditions.protocol == Protocol::Semi) {
        split.view.shots = reveal(target, targetRows,
                                  published ? listedRows(target, targetRows, published->target)
                                            : drawRows(target, targetRows, shotsPerClass, random),
                                  classes);
    }
    split.view.classCount = classes.count();

    for (const Index row : split.view.shots.rows)
        split.heldOut.shots.push_back(targetRows[row]);
    // Labels that no method could have learnt are no ground for a score of 0.
    const bool scored = shareAClass(source, target) || split.view.shots.size() > 0;
    for (Index row = 0; scored && row < target.size(); ++row)
        split.heldOut.truth.push_back(classes.of(target.classOf(row)));
    split.classNames = classes.names();
    return split;
}

void checkPublishedSplits(const Task &task, const Conditions &conditions, int trials,
                          const Workspace &workspace)
{
    publishedSplit(task, conditions, trials - 1, workspace);
}

Strings classMismatches(const Dataset &source, const Dataset &target)
{
    Strings notes;
    if (!source.hasLabels() || !target.hasLabels())
        return notes;
    if (!shareAClass(source, target)) {
        notes.push_back(
            fmt::format("{} and {} share no class name, so the source's classes cannot be scored",
                        source.name, target.name));
    }
    if (const Strings missing = classesOnlyIn(source, target); !missing.empty())
        notes.push_back(fmt::format("classes only in {}: {}", source.name, abridged(missing)));
    if (const Strings missing = classesOnlyIn(target, source); !missing.empty()) {
        notes.push_back(fmt::format("classes only in {}, which the source cannot teach: {}",
                                    target.name, abridged(missing)));
    }
    return notes;
}

} // namespace shiftlab
