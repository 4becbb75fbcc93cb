#pragma once

#include "core/base/RunContext.h"
#include "core/data/SharedRows.h"

namespace shiftlab {

struct DatasetCheck
{
    std::string name;
    Indices constantColumns;
    Strings constantTitles; ///< Their names or numbers.
    Index zeroRows = 0;
    Index repeatedRows = 0; ///< Equal to an earlier row.
    Index missingValues = 0;
    Index fullRank = 0;        ///< The rank that the shape allows, after centring.
    std::optional<Index> rank; ///< Of the standardised numbers; absent past widestForRank.
};

struct PairCheck
{
    std::string first;
    std::string second;
    bool sameWidth = true;
    bool bothNamed = false; ///< Whether their columns can be compared by name.
    Strings columnsOnlyInFirst;
    Strings columnsOnlyInSecond;
    bool bothLabelled = false;
    Strings classesOnlyInFirst;
    Strings classesOnlyInSecond;
    std::vector<RowPair> sharedRows; ///< Counted among the rows of their files.
};

/// What could spoil an experiment on these datasets.
struct DataCheck
{
    std::vector<DatasetCheck> datasets;
    std::vector<PairCheck> pairs;
};

/// The rank is left out where both the rows and the columns are more than this.
inline constexpr Index widestForRank = 2048;

DataCheck checkData(const std::vector<SharedDataset> &datasets, RunContext &context);

/// Which rows show a finding.
enum class Evidence { None, Gaps, ZeroRows, RepeatedRows, LoneClasses, SharedRows };

/// One result of a check, in words.
struct Finding
{
    std::string subject; ///< A dataset, or two.
    std::string check;
    std::string result;
    bool needsAttention = false;
    Evidence evidence = Evidence::None;
    std::string dataset; ///< Whose rows they are.
    std::string other;   ///< The one that it is compared with, if any.
};

std::vector<Finding> findingsOf(const DataCheck &check);

/// The classes whose names the other lacks. Empty unless both have labels.
Strings classesOnlyIn(const Dataset &dataset, const Dataset &other);

} // namespace shiftlab
