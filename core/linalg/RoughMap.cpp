#include "core/linalg/RoughMap.h"

#include "core/base/Threads.h"
#include "core/linalg/RowKernels.h"
#include "core/linalg/Stages.h"

#include <ranges>

namespace shiftlab {
namespace {

/// A matrix in single precision, as `scale` times values from -1 to 1, so that none overflows.
struct Rounded
{
    explicit Rounded(const Matrix &exact)
        : scale(std::max(largestMagnitude(exact), 1e-300)), values(narrowed(exact, scale))
    {
    }

    double scale;
    FloatMatrix values;
};

void applyProduct(const Stage &stage, const Rounded &basis, Matrix &block)
{
    const Rounded rows(block);
    FloatMatrix product = rows.values * basis.values;
    if (stage.kind == StageKind::Project) {
        block = widened(product, rows.scale * basis.scale);
        return;
    }
    const Rounded factors(*stage.arrays[1]);
    product.array().rowwise() *= factors.values.row(0).array();
    const FloatMatrix change = product * basis.values.transpose();
    block += widened(change, rows.scale * factors.scale * basis.scale * basis.scale);
}

void applySoftmax(Matrix &block)
{
    FloatMatrix weights(block.rows(), block.cols());
    for (Index row = 0; row < block.rows(); ++row)
        setRoughExponentials(block.row(row), weights.row(row));
    block = widened(weights);
    for (auto row : block.rowwise())
        row *= 1 / row.sum();
}

} // namespace

Matrix roughly(const Transform &transform, const MatrixView &rows, const Indices &chosen,
               const std::stop_token &stop)
{
    const Index width = transform.outputWidth(rows.cols());
    if (std::ssize(chosen) * std::max(rows.cols(), width) < leastRoughSize)
        return transform(rows, chosen, stop);
    std::vector<std::optional<Rounded>> bases;
    for (const Stage &stage : transform.stages) {
        const bool isProduct = stage.kind == StageKind::Project || stage.kind == StageKind::LowRank;
        bases.push_back(isProduct ? std::optional(Rounded(*stage.arrays[0])) : std::nullopt);
    }
    Matrix result(std::ssize(chosen), width);
    const auto mapBlock = [&](Index first, Index size) {
        Matrix block(size, rows.cols());
        for (Index i = 0; i < size; ++i)
            block.row(i) = rows.row(chosen[first + i]);
        for (const auto &[stage, basis] : std::views::zip(transform.stages, bases)) {
            if (basis)
                applyProduct(stage, *basis, block);
            else if (stage.kind == StageKind::Softmax)
                applySoftmax(block);
            else
                applyStage(stage, block);
        }
        result.middleRows(first, size) = block;
    };
    forEachBlock(result.rows(), std::clamp<Index>(width / 3, 128, 512), mapBlock, stop);
    return result;
}

Matrix roughly(const Transform &transform, const MatrixView &rows, const std::stop_token &stop)
{
    const auto every = std::views::iota(Index(0), rows.rows());
    return roughly(transform, rows, std::ranges::to<Indices>(every), stop);
}

} // namespace shiftlab
