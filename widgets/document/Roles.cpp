#include "widgets/document/Roles.h"

#include "core/experiment/Retrieval.h"
#include "core/experiment/Transfer.h"

namespace shiftlab {

Task withRolesFilled(Task task, const ExperimentKind &kind,
                     const std::vector<DatasetRecord> &datasets)
{
    for (const Role &each : kind.roles) {
        std::string *role = &(task.*each.member);
        if (std::ranges::contains(datasets, *role, &DatasetRecord::name))
            continue;
        if (kind.id == retrievalKindId && each.member == &Task::target) {
            *role = task.source; // The database holds its own queries until others are chosen.
            continue;
        }
        const auto idle = std::ranges::find_if(
            datasets, [&](const DatasetRecord &record) { return !task.uses(record.name); });
        *role = idle == datasets.end() ? "" : idle->name;
    }
    return task;
}

Task withRoleAssigned(Task task, const ExperimentKind &kind, std::string Task::*role,
                      const std::string &name)
{
    // In retrieval the database may be its own queries, and then they follow it.
    const bool isRetrieval = kind.id == retrievalKindId;
    // In transfer the source may also train the classifier.
    const bool isTransfer = kind.id == transferKindId;
    const bool ownQueries = isRetrieval && task.target == task.source;
    for (const Role &other : kind.roles) {
        const bool mayShare =
            isRetrieval ? role != &Task::source || other.member == &Task::target
                        : isTransfer && role != &Task::target && other.member != &Task::target;
        if (task.*other.member == name && other.member != role && !mayShare)
            task.*other.member = task.*role;
    }
    if (ownQueries && role == &Task::source)
        task.target = name;
    task.*role = name;
    return task;
}

Plan planOfKind(const ExperimentKind &kind, const Plan &plan,
                const std::vector<DatasetRecord> &datasets)
{
    Task roles =
        withRolesFilled({plan.tasks.empty() ? "" : plan.tasks.front().source}, kind, datasets);
    Conditions conditions{plan.conditions.preprocessing};
    if (kind.id == transferKindId) {
        conditions = {}; // Each network scales its own input.
        if (roles.target.empty() && !roles.auxiliary.empty())
            roles.target = std::exchange(roles.auxiliary, roles.source); // Two datasets must do.
    }
    return {{roles}, kind.startingMethods, conditions, plan.trials, plan.seed, kind.id};
}

} // namespace shiftlab
