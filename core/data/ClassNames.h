#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// New names of classes, by their old ones. Classes that get one name are merged.
using ClassNames = std::map<std::string, std::string>;

/// Follows the origin's option `classes`, which is `OLD=NEW+OLD=NEW` with `%2B` for a plus sign,
/// `%3D` for an equals sign, `%2C` for a comma and `%25` for a percent sign. The classes keep their
/// order, so that new names change no result.
void applyClassesOption(Dataset &dataset, const DatasetOrigin &origin);

/// Gives the dataset, its origin and its hash that reading it with the new names would give.
void renameClasses(Dataset &dataset, const ClassNames &names);

/// The new name, or the same one if it has none.
std::string newNameOf(const std::string &name, const ClassNames &names);

} // namespace shiftlab
