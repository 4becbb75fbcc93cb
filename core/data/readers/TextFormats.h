#pragma once

#include "core/base/RunContext.h"
#include "core/base/TextFile.h"
#include "core/data/Samples.h"

namespace shiftlab {

/// CSV, TSV and their kin, as programs and spreadsheets save them.
Samples readTable(const TextFile &file, const ReadOptions &options, RunContext &context);

/// "label index:value ...", with indices from 1, or from 0 if one is 0.
Samples readLibsvm(const TextFile &file, const ReadOptions &options, RunContext &context);
bool isLibsvmLine(std::string_view line);

/// Weka's format, dense or sparse. A nominal attribute becomes a column for each of its values.
Samples readArff(const TextFile &file, const ReadOptions &options, RunContext &context);
Strings arffAttributeNames(const TextFile &file);

} // namespace shiftlab
