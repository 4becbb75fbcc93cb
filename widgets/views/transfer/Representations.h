#pragma once

#include "widgets/views/common/Spaces.h"

namespace shiftlab {

/// "Specific", "MuCaLe", "Two-seed control".
QString variantTitle(const std::string &name);

/// The training and the test part of a transfer run, in each level's features and in their fusion.
std::vector<Space> representationSpaces(const Document &document, const SharedRun &run);

} // namespace shiftlab
