#include "core/linalg/Triangular.h"

#include <cblas.h>

namespace shiftlab {

void multiplyByLower(Matrix &rows, const Matrix &lower)
{
    const int width = int(lower.rows());
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, int(rows.rows()),
                width, 1, lower.data(), width, rows.data(), width);
}

} // namespace shiftlab
