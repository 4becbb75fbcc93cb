#pragma once

#include "core/base/RunContext.h"
#include "core/session/Session.h"

namespace shiftlab {

/// What an experiment file holds; docs/studies.md describes it.
struct Study
{
    std::string title;
    std::string benchmark; ///< An id in the catalogue, whose datasets come first.
    std::vector<DatasetOrigin> datasets;
    Plan plan; ///< With no tasks, every ordered pair.
    bool leavesOneOut =
        false; ///< With no tasks, each dataset is instead the target of all the others.

    /// Downloads the benchmark if need be.
    std::vector<DatasetOrigin> origins(RunContext &context) const;

    /// With its tasks, once the datasets have their names.
    Plan planFor(const Strings &datasetNames) const;
};

/// Reads a TOML file, or the preset of that name. Every mistake is an InputError with its line.
Study readStudy(const Path &file);

/// The standard benchmarks, by name.
std::map<std::string, Study> studyPresets();

/// The experiment file for a session's datasets and plan, to be kept in `folder`.
std::string studyText(const Session &session, const Path &folder);

} // namespace shiftlab
