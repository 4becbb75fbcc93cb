#pragma once

#include "core/base/MethodInfo.h"
#include "core/retrieve/Encoder.h"

namespace shiftlab {

struct Pool
{
    Matrix rows;
    double lambdaFactor =
        1; ///< Multiplies a lambda that is taken from the rows: see PoolOverlap.h.
};

struct RetrievalMethod : MethodInfo
{
    /// The offline work, with resolved parameters. The pool has at least two rows, unless the
    /// method needs none.
    std::function<Encoder(Pool pool, const Parameters &, const Phase &)> fit;

    bool needsPool = true;
};

/// In the order that lists show them.
const std::vector<RetrievalMethod> &retrievalMethods();
const RetrievalMethod &retrievalMethod(std::string_view id);

/// Whether a method scales each row first: to length 1 or, for a histogram kernel, to sum 1.
enum class RowScaling {
    Automatic, ///< Unless lambda or gamma is given, since those are in the features' own units.
    Yes,
    No,
};

constexpr auto choiceNames(RowScaling /*unused*/)
{
    return names("auto", "yes", "no");
}

struct SlemOptions : MachineOptions
{
    int rounds = 1;
    RowScaling scaling = RowScaling::Automatic;

    /// Linear SLEM in closed form, with no kernel matrix.
    bool isClosedForm(Index poolSize, Index width) const;

    /// Throws an InputError if these options cannot work on a pool of this shape.
    void requireUsable(Index poolSize, Index width) const;
};

inline constexpr std::string_view slemId = "slem";
const Schema<SlemOptions> &slemSchema();

} // namespace shiftlab
