#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// The task with the labels that the session has for its target.
Task withLabels(Task task, const Session &session);
Plan withLabels(Plan plan, const Session &session);

/// The runs that would bring each method that has run on this task up to the session's labels.
/// Those that the session has finished already are left out.
std::vector<RunSpec> refitsOf(const Task &task, const Session &session);

/// The run with that id or, for 0, the one that the user most likely means: the latest `auto` on
/// the latest adaptation task, or else its latest run. Throws an InputError if it is no finished
/// adaptation run.
SharedRun adaptationRunOf(const Session &session, int id = 0);

} // namespace shiftlab
