#pragma once

#include "core/base/Choice.h"
#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// What a stage does to a row x, with its arrays A and B.
enum class StageKind {
    UnitLength, ///< x / |x|
    UnitSum,    ///< x / sum(|x_i|)
    SquareRoot, ///< sign(x_i) sqrt(|x_i|)
    Rectify,    ///< max(x_i, 0)
    Softmax,    ///< exp(x_i) / sum(exp(x_j))
    Shift,      ///< x + A, with A of 1 x d
    Scale,      ///< x_i A_i, with A of 1 x d
    Project,    ///< x A, with A of d x k
    LowRank,    ///< x + ((x A) o B) A', with A of d x k and B of 1 x k
};

constexpr auto choiceNames(StageKind /*unused*/)
{
    return names("unit-length", "unit-sum", "square-root", "rectify", "softmax", "shift", "scale",
                 "project", "low-rank");
}

struct Stage
{
    StageKind kind = StageKind::UnitLength;
    std::vector<SharedMatrix> arrays;
};

/// A map of rows to rows, held as plain data so that any model can be saved. With no stages it is
/// the identity.
struct Transform
{
    std::vector<Stage> stages;

    Transform &then(StageKind kind, std::vector<SharedMatrix> arrays = {});
    Transform &then(const Transform &next);
    Transform &shift(const RowVector &offset);
    Transform &scale(const RowVector &factors);
    Transform &project(Matrix basis);

    /// Appends x -> (x - origin) basis + image. The two shifts become one after the projection,
    /// where the rows are narrowest.
    Transform &projectAbout(const RowVector &origin, Matrix basis, const RowVector &image = {});

    Matrix operator()(const MatrixView &rows, const std::stop_token &stop = {}) const;

    /// Maps the chosen rows only, in that order.
    Matrix operator()(const MatrixView &rows, const Indices &chosen,
                      const std::stop_token &stop = {}) const;

    /// Computes in double precision and rounds block by block, which halves the memory needed.
    FloatMatrix inSinglePrecision(const MatrixView &rows, const std::stop_token &stop = {}) const;

    /// Throws an InputError unless the stages fit each other and rows of this width.
    Index outputWidth(Index inputWidth) const;
};

} // namespace shiftlab
