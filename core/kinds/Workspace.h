#pragma once

#include "core/adapt/TrainingView.h"
#include "core/kinds/Classified.h"
#include "core/kinds/Kind.h"
#include "core/model/Encoding.h"

namespace shiftlab {

/// A dataset made ready for methods.
struct PreparedDomain
{
    std::shared_ptr<const Domain> domain;
    DomainMapping mapping; ///< Does the same to new rows of the dataset's domain.
    /// The dataset's row behind each of the domain's. Files are often sorted by class, which a
    /// method must not be able to use.
    Indices order;
};

using SharedPrepared = std::shared_ptr<const PreparedDomain>;

/// A finished adaptation run that another run builds on.
struct EarlierRun
{
    Strings sources;
    std::string target;
    std::shared_ptr<const Classified> outcome;
};

/// The datasets of a batch of runs, by name, and whatever those runs can share. Any thread may
/// use it.
class Workspace
{
public:
    explicit Workspace(std::vector<SharedDataset> datasets) : m_datasets(std::move(datasets)) {}

    const Dataset &dataset(std::string_view name) const { return *shared(name); }
    /// One dataset, or several as one.
    SharedDataset pool(const Strings &names) const;

    /// Encoders for this workspace's datasets and pools.
    Encoding encoding(const Datasets &datasets, ColumnOrder order, const Preparation &preparation,
                      FirstDataset role = FirstDataset::Teaches) const;

    /// The pool of `names` through one of an encoding's encoders, preprocessed and shuffled.
    SharedPrepared prepared(const Strings &names, const Encoding &encoding, std::size_t encoder,
                            const Preparation &preparation) const;

    /// For anything else that a batch's runs would each compute. A key must spell out all that the
    /// value depends on.
    const Memo &memo() const { return m_memo; }

    /// Keeps a finished run for those that build on it. The first with each id stays.
    void lend(int id, const EarlierRun &run) const;
    /// Null unless it has been lent.
    std::shared_ptr<const EarlierRun> lentRun(int id) const;

private:
    const SharedDataset &shared(std::string_view name) const;

    std::vector<SharedDataset> m_datasets;
    Memo m_memo;
};

} // namespace shiftlab
