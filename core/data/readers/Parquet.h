#pragma once

#include "core/data/readers/Table.h"

#include <stop_token>

// The entry point of core/data/modules/parquet. Without `withRows`, only the columns' names are
// set.
extern "C" void shiftlabReadParquet(const shiftlab::Path &path, bool withRows,
                                    const std::stop_token &stop, shiftlab::Table &table);

namespace shiftlab {

/// Judged by the file's first bytes or its extension.
bool isParquetFile(const Path &path);

/// A column that holds a list of numbers in each row gives a column for each place in the list.
Table readParquet(const Path &path, const std::stop_token &stop);

Strings parquetHeader(const Path &path);

} // namespace shiftlab
