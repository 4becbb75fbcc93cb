#pragma once

#include "core/adapt/auto/JointSpace.h"
#include "core/adapt/baseline/SourceModel.h"

// Two ways to read a target that falls into clusters: with the source's class balance, which can
// undo a large shift, and with a balance of its own, which is safe when classes are rare or absent.
namespace shiftlab {

/// Where self-training begins: one version of the two domains, and the target's probabilities.
struct Start
{
    /// Takes embedded target rows, and the source's models' answers for them.
    Start(const SourceModel &source, const Matrix &embedded, const std::stop_token &stop);
    /// The same, in the principal coordinates of another space.
    Start(const SourceModel &source, const Matrix &embedded, const JointSpace &other,
          const std::stop_token &stop);
    /// Takes counts as they were given, and the nearest source rows' answers.
    Start(const SourceModel &source, const Matrix &sourceCounts, const Matrix &targetCounts,
          const std::stop_token &stop);

    JointSpace space;
    Matrix probabilities;
};

struct Starts
{
    const Start &unadapted;
    const Start &aligned; ///< Under the source's class shares.
    const Start *counts;  ///< Null unless the features are counts.
};

struct BalancedReading
{
    Matrix probabilities;
    /// The share of source rows whose nearest aligned target row got their class.
    double returned = 0;
    std::string leaders;        ///< The candidates that count most, in words.
    bool prefersCounts = false; ///< Whether that start scores better than the unadapted one.
};

/// A vote of self-training from each start, ILS and, for counts, MEDA. A candidate counts more if
/// neighbouring target rows get the same class, and if those classes lead back to the source's.
/// Curved classes get no linear discriminants.
BalancedReading readBalanced(const SourceModel &source, const Starts &starts, bool curved,
                             const std::stop_token &stop);

/// The mean of two kinds of self-training that leave the class shares free.
Matrix readFreely(const SourceModel &source, const Start &start, bool curved,
                  const std::stop_token &stop);

} // namespace shiftlab
