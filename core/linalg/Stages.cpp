#include "core/linalg/Stages.h"

#include "core/linalg/Statistics.h"

namespace shiftlab {

void applyStage(const Stage &stage, Matrix &rows)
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

bool isWhole(const Transform &transform)
{
    return std::ranges::none_of(transform.stages, [](const Stage &stage) {
        return std::ranges::contains(stage.arrays, nullptr);
    });
}

bool mapsWidths(const Transform &transform, Index from, Index to)
{
    if (!isWhole(transform))
        return false;
    std::optional<Index> width = from;
    for (const Stage &stage : transform.stages)
        width = width ? widthAfter(stage, *width) : std::nullopt;
    return width == to;
}

} // namespace shiftlab
