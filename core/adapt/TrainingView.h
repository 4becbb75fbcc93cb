#pragma once

#include "core/base/Matrix.h"
#include "core/base/Memo.h"
#include "core/data/images/ImageSet.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {

/// One domain as methods see it: preprocessed and shuffled, with no labels and no names.
struct Domain
{
    SharedMatrix rows;
    std::uint64_t key = 0; ///< A hash of the rows, for memos about a pair of domains.
    Memo memo;             ///< Statistics of the rows, shared by all runs on this domain.

    std::shared_ptr<const ImageSet> images; ///< In the order of the rows, or null.
    std::string backbone; ///< What made the rows from those pictures, if Shiftlab did.

    /// Which of several pooled datasets each row is from; empty for a single dataset.
    Labels parts;

    Index size() const { return rows->rows(); }
    Index width() const { return rows->cols(); }
};

std::shared_ptr<Domain> domainOf(Matrix rows);

/// Some rows of a domain, ascending, with their classes.
struct LabelledRows
{
    Indices rows;
    Labels labels;

    Index size() const { return std::ssize(rows); }
};

/// The rows whose label is not noLabel.
LabelledRows rowsWithLabels(const Labels &labels);

/// All that a method sees. The target's other labels are not here.
struct TrainingView
{
    std::shared_ptr<const Domain> source;
    std::shared_ptr<const Domain> target;
    LabelledRows labelled; ///< The source rows that the protocol labels.
    LabelledRows shots;    ///< The target rows that it or the user labels; often none.
    int classCount = 0;
    bool openSet = false; ///< The user expects target rows of no known class.

    /// 0 is the source, and 1 the target.
    const Domain &domain(std::size_t side) const { return side == 0 ? *source : *target; }

    /// The labels of `labelled`, then of `shots`.
    Labels trainingLabels() const;
};

} // namespace shiftlab
