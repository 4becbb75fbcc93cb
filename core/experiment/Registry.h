#pragma once

#include "core/base/MethodInfo.h"
#include "core/experiment/Run.h"

namespace shiftlab {

class Workspace;

/// A part that a dataset plays in a task.
struct Role
{
    std::string Task::*member;
    std::string letter; ///< On its button.
    std::string name;
};

/// Adaptation, retrieval or transfer. All share the forms, the queue, the tables and the session.
struct ExperimentKind
{
    std::string id;
    std::string name;
    std::vector<Role> roles;
    std::vector<MethodInfo> methods;
    std::vector<MethodChoice> startingMethods; ///< What a new plan compares.

    /// The scores that tables show, with their headings. The first is the one that counts.
    std::vector<std::pair<std::string, std::string>> scores;

    bool hasProtocols = false;
    ParameterSchema details; ///< What the user may set in Conditions::details.

    /// Throws an InputError that says why, if a run cannot work on these datasets. It is quick.
    void (*check)(const RunSpec &, const Workspace &) = nullptr;

    /// Fills in a result whose spec has passed check(), or throws. The context is seeded.
    void (*run)(const Workspace &, RunContext &, RunResult &) = nullptr;
};

/// In the order that lists show them.
const std::vector<ExperimentKind> &allKinds();

/// These two give adaptation for an id that this version does not have.
const ExperimentKind &kindNamed(std::string_view id);
const ExperimentKind &kindOfMethod(std::string_view methodId);

std::vector<SharedRun> runsOfKind(std::vector<SharedRun> runs, const ExperimentKind &kind);

/// Null for an id that this version does not have.
const MethodInfo *findMethod(std::string_view id);

/// Throws an InputError that lists the known ids.
const MethodInfo &methodNamed(std::string_view id);

} // namespace shiftlab
