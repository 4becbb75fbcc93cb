#pragma once

#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/StoredValues.h"

// What matio does not do for files of version 4 and 5: notice that one is cut short, and read a
// matrix in steps.
namespace shiftlab {

/// The bytes of each variable, or none in version 7.3. Throws an InputError unless all are whole.
std::vector<std::string_view> matVariablesIn(std::string_view file);

/// `type` is the format's code for the values' type, which matio's names stand for.
StoredValues matValues(const void *data, int type);

/// Reads one of matVariablesIn() a file of version 5, compressed or not, that is a dense matrix.
Matrix readDenseVariable(std::string_view file, std::string_view variable, const ArrayInfo &array,
                         bool transposed, const std::stop_token &stop);

} // namespace shiftlab
