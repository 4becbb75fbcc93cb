#pragma once

#include "core/embed/Layout.h"
#include "core/linalg/Neighbours.h"

namespace shiftlab {

/// t-SNE (van der Maaten and Hinton 2008), with a perplexity of a third of the neighbours given.
/// `start` is n x 2 or n x 3, within about 1 of the origin.
Layout tsne(const Neighbours &neighbours, const Matrix &start, const StepObserver &observe);

} // namespace shiftlab
