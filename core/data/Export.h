#pragma once

#include "core/base/RunContext.h"
#include "core/data/Dataset.h"
#include "core/data/ExportList.h"

namespace shiftlab {

// Each export takes the format of its path's extension, and appears whole or not at all. Values
// that are all exact in single precision are stored so in NPZ and MAT.

/// Throws an InputError unless `path` can be written and ends in .npz, .mat, .csv or .parquet.
void requireExportPath(const Path &path);

/// Whether it ends in .csv or .parquet.
bool isTablePath(const Path &path);

using NamedMatrices = std::vector<std::pair<std::string, MatrixView>>;

/// To NPZ or MAT.
void exportArrays(const NamedMatrices &matrices, const ExportLists &lists, const Path &path,
                  RunContext &context);

/// To CSV or Parquet: the lists that have a column, and then the dataset's features.
void exportTable(const Dataset &dataset, ExportLists lists, const Path &path, RunContext &context);

/// Writes the features, and the labels, names, query marks and columns where the dataset has them.
/// The file reads back as the same dataset.
void exportDataset(const Dataset &dataset, const Path &path, RunContext &context);

} // namespace shiftlab
