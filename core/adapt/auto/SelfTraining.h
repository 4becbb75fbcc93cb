#pragma once

#include "core/adapt/auto/JointSpace.h"

// Self-training with linear discriminants. Each round fits them to the source and to the surest
// target rows of each class, ever more of them, and labels the target anew. The scatter within
// classes then includes the gap between the domains, so the discriminants learn to ignore it.
//
// `labels` are those of the space's source rows. `start` and the results are the target's
// probabilities, n x classes.
namespace shiftlab {

/// Pulls the classes towards `shares` in every round. It works in this many principal coordinates.
Matrix selfTrainBalanced(const JointSpace &space, const Labels &labels, Matrix start,
                         const RowVector &shares, Index dimensions, const std::stop_token &stop);

struct FreeTraining
{
    double sourcePull = 0.5; ///< How far each class's centre stays at the source's, from 0 to 1.
    bool smooths = true;     ///< Whether neighbours share their probabilities in every round.
    int rounds = 8;
    Index dimensions = 64;
};

/// Estimates the shares anew in every round, so a class can shrink to nothing.
Matrix selfTrainFreely(const JointSpace &space, const Labels &labels, Matrix start,
                       const FreeTraining &training, const std::stop_token &stop);

/// The share of the source's rows that its own discriminants get right.
double discriminantAccuracy(const JointSpace &space, const Labels &labels, int classCount);

} // namespace shiftlab
