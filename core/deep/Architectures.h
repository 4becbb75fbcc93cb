#pragma once

#include "core/base/Files.h"
#include "core/data/Weights.h"
#include "core/linalg/Transform.h"

// The arrays that networks start from; Network.h says how they are used.
namespace shiftlab {

/// The trunk in a safetensors file, with its settingsBeside() and without any classifier that came
/// with it.
Weights trunkIn(const Path &file);

/// An untrained trunk for 32 x 32 pictures: five 3 x 3 convolutions with batch normalisation, which
/// end in 256 features.
Weights smallTrunk(Random &random);

/// An untrained head. With no hidden units it is linear.
Weights newHead(Index features, int hiddenUnits, int classCount, Random &random);

/// Centres features like those of `sample`, and scales them to a mean variance of 1.
Transform standardisation(const MatrixView &sample);

/// Makes a standardisation() the head's first step.
void setStandardisation(Weights &head, const Transform &standardise);

/// A head's map from standardised features to logits, which needs no libtorch.
Transform headTransform(const Weights &weights);

} // namespace shiftlab
