#pragma once

#include "core/adapt/TrainingView.h"
#include "core/adapt/baseline/Blending.h"
#include "core/adapt/baseline/ColumnScale.h"

namespace shiftlab {

/// Steps whose cost grows with the square of the rows see about this many of each domain.
inline constexpr Index sampleSize = 3000;

/// What the labelled source teaches by itself. `baseline` is this, and `auto` starts from it.
struct SourceModel
{
    int classCount = 0; ///< Not counting classes that only the target's shots have.
    RowVector shares;   ///< Of the classes.
    ColumnScale scale;
    Transform embed; ///< The scale, and then outlierLimit(). All that follows is in its space.
    Blend blend;

    LabelledRows sample; ///< The first rows, and later ones of rare classes.
    Matrix sampleRows;

    // classes x d.
    Matrix classMeans;
    Matrix classMeanSquares;

    Matrix probabilities(const MatrixView &embedded, const std::stop_token &stop) const
    {
        return blend.head.probabilities(embedded, classCount, stop);
    }

    /// A linear model of the sample and of some embedded target rows, which count ten times each.
    LinearHead linearWith(const Matrix &targetRows, const Labels &targetLabels,
                          const std::stop_token &stop) const;
};

/// It is kept in the source's memo, so methods and tasks share it.
std::shared_ptr<const SourceModel> sourceModelOf(const Domain &source, const LabelledRows &labelled,
                                                 const std::stop_token &stop);

/// For memos about these labels.
std::uint64_t hashOf(const LabelledRows &labelled);

/// The first `most`, and later ones of each class that has fewer than ten by then.
LabelledRows firstRows(const LabelledRows &labelled, Index most);

} // namespace shiftlab
