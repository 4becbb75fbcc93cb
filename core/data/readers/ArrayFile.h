#pragma once

#include "core/data/Dataset.h"
#include "core/data/ReadOptions.h"

namespace shiftlab {

/// What a file's header says of one of its variables.
struct ArrayInfo
{
    std::string name;
    Index rows = 0;
    Index columns = 0;
    std::string unusable; ///< What it is, if not a real matrix: "complex", "a struct".

    bool isVector() const { return rows == 1 || columns == 1; }
};

/// A file of named arrays.
class ArrayFile
{
public:
    virtual ~ArrayFile() = default;

    virtual const std::vector<ArrayInfo> &arrays() const = 0;
    virtual Matrix read(const ArrayInfo &array, bool transposed) = 0;
};

/// Finds the features and the labels among the arrays, and orients the first by the second.
Dataset datasetFromArrays(ArrayFile &file, const ReadOptions &options);

} // namespace shiftlab
