#pragma once

#include "core/linalg/Transform.h"
#include "core/retrieve/ExemplarSvm.h"
#include "core/retrieve/KernelMachine.h"

#include <optional>

namespace shiftlab {

/// What a retrieval method learns from the pool: all that it needs to encode an image. An image
/// goes through the members in their order.
struct Encoder
{
    Transform transform;
    SharedMatrix triangle; ///< Null, or a lower triangle L: x becomes x L, at length 1.
    std::optional<ExemplarSvm> svm;

    /// The rounds of kernel SLEM. Each but the last passes on b(x), at length 1.
    std::vector<KernelMachine> machines;

    /// The kernel whose classifiers are compared; null where codes are compared by their cosine.
    const KernelMachine *lastMachine() const
    {
        return machines.empty() ? nullptr : &machines.back();
    }
};

/// Encoded images, one a row.
struct Codes
{
    SharedMatrix rows;        ///< Codes of length 1, or what the last machine's kernel takes.
    SharedMatrix coordinates; ///< v(x); null without a machine.

    /// 2 x n: |row|^2, and then 1 / sqrt(s(x, x)), or 0 for a zero classifier. Null likewise.
    SharedMatrix lengths;

    Index size() const { return rows->rows(); }
    Codes subset(const Indices &chosen) const;
};

/// `input` first takes the features to the space that the pool was given in.
Codes encode(const Encoder &encoder, const Transform &input, const MatrixView &features,
             const Phase &phase);

/// The cosine of each query's classifier with each database image's: a row for each query.
Matrix similarities(const Encoder &encoder, const Codes &queries, const Codes &database,
                    const std::stop_token &stop = {});

/// The codes as points of length 1, to draw. For a kernel they are b(x), the part of the
/// classifier that lies in the pool's span.
Matrix codePoints(const Encoder &encoder, const Codes &codes);

} // namespace shiftlab
