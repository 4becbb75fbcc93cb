#pragma once

#include "app/cli/Command.h"
#include "core/data/Dataset.h"

namespace shiftlab::cli {

/// Loads the datasets that arguments name, under distinct names, with a progress bar.
std::vector<SharedDataset> loadDatasets(const Strings &arguments);

/// Prints each dataset's notes on standard error.
void printNotes(const std::vector<SharedDataset> &datasets);

/// Checks a file to write before the work, so that a typing error loses neither the results nor
/// an input. An empty path means that no file was asked for.
void requireSeparateOutput(const Path &output, const std::vector<Path> &inputs);

Option preprocessOption(std::string &value);

} // namespace shiftlab::cli
