#pragma once

#include "core/experiment/Registry.h"
#include "core/session/Session.h"

// Which dataset plays which part, as the user changes the set-up.
namespace shiftlab {

/// Keeps the roles that are still filled, and fills the others with datasets that have none.
Task withRolesFilled(Task task, const ExperimentKind &kind,
                     const std::vector<DatasetRecord> &datasets);

/// A dataset that holds another role trades places, unless it may have both.
Task withRoleAssigned(Task task, const ExperimentKind &kind, std::string Task::*role,
                      const std::string &name);

/// A new plan of another kind, with what carries over from `plan`.
Plan planOfKind(const ExperimentKind &kind, const Plan &plan,
                const std::vector<DatasetRecord> &datasets);

} // namespace shiftlab
