#include "core/linalg/Transform.h"

#include "core/base/Threads.h"
#include "core/linalg/Stages.h"

#include <ranges>
#include <span>

namespace shiftlab {
namespace {

/// A block has few enough rows to stay in cache, but enough that reading a large projection matrix
/// once for each block costs little.
Index rowsPerBlock(const Transform &transform, Index width)
{
    Index rows = 32768 / std::max<Index>(width, 1);
    for (const Stage &stage : transform.stages) {
        if (stage.kind == StageKind::Project || stage.kind == StageKind::LowRank)
            rows = std::max(rows, 2 * stage.arrays[0]->cols());
    }
    return std::clamp<Index>(rows, 16, 512);
}

/// Takes a block through all the stages while it is in cache.
Matrix applyAll(std::span<const Stage> stages, Matrix block)
{
    for (const Stage &stage : stages)
        applyStage(stage, block);
    return block;
}

/// Like applyAll(), but a projection in the first stage reads the rows without copying them.
Matrix applyToView(std::span<const Stage> stages, const MatrixView &block)
{
    if (!stages.empty() && stages[0].kind == StageKind::Project)
        return applyAll(stages.subspan(1), block * *stages[0].arrays[0]);
    return applyAll(stages, block);
}

template <typename Scalar>
MatrixOf<Scalar> mapInBlocks(const Transform &transform, Index count, Index width, auto mapBlock,
                             const std::stop_token &stop)
{
    MatrixOf<Scalar> result(count, transform.outputWidth(width));
    const auto store = [&](Index first, Index size) {
        result.middleRows(first, size) = mapBlock(first, size).template cast<Scalar>();
    };
    forEachBlock(count, rowsPerBlock(transform, width), store, stop);
    return result;
}

template <typename Scalar>
MatrixOf<Scalar> mapRows(const Transform &transform, const MatrixView &rows,
                         const std::stop_token &stop)
{
    const auto mapBlock = [&](Index first, Index size) {
        return applyToView(transform.stages, rows.middleRows(first, size));
    };
    return mapInBlocks<Scalar>(transform, rows.rows(), rows.cols(), mapBlock, stop);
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

Transform &Transform::projectAbout(const RowVector &origin, Matrix basis, const RowVector &image)
{
    RowVector offset = -origin * basis;
    if (image.size() > 0)
        offset += image;
    return project(std::move(basis)).shift(offset);
}

Matrix Transform::operator()(const MatrixView &rows, const std::stop_token &stop) const
{
    return mapRows<double>(*this, rows, stop);
}

Matrix Transform::operator()(const MatrixView &rows, const Indices &chosen,
                             const std::stop_token &stop) const
{
    if (std::ranges::equal(chosen, std::views::iota(Index(0), rows.rows())))
        return (*this)(rows, stop);
    const auto mapBlock = [&](Index first, Index size) {
        Matrix block(size, rows.cols());
        for (Index i = 0; i < size; ++i)
            block.row(i) = rows.row(chosen[first + i]);
        return applyAll(stages, std::move(block));
    };
    return mapInBlocks<double>(*this, std::ssize(chosen), rows.cols(), mapBlock, stop);
}

FloatMatrix Transform::inSinglePrecision(const MatrixView &rows, const std::stop_token &stop) const
{
    return mapRows<float>(*this, rows, stop);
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
