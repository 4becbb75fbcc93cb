#include "core/data/readers/FeatureMatrix.h"

#include "core/base/Threads.h"

#include <cstring>

namespace shiftlab {

namespace {

/// Moves rows to where they lie in the narrower matrix, and writes the values of their texts.
class RowPacker
{
public:
    RowPacker(Table &table, const Indices &columns, const std::vector<EncodedColumn> &encoded)
        : m_values(table.numbers.data()), m_fromWidth(table.width()), m_toWidth(std::ssize(columns))
    {
        for (Index i = 0; i < m_toWidth; ++i) {
            if (!encoded[i].values.empty()) {
                m_texts.emplace_back(i, table.columns[columns[i]].texts.codes().data(),
                                     encoded[i].values.data());
            }
            if (m_runs.empty() || m_runs.back().from + m_runs.back().count != columns[i])
                m_runs.emplace_back(columns[i], i, 0);
            ++m_runs.back().count;
        }
        if (m_toWidth == m_fromWidth)
            m_runs.clear();
    }

    bool hasWork() const { return !m_runs.empty() || !m_texts.empty(); }

    void pack(Index first, Index count) const
    {
        for (Index row = first; row < first + count; ++row) {
            const double *from = m_values + row * m_fromWidth;
            double *to = m_values + row * m_toWidth;
            for (const Run &run : m_runs)
                std::memmove(to + run.to, from + run.from, run.count * sizeof(double));
            for (const Texts &texts : m_texts)
                to[texts.to] = texts.values[texts.codes[row]];
        }
    }

private:
    /// Adjacent columns.
    struct Run
    {
        Index from;
        Index to;
        Index count;
    };

    struct Texts
    {
        Index to;
        const int *codes;
        const double *values;
    };

    double *m_values;
    Index m_fromWidth;
    Index m_toWidth;
    std::vector<Run> m_runs;
    std::vector<Texts> m_texts;
};

} // namespace

Matrix takeFeatures(Table &table, const Indices &columns, const std::vector<EncodedColumn> &encoded)
{
    const Index rows = table.size();
    const Index width = std::ssize(columns);
    const RowPacker packer(table, columns, encoded);
    const Index blockSize = 20'000 / width + 1;
    for (Index done = 0; packer.hasWork() && done < rows;) {
        // The rows before `free` land on rows that have already moved, so their order is of no
        // account.
        const Index free = width == table.width() ? rows : done * table.width() / width;
        const Index count = std::min(std::max(free - done, blockSize), rows - done);
        forEachBlock(count, blockSize,
                     [&](Index first, Index size) { packer.pack(done + first, size); });
        done += count;
    }
    // Eigen keeps the values while the size stays, and shrinks a single column in place.
    Matrix matrix = std::move(table.numbers);
    matrix.resize(matrix.size(), 1);
    matrix.conservativeResize(rows * width, Eigen::NoChange);
    matrix.resize(rows, width);
    return matrix;
}

} // namespace shiftlab
