#pragma once

#include "core/data/Dataset.h"
#include "core/run/Run.h"

// A task's samples as a run sees them.
namespace shiftlab {

/// The datasets' shared columns, encoded and preprocessed, one dataset under another. Throws an
/// InputError if they share too little.
Matrix pooledRows(const std::vector<SharedDataset> &datasets, const Preparation &preparation);

/// The classes of either dataset, in natural order.
Strings classNamesOf(const Dataset &source, const Dataset &target);

/// The run with no adaptation that another is measured against: same task, conditions and split.
RunSpec controlOf(RunSpec spec);

/// Both domains in one space, source above target, each in its file's order.
struct LatentRows
{
    Matrix rows;
    Index sourceSize = 0;

    MatrixView source() const { return rows.topRows(sourceSize); }
    MatrixView target() const { return rows.bottomRows(rows.rows() - sourceSize); }
    /// The source divided at random into two domains, which show how far apart chance puts them.
    LatentRows halvesOfSource() const;
};

/// The space before adaptation, or one run's latent space.
struct Space
{
    std::string key; ///< Tells it from the session's other spaces, in any sitting.
    std::string title;
    RunSpec spec;
    SharedRun run; ///< Null before adaptation, unless the session has that run.
    // A dataset is null while the session cannot find it.
    std::vector<SharedDataset> sources;
    SharedDataset target;

    bool isLoaded() const;
    /// The sources as one dataset. Pooling several takes time. They must be loaded.
    SharedDataset source() const;
    bool isControl() const { return spec == controlOf(spec); }

    /// Throws an InputError that says why, if there are none.
    LatentRows rows(const std::stop_token &stop = {}) const;

    /// Those of one class. A target with no labels is divided by the run's predictions.
    LatentRows rowsOfClass(const std::string &name, const std::stop_token &stop = {}) const;

    /// The run, which is executed now if it is a control that the session lacks. Null if that
    /// cannot be done.
    SharedRun result(const std::stop_token &stop = {}) const;
};

/// The rows of the source nearest to one of `rows`, nearest first, less that row itself.
Indices nearestSources(const LatentRows &rows, Index row, Index count);

} // namespace shiftlab
