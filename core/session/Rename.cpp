#include "core/session/Rename.h"

#include "core/data/NameIndex.h"
#include "core/run/Registry.h"
#include "core/session/PendingRuns.h"

#include <boost/pfr/core.hpp>

#include <ranges>
#include <set>

namespace shiftlab {

namespace {

/// In every kind's task, the members that are text hold the names of datasets.
void renameIn(Task &task, const std::string &from, const std::string &to)
{
    const auto rename = [&]<typename Member>(Member &member) {
        if constexpr (std::same_as<Member, std::string>)
            member = member == from ? to : member;
        else if constexpr (std::same_as<Member, Strings>)
            std::ranges::replace(member, from, to);
    };
    std::visit([&](auto &own) { boost::pfr::for_each_field(own, rename); }, task);
}

template <typename Map>
void renameKey(Map &map, const std::string &from, const std::string &to)
{
    if (auto node = map.extract(from)) {
        node.key() = to;
        map.insert(std::move(node));
    }
}

/// Puts a changed copy in the place of a loaded or packed dataset.
void changeDataset(Renamed &renamed, DatasetRecord &record,
                   const std::function<void(Dataset &)> &change)
{
    const auto loaded = std::ranges::find(renamed.datasets, record.name, &Dataset::name);
    const SharedDataset before = loaded != renamed.datasets.end() ? *loaded : record.packed;
    if (!before)
        return;
    const auto after = std::make_shared<Dataset>(*before);
    change(*after);
    record.origin.options = after->origin.options;
    record.contentHash ^= before->contentHash ^ after->contentHash;
    if (record.packed) {
        const auto packed =
            record.packed == before ? after : std::make_shared<Dataset>(*record.packed);
        if (packed != after)
            change(*packed);
        record.packed = packed;
    }
    if (loaded != renamed.datasets.end())
        *loaded = after;
}

/// What a change of names does to the classes that one run knows.
struct ClassFates
{
    ClassNames byKey; ///< The new name of each nameKey().
    bool changed = false;
    bool keptApart = true; ///< Classes that were one still are, and no others.

    void add(const std::string &before, const std::string &after)
    {
        changed |= before != after;
        keptApart &=
            nameKey(byKey.try_emplace(nameKey(before), after).first->second) == nameKey(after);
        keptApart &=
            oldKeys.try_emplace(nameKey(after), nameKey(before)).first->second == nameKey(before);
    }
    void apply(Strings &names) const
    {
        for (std::string &name : names)
            name = byKey.contains(nameKey(name)) ? byKey.at(nameKey(name)) : name;
    }

    std::map<std::string, std::string> oldKeys;
};

class ClassRenaming
{
public:
    ClassRenaming(const std::vector<SharedDataset> &before, const ClassNames &names,
                  const std::string &only)
        : m_before(before), m_names(names), m_only(only)
    {
    }

    std::string nameIn(const std::string &dataset, const std::string &name) const
    {
        return m_only.empty() || m_only == dataset ? newNameOf(name, m_names) : name;
    }

    /// Says whether the run is outdated.
    bool update(SharedRun &run) const
    {
        RunResult changed = *run;
        const ClassFates fates = fatesIn(changed.spec.task);
        if (!fates.changed)
            return false;
        const bool isOutdated = !fates.keptApart && run->status != RunStatus::Failed;
        if (run->spec.is<Transfer>() && run->status != RunStatus::Failed)
            throw InputError("run {} learnt a hierarchy of these classes; delete it first",
                             run->id);
        if (isOutdated && !findMethod(run->spec.method.id))
            throw InputError("run {} was made elsewhere with the present classes, and cannot be "
                             "run again; delete it first",
                             run->id);
        if (isOutdated) {
            run = pendingRun(run->id, changed.spec, run->name);
            return true;
        }
        if (const Classified *outcome = run->outcomeAs<Classified>()) {
            Classified named = *outcome;
            fates.apply(named.classNames);
            if (named.model)
                fates.apply(named.model->classNames);
            changed.outcome = std::make_shared<const Outcome>(std::move(named));
        }
        run = std::make_shared<const RunResult>(std::move(changed));
        return false;
    }

private:
    /// It also renames the labels that the task was given.
    ClassFates fatesIn(Task &task) const
    {
        ClassFates fates;
        for (const SharedDataset &dataset : m_before) {
            if (!task.uses(dataset->name))
                continue;
            for (const std::string &name : dataset->classNames)
                fates.add(name, nameIn(dataset->name, name));
        }
        if (auto *adaptation = std::get_if<AdaptationTask>(&task)) {
            for (std::string &name : adaptation->given | std::views::values) {
                const std::string before = std::exchange(name, nameIn(adaptation->target, name));
                fates.add(before, name);
            }
        }
        return fates;
    }

    const std::vector<SharedDataset> &m_before;
    const ClassNames &m_names;
    const std::string &m_only;
};

void requireClasses(const Session &session, const std::vector<SharedDataset> &loaded,
                    const ClassNames &names, const std::string &only)
{
    if (!only.empty() && !session.findDataset(only))
        throw InputError("there is no dataset {}", only);
    std::set<std::string> known;
    for (const DatasetRecord &record : session.datasets) {
        const auto dataset = std::ranges::find(loaded, record.name, &Dataset::name);
        if (dataset == loaded.end())
            throw InputError("the dataset {} is not loaded", record.name);
        if (only.empty() || only == record.name) {
            known.insert_range((*dataset)->classNames);
            known.insert_range(session.labelling(record.name).labels | std::views::values);
        }
    }
    for (const auto &[before, after] : names) {
        if (!known.contains(before))
            throw InputError("there is no class '{}'; there are {}", before,
                             abridged({known.begin(), known.end()}));
        if (after.empty() || after != trimmed(after))
            throw InputError("the class '{}' needs a name, with no spaces around it", before);
    }
}

} // namespace

Renamed withDatasetRenamed(Session session, std::vector<SharedDataset> loaded,
                           const std::string &from, std::string_view to)
{
    const std::string name(trimmed(to));
    if (!session.findDataset(from))
        throw InputError("there is no dataset {}; there are {}", from,
                         abridged(session.datasetNames()));
    if (name.empty())
        throw InputError("a dataset needs a name");
    if (name != from && session.findDataset(name))
        throw InputError("another dataset is called {} already", name);

    for (SharedRun &run : session.runs) {
        if (run->spec.task.uses(from)) {
            const auto changed = std::make_shared<RunResult>(*run);
            renameIn(changed->spec.task, from, name);
            run = changed;
        }
    }
    for (Plan *plan : session.plans()) {
        for (Task &task : plan->tasks)
            renameIn(task, from, name);
    }
    if (session.shownTask)
        renameIn(*session.shownTask, from, name);
    renameKey(session.labels, from, name);
    renameKey(session.selection, from, name);

    Renamed renamed{std::move(session), std::move(loaded)};
    DatasetRecord &record =
        *std::ranges::find(renamed.session.datasets, from, &DatasetRecord::name);
    changeDataset(renamed, record, [&](Dataset &dataset) { dataset.name = name; });
    record.name = name;
    return renamed;
}

Renamed withClassesRenamed(Session session, std::vector<SharedDataset> loaded,
                           const ClassNames &names, const std::string &only)
{
    requireClasses(session, loaded, names, only);
    Renamed renamed{std::move(session), loaded};
    const ClassRenaming renaming(loaded, names, only);
    for (SharedRun &run : renamed.session.runs) {
        if (renaming.update(run))
            renamed.outdatedRuns.push_back(run->id);
    }
    for (auto &[dataset, labelling] : renamed.session.labels) {
        for (std::string &name : labelling.labels | std::views::values)
            name = renaming.nameIn(dataset, name);
    }
    for (DatasetRecord &record : renamed.session.datasets) {
        const auto changes = [&](const std::string &name) {
            return renaming.nameIn(record.name, name) != name;
        };
        if (std::ranges::any_of(
                (*std::ranges::find(loaded, record.name, &Dataset::name))->classNames, changes))
            changeDataset(renamed, record,
                          [&](Dataset &dataset) { renameClasses(dataset, names); });
    }
    return renamed;
}

} // namespace shiftlab
