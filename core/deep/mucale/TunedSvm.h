#pragma once

#include "core/model/Classifier.h"

namespace shiftlab {

/// The cost of one-against-all linear SVMs that does best in stratified cross-validation, as a
/// value for ClassifierOptions::cost. The rows must be in no meaningful order.
double crossValidatedCost(const Matrix &rows, const Labels &labels, const std::stop_token &stop);

} // namespace shiftlab
