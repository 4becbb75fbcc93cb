#include "core/retrieve/Encoder.h"

#include "core/base/Memory.h"
#include "core/linalg/Statistics.h"
#include "core/linalg/Triangular.h"

namespace shiftlab {
namespace {

constexpr Index imagesPerTile = 2048;

/// Blocks that stay in cache, and of which each thread gets as many.
Index imagesPerBlock(const Encoder &encoder, Index count)
{
    const Index most = encoder.svm ? 4 : encoder.lastMachine() ? 512 : 256;
    const Index threads = ThreadBudget::current();
    const Index blocks = threads * (count / (threads * most) + 1);
    return count / blocks + 1;
}

/// Everything before the last machine.
Matrix encodeRows(const Encoder &encoder, const Transform &transform, const MatrixView &features,
                  const std::stop_token &stop)
{
    Matrix rows = transform(features);
    if (encoder.triangle) {
        multiplyByLower(rows, *encoder.triangle);
        normaliseRows(rows);
    }
    if (encoder.svm) {
        for (auto row : rows.rowwise())
            row = encoder.svm->weights(row, stop);
        normaliseRows(rows);
    }
    for (std::size_t round = 0; round + 1 < encoder.machines.size(); ++round) {
        const KernelMachine &machine = encoder.machines[round];
        rows = machine.weights(machine.coordinates(rows));
        normaliseRows(rows);
    }
    return rows;
}

Matrix lengthsOf(const KernelMachine &machine, const MatrixView &rows,
                 const MatrixView &coordinates)
{
    const Vector squaredLengths = rows.rowwise().squaredNorm();
    const Vector outsideSpan =
        machine.kernel.diagonal({rows, squaredLengths}) - coordinates.rowwise().squaredNorm();
    const Vector products = machine.weights(coordinates).rowwise().squaredNorm()
                            + outsideSpan.cwiseMax(0) / (machine.lambda * machine.lambda);
    if (!products.allFinite())
        throw NumericalError("the kernel's values overflow; scale the features down");
    Matrix lengths(2, rows.rows());
    lengths.row(0) = squaredLengths;
    lengths.row(1) = (products.array() > 0).select(products.array().rsqrt(), 0);
    return lengths;
}

KernelRows kernelRows(const Codes &codes)
{
    return {*codes.rows, codes.lengths->row(0).transpose()};
}

/// With u(x) = G^-1 b(x), s(x, y) = k(x, y) / lambda^2 + (u(x) - v(x) / lambda^2).v(y) - u(x).m,
/// so the database need not keep b(y).
Matrix kernelSimilarities(const KernelMachine &machine, const Codes &queries, const Codes &database,
                          const std::stop_token &stop)
{
    const double outside = 1 / (machine.lambda * machine.lambda);
    Matrix directions = machine.weights(*queries.coordinates) * *machine.inverse;
    const Vector offsets = directions * machine.mean->row(0).transpose();
    directions -= outside * *queries.coordinates;

    Matrix scores(queries.size(), database.size());
    const auto scoreTile = [&](Index first, Index size) {
        Matrix tile = machine.kernel(kernelRows(queries), kernelRows(database).block(first, size));
        tile = (outside * tile).colwise() - offsets;
        tile.noalias() += directions * database.coordinates->middleRows(first, size).transpose();
        scores.middleCols(first, size) =
            queries.lengths->row(1).asDiagonal() * tile
            * database.lengths->row(1).segment(first, size).asDiagonal();
    };
    forEachBlock(database.size(), imagesPerTile, scoreTile, stop);
    return scores;
}

} // namespace

Codes Codes::subset(const Indices &chosen) const
{
    using Eigen::placeholders::all;
    Codes part{share((*rows)(chosen, all))};
    if (coordinates) {
        part.coordinates = share((*coordinates)(chosen, all));
        part.lengths = share((*lengths)(all, chosen));
    }
    return part;
}

Codes encode(const Encoder &encoder, const Transform &input, const MatrixView &features,
             const Phase &phase)
{
    const Transform transform = Transform(input).then(encoder.transform);
    const KernelMachine *machine = encoder.lastMachine();
    const Index count = features.rows();
    const Index transformedWidth = transform.outputWidth(features.cols());
    const Index expectedWidth = machine            ? encoder.machines.front().landmarks->cols()
                                : encoder.svm      ? encoder.svm->pool->cols()
                                : encoder.triangle ? encoder.triangle->cols()
                                                   : transformedWidth;
    if (transformedWidth != expectedWidth)
        throw InputError("the pool has {}, and these images {}", counted(expectedWidth, "feature"),
                         transformedWidth);
    const Index width = machine ? machine->landmarks->cols() : transformedWidth;
    const Index rank = machine ? machine->rank() : 0;
    requireMemory(8 * double(count) * double(width + rank),
                  fmt::format("encoding {}", counted(count, "image")));

    Matrix rows(count, width);
    Matrix coordinates(count, rank);
    Matrix lengths(2, count);
    phase.forEachBlock(count, imagesPerBlock(encoder, count), [&](Index first, Index size) {
        const Matrix block =
            encodeRows(encoder, transform, features.middleRows(first, size), phase.context.stop());
        if (!std::isfinite(block.sum()))
            throw NumericalError("the codes overflow; scale the features down");
        rows.middleRows(first, size) = block;
        if (machine) {
            auto own = coordinates.middleRows(first, size);
            own = machine->coordinates(block);
            lengths.middleCols(first, size) = lengthsOf(*machine, block, own);
        }
    });
    if (!machine)
        return {share(std::move(rows))};
    return {share(std::move(rows)), share(std::move(coordinates)), share(std::move(lengths))};
}

Matrix similarities(const Encoder &encoder, const Codes &queries, const Codes &database,
                    const std::stop_token &stop)
{
    if (queries.rows->cols() != database.rows->cols())
        throw InputError("the database has {}, and the queries {}",
                         counted(database.rows->cols(), "feature"), queries.rows->cols());
    if (const KernelMachine *machine = encoder.lastMachine())
        return kernelSimilarities(*machine, queries, database, stop);
    Matrix scores(queries.size(), database.size());
    const auto scoreTile = [&](Index first, Index size) {
        scores.middleCols(first, size).noalias() =
            *queries.rows * database.rows->middleRows(first, size).transpose();
    };
    forEachBlock(database.size(), imagesPerTile, scoreTile, stop);
    return scores;
}

Matrix codePoints(const Encoder &encoder, const Codes &codes)
{
    if (!encoder.lastMachine())
        return *codes.rows;
    Matrix points = encoder.lastMachine()->weights(*codes.coordinates);
    normaliseRows(points);
    return points;
}

} // namespace shiftlab
