#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// Reads `FILE`, `FILE:FEATURES,LABELS` or `FILE:key=value,key=value`.
DatasetOrigin parseDatasetArgument(std::string_view argument);

/// With absolute paths, in its options too. Those follow the dataset if they moved along with it
/// since they were anchored.
DatasetOrigin anchored(DatasetOrigin origin);

/// The dataset's file or folder, and those that its options name.
std::vector<Path> inputsOf(const DatasetOrigin &origin);

/// Checks a file to write before the work, so that a typing error loses neither the results nor
/// an input. An empty path means that no file was asked for.
void requireSeparateOutput(const Path &output, const std::vector<Path> &inputs);

/// "amazon", "USPS_vs_MNIST:src", or for a domain that has a folder of its own, that folder's name.
std::string datasetName(const DatasetOrigin &origin);

} // namespace shiftlab
