#pragma once

#include "core/data/Samples.h"

#include <mutex>
#include <stop_token>

namespace shiftlab {

/// What a file's header says of one of its variables.
struct ArrayInfo
{
    std::string name; ///< Nested ones are `struct.field`, `cell{1}` and `group/dataset`.
    Index rows = 0;
    Index columns = 0;
    bool isText = false;  ///< A list of `rows` texts.
    std::string unusable; ///< What it is, such as "complex", unless it is text or real numbers.
    bool rowsAreSamples = false; ///< Whether the file's structure settles the orientation.
    FieldName meaning;           ///< What its name says about it.

    Index size() const { return rows * columns; }
    bool isVector() const { return rows == 1 || columns == 1; }

    /// Sets the rows and columns. Dimensions of length 1 are dropped until two are left.
    void setShape(std::vector<std::uint64_t> dimensions);
};

using Arrays = std::vector<ArrayInfo>;

/// A file of named arrays.
class ArrayFile
{
public:
    virtual ~ArrayFile() = default;

    const Arrays &arrays() const { return m_arrays; }

    /// Null if there is no such array.
    const ArrayInfo *find(std::string_view name) const;

    /// If the array is absent or unusable, it throws an InputError that lists the file's arrays.
    const ArrayInfo &named(std::string_view name) const;

    virtual Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) = 0;
    virtual Strings readText(const ArrayInfo &array) = 0;

    /// The values of an attribute of a group, or of the whole file if `owner` is "/". Empty if
    /// there is none.
    virtual Strings attribute(const std::string &owner, const std::string &name);

    /// All the entries, in any shape.
    Vector readNumbers(const ArrayInfo &array);

    /// A vector's entries as text.
    Strings readList(const ArrayInfo &array);

    /// The class of each sample, numbered from 0, in a matrix with a one-hot row or column for
    /// each.
    Strings readOneHot(const ArrayInfo &array, Index samples);

protected:
    void add(ArrayInfo array);

private:
    Arrays m_arrays;
};

/// MATLAB, version 4 to 7.3. Each cell is an array of its own.
std::unique_ptr<ArrayFile> openMatFile(const Path &path);

/// Like openMatFile(), but it also lists the fields of struct arrays, as `name(1).field`.
std::unique_ptr<ArrayFile> openMatRecords(const Path &path);

/// Like openMatFile(), but cells that hold a vector for each sample, as `features{class}{sample}`
/// does, are one matrix.
std::unique_ptr<ArrayFile> openMatSamples(const Path &path);

std::unique_ptr<ArrayFile> openNpyFile(const Path &path);
std::unique_ptr<ArrayFile> openNpzFile(const Path &path);
std::unique_ptr<ArrayFile> openHdf5File(const Path &path);
std::unique_ptr<ArrayFile> openSafetensorsFile(const Path &path);

/// The backbone that a variable or an attribute of that name records, or nothing.
std::string recordedBackbone(ArrayFile &file);

/// Describes arrays for a message, as in "fts (958 x 800), labels (958 x 1)".
std::string listed(const Arrays &arrays);

/// Held while matio or HDF5 is in use: neither is thread-safe, and the first calls the second.
std::unique_lock<std::recursive_mutex> lockMatioAndHdf5();

/// Finds the features, labels and names among the arrays. The labels orient the features.
/// Pairs such as X_src, Y_src and X_tar, Y_tar give a domain each, with reading["domain"] set.
std::vector<Samples> readArraySamples(ArrayFile &file, const ReadOptions &options,
                                      const std::stop_token &stop);

} // namespace shiftlab
