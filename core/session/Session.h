#pragma once

#include "core/data/Dataset.h"
#include "core/experiment/Plan.h"

namespace shiftlab {

/// What a session remembers of a dataset: enough to find it again and to notice a change.
struct DatasetRecord
{
    std::string name; ///< Unique in its session; runs refer to it.
    DatasetOrigin origin;
    std::uint64_t contentHash = 0;
    Index size = 0;
    Index width = 0;
};

DatasetRecord recordOf(const Dataset &dataset);

/// The dataset's name or, if that is taken, one that tells it apart by its folder or a number.
std::string unusedName(const Dataset &dataset, const std::vector<DatasetRecord> &taken);

/// What one view keeps between sittings: its controls, and coordinates that took time to compute.
struct ViewState
{
    Parameters settings;
    std::map<std::string, SharedMatrix, std::less<>> arrays;
};

/// A plain value, cheap to copy: the large parts are shared and immutable.
struct Session
{
    std::vector<DatasetRecord> datasets;
    std::vector<SharedRun> runs;
    Plan plan; ///< The experiment being set up.
    std::map<std::string, ViewState, std::less<>> views;
    std::string notes;

    /// Null if there is none.
    SharedRun findRun(int id) const;

    /// In order of id; it takes the place of a run with the same id.
    void putRun(SharedRun run);
};

} // namespace shiftlab
