#include "core/linalg/Transform.h"

#include "core/base/Threads.h"
#include "core/linalg/Statistics.h"

#include <optional>

namespace shiftlab {
namespace {

constexpr Index blockRows = 256;

void apply(const Stage &stage, Matrix &rows)
{
    const auto array = [&](std::size_t i) -> const Matrix & { return *stage.arrays[i]; };
    switch (stage.kind) {
    case StageKind::UnitLength:
        normaliseRows(rows);
        break;
    case StageKind::UnitSum:
        for (auto row : rows.rowwise()) {
            const double sum = row.lpNorm<1>();
            row /= sum > 0 ? sum : 1;
        }
        break;
    case StageKind::SquareRoot:
        rows = rows.array().sign() * rows.array().abs().sqrt();
        break;
    case StageKind::Rectify:
        rows = rows.cwiseMax(0);
        break;
    case StageKind::Softmax:
        for (auto row : rows.rowwise()) {
            row = (row.array() - row.maxCoeff()).max(-200).exp(); // Denormal numbers are slow.
            row /= row.sum();
        }
        break;
    case StageKind::Shift:
        rows.rowwise() += array(0).row(0);
        break;
    case StageKind::Scale:
        rows.array().rowwise() *= array(0).row(0).array();
        break;
    case StageKind::Project:
        rows = rows * array(0);
        break;
    case StageKind::LowRank: {
        Matrix coordinates = rows * array(0);
        coordinates.array().rowwise() *= array(1).row(0).array();
        rows.noalias() += coordinates * array(0).transpose();
        break;
    }
    }
}

std::optional<Index> widthAfter(const Stage &stage, Index width)
{
    const auto &arrays = stage.arrays;
    const auto isRow = [&](std::size_t i, Index size) {
        return arrays.size() > i && arrays[i]->rows() == 1 && arrays[i]->cols() == size;
    };
    const bool hasBasis = !arrays.empty() && arrays[0]->rows() == width;
    switch (stage.kind) {
    case StageKind::UnitLength:
    case StageKind::UnitSum:
    case StageKind::SquareRoot:
    case StageKind::Rectify:
    case StageKind::Softmax:
        return width;
    case StageKind::Shift:
    case StageKind::Scale:
        return isRow(0, width) ? std::optional(width) : std::nullopt;
    case StageKind::Project:
        return hasBasis ? std::optional(arrays[0]->cols()) : std::nullopt;
    case StageKind::LowRank:
        return hasBasis && isRow(1, arrays[0]->cols()) ? std::optional(width) : std::nullopt;
    }
    return std::nullopt;
}

/// Takes each block through all the stages while it is in cache.
Matrix applyInBlocks(const Transform &transform, Index count, Index width, auto blockAt,
                     const std::stop_token &stop)
{
    Matrix result(count, transform.outputWidth(width));
    const auto applyToBlock = [&](Index first, Index size) {
        Matrix block = blockAt(first, size);
        for (const Stage &stage : transform.stages)
            apply(stage, block);
        result.middleRows(first, size) = block;
    };
    forEachBlock(count, blockRows, applyToBlock, stop);
    return result;
}

} // namespace

Transform &Transform::then(StageKind kind, std::vector<SharedMatrix> arrays)
{
    stages.push_back({kind, std::move(arrays)});
    return *this;
}

Transform &Transform::then(const Transform &next)
{
    stages.append_range(next.stages);
    return *this;
}

Transform &Transform::shift(const RowVector &offset)
{
    return then(StageKind::Shift, {share(offset)});
}

Transform &Transform::scale(const RowVector &factors)
{
    return then(StageKind::Scale, {share(factors)});
}

Transform &Transform::project(Matrix basis)
{
    return then(StageKind::Project, {share(std::move(basis))});
}

Matrix Transform::operator()(const MatrixView &rows, const std::stop_token &stop) const
{
    const auto blockAt = [&](Index first, Index size) -> Matrix {
        return rows.middleRows(first, size);
    };
    return applyInBlocks(*this, rows.rows(), rows.cols(), blockAt, stop);
}

Matrix Transform::operator()(const MatrixView &rows, const Indices &chosen,
                             const std::stop_token &stop) const
{
    const auto blockAt = [&](Index first, Index size) {
        Matrix block(size, rows.cols());
        for (Index i = 0; i < size; ++i)
            block.row(i) = rows.row(chosen[first + i]);
        return block;
    };
    return applyInBlocks(*this, std::ssize(chosen), rows.cols(), blockAt, stop);
}

FloatMatrix Transform::inSinglePrecision(const MatrixView &rows, const std::stop_token &stop) const
{
    FloatMatrix result(rows.rows(), outputWidth(rows.cols()));
    const auto applyToBlock = [&](Index first, Index size) {
        result.middleRows(first, size) = (*this)(rows.middleRows(first, size)).cast<float>();
    };
    forEachBlock(rows.rows(), blockRows, applyToBlock, stop);
    return result;
}

Index Transform::outputWidth(Index inputWidth) const
{
    Index width = inputWidth;
    for (const Stage &stage : stages) {
        const std::optional<Index> next = widthAfter(stage, width);
        if (!next)
            throw InputError("the model was not made for rows of {}",
                             counted(inputWidth, "feature"));
        width = *next;
    }
    return width;
}

} // namespace shiftlab
