#include "core/base/Serialiser.h"

#include "core/base/Threads.h"

#include <cstring>

namespace shiftlab {

std::uint64_t ArchiveLedger::numberFor(const SharedMatrix &matrix)
{
    const auto [known, isNew] = numberOfMatrix.try_emplace(matrix.get(), matrices.size());
    if (!isNew)
        return known->second;
    const std::uint64_t hash = hashOf(*matrix);
    for (auto [same, end] = numbersOfHash.equal_range(hash); same != end; ++same) {
        const Matrix &other = *matrices[same->second];
        if (other.rows() == matrix->rows() && other.cols() == matrix->cols() && other == *matrix)
            return known->second = same->second;
    }
    numbersOfHash.emplace(hash, known->second);
    return known->second;
}

void ArchiveLedger::fillSkippedMatrices(std::string_view archiveBytes)
{
    parallelFor(std::ssize(unfilled), [&](Index i) {
        const auto &[matrix, offset] = unfilled[i];
        std::memcpy(matrix->data(), archiveBytes.data() + offset, matrix->size() * sizeof(double));
    });
}

} // namespace shiftlab
