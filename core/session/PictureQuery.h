#pragma once

#include "core/base/RunContext.h"
#include "core/session/Session.h"

// A single picture as the query of a retrieval run.
namespace shiftlab {

/// What made the features of the run's queries. Empty if Shiftlab did not.
std::string backboneOfQueries(const Session &session, const RunResult &run);

/// 1 x d. Throws an InputError that says why, if there is no backbone or no readable picture.
Matrix pictureFeatures(const Path &file, const std::string &backbone, RunContext &context);

} // namespace shiftlab
