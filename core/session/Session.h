#pragma once

#include "core/analysis/Labelling.h"
#include "core/data/Dataset.h"
#include "core/report/PredictionTable.h"
#include "core/run/Plan.h"

namespace shiftlab {

/// What a session remembers of a dataset: enough to find it again and to notice a change.
struct DatasetRecord
{
    std::string name; ///< Unique in its session; runs refer to it.
    DatasetOrigin origin;
    std::uint64_t contentHash = 0;
    Index size = 0;
    Index width = 0;
    SharedDataset packed;       ///< The dataset itself, in a session that was saved with its data.
    std::uint64_t rowsHash = 0; ///< Of the names and the query marks; 0 if it is not known.
    std::shared_ptr<const RowIds> rows; ///< For exports. Null if they are not known.

    bool describes(const Dataset &dataset) const;
};

DatasetRecord recordOf(const Dataset &dataset);

/// The dataset's name or, if that is taken, one that tells it apart by its folder or a number.
std::string unusedName(const Dataset &dataset, const std::vector<DatasetRecord> &taken);

/// What one view keeps between sittings: its controls, and coordinates that took time to compute.
struct ViewState
{
    Parameters settings;
    std::map<std::string, std::vector<double>>
        cameras; ///< Yaw, pitch, zoom, and the pan's x and y.
    /// Serialised values, under keyFor() all that each depends on.
    std::map<std::string, std::shared_ptr<const std::string>> computed;

    static std::string keyFor(std::string_view inputs);
};

/// The bytes of a folder's files by name, or those of one file under the empty name.
using PackedFiles = std::map<std::string, std::string, std::less<>>;

/// Samples that the user picked: ascending rows, by dataset name.
using SampleSelection = std::map<std::string, Indices>;

/// A plain value, cheap to copy: the large parts are shared and immutable.
struct Session
{
    std::vector<DatasetRecord> datasets;
    std::vector<SharedRun> runs;
    Plan plan; ///< The experiment being set up.
    std::map<std::string, ViewState, std::less<>> views;
    std::string notes;

    /// The side files of a session that was saved with its data, by the path that runs use.
    std::map<std::string, std::shared_ptr<const PackedFiles>, std::less<>> sideFiles;
    SampleSelection selection;
    std::vector<int> chosenRuns;             ///< Those picked in the results table.
    std::map<std::string, Labelling> labels; ///< The user's own, by dataset.
    std::vector<Plan> idlePlans;   ///< How the other kinds of experiment were last set up.
    std::optional<Task> shownTask; ///< The one that the user picked in a view.

    /// The plan, and then the idle ones.
    std::vector<Plan *> plans();

    const Labelling &labelling(const std::string &dataset) const;
    /// Whether runs or labels would be lost with the dataset.
    bool hasWorkOn(const std::string &dataset) const;
    Strings datasetNames() const;
    /// Null if there is none.
    const DatasetRecord *findDataset(std::string_view name) const;
    /// The key of the spec's Space.
    std::string spaceKey(const RunSpec &spec) const;
    /// A finished classifier's predictions, with the rows and names of its target's file.
    std::string predictionsCsv(const RunResult &run, Probabilities probabilities) const;

    int firstFreeRunId() const { return runs.empty() ? 1 : runs.back()->id + 1; }

    Index runCountOn(std::string_view dataset) const;

    /// Null if there is none.
    SharedRun findRun(int id) const;

    /// Throws an InputError if there is none.
    SharedRun requireRun(int id) const;

    /// In order of id. It takes the place of a run with the same id, and that run's name.
    void putRun(SharedRun run);

    /// An empty name leaves the run with its method's.
    void renameRun(int id, std::string_view name);
    void removeRuns(const std::vector<int> &ids);
};

} // namespace shiftlab
