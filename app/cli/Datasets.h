#pragma once

#include "app/cli/Command.h"
#include "core/data/Origin.h"

namespace shiftlab::cli {

/// What a dataset's argument means, given the value of --backbone.
DatasetOrigin originOf(const std::string &argument, const std::string &backbone);

/// Loads the dataset that each argument names, under distinct names, with a progress bar.
/// `backbone` is for images whose argument names none.
std::vector<SharedDataset> loadDatasets(const Strings &arguments, const std::string &backbone = {});

/// The same, but an argument with several domains gives a dataset for each.
std::vector<SharedDataset> loadAllDomains(const Strings &arguments, const std::string &backbone);

/// Prints each dataset's notes on standard error.
void printNotes(const std::vector<SharedDataset> &datasets);

Option preprocessOption(std::string &value);
Option backboneOption(std::string &value);

} // namespace shiftlab::cli
