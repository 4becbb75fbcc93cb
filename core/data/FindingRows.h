#pragma once

#include "core/data/DataCheck.h"

namespace shiftlab {

/// The rows that a finding is about, in ascending order, by the names of their datasets. Those
/// datasets must be among `datasets`.
std::map<std::string, Indices> rowsBehind(const Finding &finding,
                                          const std::vector<SharedDataset> &datasets,
                                          const std::stop_token &stop = {});

} // namespace shiftlab
