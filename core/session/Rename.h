#pragma once

#include "core/data/ClassNames.h"
#include "core/session/Session.h"

namespace shiftlab {

/// A session and its loaded datasets, after a change of names.
struct Renamed
{
    Session session;
    std::vector<SharedDataset> datasets;
    /// The runs that learnt from, or were scored on, classes that are merged or matched otherwise
    /// now. They are pending again.
    std::vector<int> outdatedRuns;
};

/// Its runs, labels and roles follow it. Throws an InputError if the name is empty or taken.
Renamed withDatasetRenamed(Session session, std::vector<SharedDataset> loaded,
                           const std::string &from, std::string_view to);

/// Renames classes in every dataset, or in `only` that one, and in the user's labels for them.
/// Runs whose classes merely have other names keep their results. Every dataset must be loaded.
/// Throws an InputError if a class does not exist, or a run could not be brought up to date.
Renamed withClassesRenamed(Session session, std::vector<SharedDataset> loaded,
                           const ClassNames &names, const std::string &only = {});

} // namespace shiftlab
