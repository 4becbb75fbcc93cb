#pragma once

#include "core/adapt/TrainingView.h"
#include "core/data/Dataset.h"
#include "core/data/Preprocessing.h"
#include "core/experiment/Run.h"

namespace shiftlab {

/// A dataset made ready for methods.
struct PreparedDomain
{
    std::shared_ptr<const Domain> domain;
    Transform preprocessing;

    /// The file's row behind each of the domain's. Files are often sorted by class, which a
    /// method must not be able to use.
    Indices fileRows;
};

/// The datasets of a batch of runs, by name, and whatever those runs can share. Any thread may
/// use it.
class Workspace
{
public:
    explicit Workspace(std::vector<SharedDataset> datasets) : m_datasets(std::move(datasets)) {}

    const Dataset &dataset(std::string_view name) const;
    std::shared_ptr<const PreparedDomain> prepared(std::string_view name,
                                                   Preprocessing preprocessing) const;

    /// Keeps a finished run for those that build on it. The first with each id stays.
    void lend(const SharedRun &run) const;

    /// Null unless it has been lent.
    SharedRun lentRun(int id) const;

private:
    std::vector<SharedDataset> m_datasets;
    Memo m_memo;
};

} // namespace shiftlab
