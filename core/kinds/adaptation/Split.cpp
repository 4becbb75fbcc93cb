#include "core/kinds/adaptation/Split.h"

#include "core/data/NameIndex.h"
#include "core/data/SplitFile.h"

#include <ranges>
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

/// Renumbers classes consecutively, as they are first asked for.
class ClassNumbers
{
public:
    int of(int label)
    {
        if (label == noLabel)
            return noLabel;
        return m_numbers.try_emplace(label, count()).first->second;
    }

    int count() const { return int(m_numbers.size()); }

    /// `byLabel` has the names under the old numbers.
    Strings names(const Strings &byLabel) const
    {
        Strings renumbered(m_numbers.size());
        for (const auto &[label, number] : m_numbers)
            renumbered[number] = byLabel[label];
        return renumbered;
    }

private:
    std::unordered_map<int, int> m_numbers;
};

/// Keeps up to `perClass` random labels of each class. `order` is that of the prepared domain.
Labels drawLabels(const Labels &labels, const Indices &order, Index perClass, Random &random)
{
    Labels drawn(labels.size(), noLabel);
    Indices taken(std::ranges::max(labels) + 1);
    for (const Index row : random.permutation(std::ssize(labels))) {
        const int label = labels[order[row]];
        if (label != noLabel && taken[label]++ < perClass)
            drawn[order[row]] = label;
    }
    return drawn;
}

Labels listedLabels(const Labels &labels, const Indices &listed)
{
    Labels kept(labels.size(), noLabel);
    for (const Index row : listed)
        kept[row] = labels[row];
    return kept;
}

/// The rows of the prepared domain that have one of these labels.
LabelledRows reveal(const Labels &labels, const Indices &order, ClassNumbers &classes)
{
    LabelledRows revealed;
    for (const auto [row, datasetRow] : std::views::enumerate(order)) {
        if (labels[datasetRow] != noLabel) {
            revealed.rows.push_back(row);
            revealed.labels.push_back(classes.of(labels[datasetRow]));
        }
    }
    return revealed;
}

/// Puts the user's labels among `labels`; `classNames` gains the classes that are new.
void addGivenLabels(const GivenLabels &given, Labels &labels, Strings &classNames)
{
    std::map<std::string_view, int> labelOfName;
    for (const auto &[row, name] : given) {
        const auto [entry, isNew] = labelOfName.try_emplace(name);
        if (isNew) {
            entry->second = int(NameIndex(classNames).find(name).value_or(std::ssize(classNames)));
            if (entry->second == std::ssize(classNames))
                classNames.push_back(name);
        }
        labels[row] = entry->second;
    }
}

std::optional<PublishedSplit> publishedSplit(const AdaptationTask &task,
                                             const AdaptationSettings &settings, int trial,
                                             const Workspace &workspace)
{
    if (settings.splits.empty() || settings.protocol == Protocol::Full)
        return std::nullopt;
    if (task.sources.size() != 1)
        throw InputError("published splits are for a single source");
    const std::string &source = task.sources.front();
    const auto splits =
        workspace.memo().get(joined(Strings{settings.splits, source, task.target}, "\n"), [&] {
            return readPublishedSplits(settings.splits, workspace.dataset(source),
                                       workspace.dataset(task.target));
        });
    if (trial >= std::ssize(*splits))
        throw InputError("{}: it has splits for {} only", settings.splits,
                         counted(std::ssize(*splits), "trial"));
    return (*splits)[trial];
}

} // namespace

PreparedTask prepareTask(const AdaptationTask &task, const Preparation &preparation,
                         const Workspace &workspace)
{
    PreparedTask prepared{workspace.pool(task.sources), workspace.pool({task.target})};
    const Datasets both{prepared.source.get(), prepared.target.get()};
    if (task.sources.size() > 1)
        prepared.notes = prepared.source->notes;

    if (!matchColumns(both).problem.empty()) {
        const auto alone = [&](const Strings &names, const Dataset *dataset, FirstDataset role) {
            return workspace.prepared(
                names, workspace.encoding({dataset}, ColumnOrder::ByName, preparation, role), 0,
                preparation);
        };
        prepared.preparedSource = alone(task.sources, both[0], FirstDataset::Teaches);
        prepared.preparedTarget = alone({task.target}, both[1], FirstDataset::IsATarget);
        return prepared;
    }
    const Encoding encoding = workspace.encoding(both, ColumnOrder::ByName, preparation);
    prepared.preparedSource = workspace.prepared(task.sources, encoding, 0, preparation);
    prepared.preparedTarget = workspace.prepared({task.target}, encoding, 1, preparation);
    prepared.notes.append_range(encoding.notes);
    if (preparation.preprocessing == Preprocessing::Automatic
        && !encoding.commonScale.stages.empty())
        prepared.notes.emplace_back(
            "the columns are in different units, so they were put on one scale");
    return prepared;
}

Split splitTask(const Request<Adaptation> &request, const Workspace &workspace)
{
    Split split{prepareTask(request.task, request.preparation, workspace)};
    const auto &[source, target, preparedSource, preparedTarget, notes] = split.domains;
    const Protocol protocol = request.settings.protocol;
    const auto published = publishedSplit(request.task, request.settings, request.trial, workspace);
    Random random(request.seed, 2 * std::uint64_t(request.trial));

    const Labels sourceLabels = published
                                    ? listedLabels(source->labels, published->source)
                                    : drawLabels(source->labels, preparedSource->order,
                                                 sourceLabelsPerClass(*source, protocol), random);
    Strings classNames = source->classNames;
    Labels targetLabels(target->size(), noLabel);
    addGivenLabels(request.task.given, targetLabels, classNames);
    const Labels truth = labelsAmong(*target, classNames);
    if (protocol == Protocol::Semi) {
        const Labels shots = published
                                 ? listedLabels(truth, published->target)
                                 : drawLabels(truth, preparedTarget->order, shotsPerClass, random);
        for (auto [label, shot] : std::views::zip(targetLabels, shots))
            label = label == noLabel ? shot : label;
    }

    ClassNumbers classes;
    split.view = {preparedSource->domain,
                  preparedTarget->domain,
                  reveal(sourceLabels, preparedSource->order, classes),
                  reveal(targetLabels, preparedTarget->order, classes),
                  classes.count(),
                  request.settings.openSet};
    if (split.view.labelled.size() == 0)
        throw InputError("the split labels no row of {}", source->name);
    for (const Index row : split.view.shots.rows)
        split.heldOut.shots.push_back(preparedTarget->order[row]);
    // Labels that no method could have learnt are no ground for a score of 0.
    if (shareAClass(*source, *target) || split.view.shots.size() > 0) {
        for (const int label : truth)
            split.heldOut.truth.push_back(classes.of(label));
    }
    split.classNames = classes.names(classNames);
    return split;
}

void checkPublishedSplits(const AdaptationTask &task, const AdaptationSettings &settings,
                          int trials, const Workspace &workspace)
{
    publishedSplit(task, settings, trials - 1, workspace);
}

} // namespace shiftlab
