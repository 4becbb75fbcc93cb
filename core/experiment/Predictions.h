#pragma once

#include "core/classify/Classifier.h"

namespace shiftlab {

/// CSV `row,predicted`, with rows counted from 0.
std::string predictionsCsv(const Labels &predicted, const Strings &classNames);

} // namespace shiftlab
