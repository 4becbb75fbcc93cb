#pragma once

#include "core/base/RunContext.h"
#include "core/base/TextFile.h"
#include "core/data/readers/Table.h"

namespace shiftlab {

/// CSV, TSV and similar tables, as programs and spreadsheets save them, and Orange's .tab.
Table readCsv(const TextFile &file, const ReadOptions &options, RunContext &context);
Strings csvHeader(const TextFile &file, const ReadOptions &options);

/// "label index:value ...", with indices from 1, or from 0 if one is 0.
Samples readLibsvm(const TextFile &file, const ReadOptions &options, RunContext &context);
bool isLibsvmLine(std::string_view line);

/// Weka's format, dense or sparse.
Table readArff(const TextFile &file, const ReadOptions &options, RunContext &context);
Strings arffAttributeNames(const TextFile &file);

} // namespace shiftlab
