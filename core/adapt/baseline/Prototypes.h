#pragma once

#include "core/adapt/baseline/SourceModel.h"
#include "core/model/Familiarity.h"

namespace shiftlab {

/// The value that this share of the others lie below. There must be one.
double quantile(Vector values, double share);

/// Takes the directions of the source's class means as prototypes, after `map`, which is a
/// principalMap(). The threshold lies between a source row's usual distance from its own class and
/// that from the nearest other class, which is how far it would be if its class were unknown.
Familiarity sourceFamiliarity(const SourceModel &source, Transform map,
                              const std::stop_token &stop);

/// These are in the prototypes' space already.
void addPrototypes(Familiarity &familiarity, const Matrix &more);

} // namespace shiftlab
