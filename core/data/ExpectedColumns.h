#pragma once

#include "core/data/Column.h"

// The hidden reading option `expect` lists columns that are features, whatever the file suggests.
namespace shiftlab {

/// A refusal that expected columns may resolve, such as that of two candidates for the labels.
class AmbiguousTable : public InputError
{
public:
    using InputError::InputError;
};

/// Keeps each column's name, type and date format.
std::string encodeExpected(const std::vector<Column> &columns);

std::vector<Column> decodeExpected(std::string_view option);

} // namespace shiftlab
