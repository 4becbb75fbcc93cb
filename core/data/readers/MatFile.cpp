#include "core/base/MappedFile.h"
#include "core/base/TextFile.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/MatElements.h"
#include "core/data/readers/StoredValues.h"

#include <matio.h>

namespace shiftlab {
namespace {

using Variable = std::unique_ptr<matvar_t, decltype([](matvar_t *v) { Mat_VarFree(v); })>;

constexpr std::size_t mostCellsListed = 1000;
constexpr std::size_t deepestNesting = 4;
constexpr Index manyValues = 1 << 20;

/// matio reports through one process-wide callback; lockMatioAndHdf5() guards this.
std::string matioComplaint;

void recordComplaint(int level, const char *message)
{
    if (level <= MATIO_LOG_LEVEL_WARNING && matioComplaint.empty())
        matioComplaint = trimmed(std::string_view(message).substr(0, std::strcspn(message, "\n")));
}

void requireNoComplaint()
{
    if (!matioComplaint.empty())
        throw InputError("the file is damaged or cut short ({})", matioComplaint);
}

std::size_t elementCount(const matvar_t &variable)
{
    std::size_t count = variable.dims && variable.rank > 0 ? 1 : 0;
    for (int i = 0; variable.dims && i < variable.rank; ++i)
        count *= variable.dims[i];
    return count;
}

/// A cell array's cells, or a struct's fields.
std::span<matvar_t *> childrenOf(const matvar_t &variable)
{
    const bool nests = variable.class_type == MAT_C_CELL || variable.class_type == MAT_C_STRUCT;
    if (!nests || !variable.data)
        return {};
    return {static_cast<matvar_t **>(variable.data), variable.nbytes / sizeof(matvar_t *)};
}

bool isTextOrEmpty(const matvar_t *variable)
{
    return !variable || variable->class_type == MAT_C_CHAR || elementCount(*variable) == 0;
}

ArrayInfo describe(const matvar_t &variable, std::string name)
{
    ArrayInfo array{.name = std::move(name)};
    const auto kind = variable.class_type;
    const auto children = childrenOf(variable);
    if (!variable.dims || elementCount(variable) == 0) {
        array.unusable = kind == MAT_C_OPAQUE ? "a MATLAB string, table or other object" : "empty";
    } else if (kind == MAT_C_CHAR
               || (kind == MAT_C_CELL && std::ranges::all_of(children, isTextOrEmpty))) {
        array.isText = true;
        array.setShape({kind == MAT_C_CHAR ? variable.dims[0] : elementCount(variable)});
    } else if (variable.isComplex != 0) {
        array.unusable = "complex";
    } else if (kind >= MAT_C_SPARSE && kind <= MAT_C_UINT64) {
        array.setShape({variable.dims, variable.dims + variable.rank});
    } else {
        array.unusable = kind == MAT_C_CELL     ? "a cell array"
                         : kind == MAT_C_STRUCT ? "a struct array"
                                                : "a MATLAB object";
    }
    return array;
}

/// `type` is matio's code for the type of the values.
StoredValues matValues(const void *data, int type)
{
    if (type < MAT_T_INT8 || type > MAT_T_UINT64)
        return {.itemSize = 0};
    const auto among = [&](std::initializer_list<int> types) {
        return std::ranges::contains(types, type);
    };
    const char kind = among({MAT_T_DOUBLE, MAT_T_SINGLE})                          ? 'f'
                      : among({MAT_T_INT8, MAT_T_INT16, MAT_T_INT32, MAT_T_INT64}) ? 'i'
                                                                                   : 'u';
    return {data, kind, Mat_SizeOf(matio_types(type))};
}

/// The numeric vectors in a cell array, or in the cell arrays that it holds.
struct CellVectors
{
    std::vector<const matvar_t *> vectors;
    Indices outerCells; ///< For each vector, the cell of the outer array that it is in.
    bool nested = false;

    bool haveOneLength() const
    {
        return std::ranges::all_of(vectors, [&](const matvar_t *vector) {
            return elementCount(*vector) == elementCount(*vectors.front());
        });
    }
};

/// Empty if the cells hold anything else.
CellVectors vectorsIn(const matvar_t &variable)
{
    CellVectors found;
    const auto outer =
        variable.class_type == MAT_C_CELL ? childrenOf(variable) : std::span<matvar_t *>();
    for (std::size_t i = 0; i < outer.size(); ++i) {
        const bool nested = outer[i] && outer[i]->class_type == MAT_C_CELL;
        found.nested = found.nested || nested;
        for (const matvar_t *cell : nested ? childrenOf(*outer[i]) : outer.subspan(i, 1)) {
            const ArrayInfo array = cell ? describe(*cell, "") : ArrayInfo();
            if (!array.isVector() || array.isText || cell->class_type == MAT_C_SPARSE)
                return {};
            found.vectors.push_back(cell);
            found.outerCells.push_back(Index(i));
        }
    }
    return found;
}

bool holdsSampleVectors(const matvar_t &variable)
{
    const CellVectors cells = vectorsIn(variable);
    const FieldRole role = parseFieldName(variable.name).role;
    return cells.vectors.size() > 1 && cells.haveOneLength()
           && elementCount(*cells.vectors.front()) > 1
           && (role == FieldRole::Features || (role == FieldRole::Unknown && cells.nested));
}

Matrix denseValues(const matvar_t &variable, const ArrayInfo &array, bool transposed,
                   const std::stop_token &stop)
{
    const StoredValues values = matValues(variable.data, variable.data_type);
    if (!variable.data || variable.nbytes < array.size() * values.itemSize)
        throw InputError("'{}' is cut short", array.name);
    // MATLAB stores columns first, so the data read row by row is the transpose.
    return values.converted(array.columns, array.rows, !transposed, stop);
}

/// The vectors end to end, in the shape of `array`.
Matrix joinedVectors(const CellVectors &cells, const ArrayInfo &array)
{
    Matrix matrix = allocateFeatures(array.rows, array.columns);
    Index filled = 0;
    for (const matvar_t *vector : cells.vectors) {
        const Matrix values = denseValues(*vector, describe(*vector, array.name), false, {});
        if (filled + values.size() <= matrix.size())
            std::copy_n(values.data(), values.size(), matrix.data() + filled);
        filled += values.size();
    }
    if (filled != matrix.size())
        throw InputError("'{}' is damaged or cut short", array.name);
    return matrix;
}

Matrix densified(const matvar_t &variable, const ArrayInfo &array, bool transposed)
{
    const auto &sparse = *static_cast<const mat_sparse_t *>(variable.data);
    const Matrix values = matValues(sparse.data, variable.data_type)
                              .converted(1, sparse.data ? sparse.ndata : 0, false);
    Matrix matrix = transposed ? allocateFeatures(array.columns, array.rows)
                               : allocateFeatures(array.rows, array.columns);
    matrix.setZero();
    for (Index column = 0; column < std::min<Index>(array.columns, Index(sparse.njc) - 1);
         ++column) {
        for (Index i = sparse.jc[column]; i < sparse.jc[column + 1]; ++i) {
            if (i >= sparse.nir || i >= values.size() || sparse.ir[i] >= array.rows)
                throw InputError("the sparse matrix '{}' is damaged", array.name);
            (transposed ? matrix(column, sparse.ir[i]) : matrix(sparse.ir[i], column)) =
                values(0, i);
        }
    }
    return matrix;
}

/// The rows of a char matrix, which pads them with spaces.
Strings textRows(const matvar_t *variable)
{
    if (!variable || !variable->data || elementCount(*variable) == 0)
        return {""};
    std::string_view bytes(static_cast<const char *>(variable->data), variable->nbytes);
    std::size_t unit = Mat_SizeOf(variable->data_type);
    std::string wide;
    if (variable->data_type == MAT_T_UTF8) { // Characters of one size can be shared among the rows.
        bytes = wide = recoded(bytes, "UTF-8", "UTF-32LE");
        unit = 4;
    }
    Strings rows(variable->dims[0]);
    for (std::size_t i = 0; unit > 0 && i < bytes.size() / unit; ++i)
        rows[i % rows.size()] += bytes.substr(i * unit, unit);
    for (std::string &row : rows)
        row = trimmed(recoded(row, unit == 4   ? "UTF-32LE"
                                   : unit == 2 ? "UTF-16LE"
                                               : "ISO-8859-1")
                          .c_str());
    return rows;
}

/// Which of a file's structures are taken apart, or put together.
enum class Listing { Plain, Records, Samples };

class MatFile final : public ArrayFile
{
public:
    MatFile(const Path &path, Listing listing) : m_path(path), m_listing(listing)
    {
        requireWholeMatFile(MappedFile(path).bytes());
        matioComplaint.clear();
        Mat_LogInitFunc("shiftlab", recordComplaint);
        m_file.reset(Mat_Open(path.c_str(), MAT_ACC_RDONLY));
        if (!m_file)
            throw InputError("it is not a MAT file, or it is cut short");
        const mat_ft version = Mat_GetVersion(m_file.get());
        // In version 4, a sparse matrix's shape is part of its data.
        const auto next = version == MAT_FT_MAT4 ? Mat_VarReadNext : Mat_VarReadNextInfo;
        std::vector<Variable> variables;
        while (Variable variable{next(m_file.get())}) {
            if (variable->name && *variable->name != '\0')
                variables.push_back(std::move(variable));
        }
        listAll(variables);
        // In a file that has usable arrays, a complaint may be about an object that nobody needs.
        if (arrays().empty() || version == MAT_FT_MAT4)
            requireNoComplaint();
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        requireRoomFor(double(array.rows), double(array.columns), 2);
        const Place &place = m_places.at(array.name);
        if (place.kind == Place::Joined || place.kind == Place::OuterCells) {
            const CellVectors cells = vectorsIn(loadVariable(place.variable));
            Matrix matrix =
                place.kind == Place::Joined ? joinedVectors(cells, array) : outerCellNumbers(cells);
            return transposed ? Matrix(matrix.transpose()) : matrix;
        }
        // HDF5 reads a large matrix in steps, which can be cancelled. matio reads it whole.
        if (place.kind == Place::Dense && Mat_GetVersion(m_file.get()) == MAT_FT_MAT73
            && array.size() > manyValues && array.name.find_first_of("{(") == std::string::npos) {
            ArrayInfo stored{array.name, array.columns, array.rows};
            std::ranges::replace(stored.name, '.', '/');
            return openHdf5File(m_path)->read(stored, !transposed, stop);
        }
        const matvar_t &variable = load(array);
        return variable.class_type == MAT_C_SPARSE ? densified(variable, array, transposed)
                                                   : denseValues(variable, array, transposed, stop);
    }

    Strings readText(const ArrayInfo &array) override
    {
        const matvar_t &variable = load(array);
        if (variable.class_type == MAT_C_CHAR)
            return textRows(&variable);
        Strings texts;
        for (const matvar_t *cell : childrenOf(variable))
            texts.push_back(textRows(cell).front());
        return texts;
    }

private:
    struct Place
    {
        std::string variable;
        std::vector<std::size_t> steps; ///< The index of the cell or field at each level.
        enum Kind {
            Dense,
            Sparse,
            Joined,     ///< The vectors in a cell array, end to end.
            OuterCells, ///< For each of those vectors, the number of its outer cell.
        } kind = Dense;
    };

    static Matrix outerCellNumbers(const CellVectors &cells)
    {
        const Eigen::Map<const MatrixOf<Index>> numbers(cells.outerCells.data(),
                                                        std::ssize(cells.outerCells), 1);
        return numbers.cast<double>().array() + 1;
    }

    void listAll(const std::vector<Variable> &variables)
    {
        const auto isSamples = [&](const Variable &variable) {
            return m_listing == Listing::Samples && holdsSampleVectors(*variable);
        };
        const auto isLabels = [](const Variable &variable) {
            return parseFieldName(variable->name).role == FieldRole::Labels;
        };
        const auto sampleArrays = std::ranges::count_if(variables, isSamples);
        for (const Variable &variable : variables) {
            const std::string name = variable->name;
            const CellVectors cells = sampleArrays > 0 ? vectorsIn(*variable) : CellVectors();
            const std::uint64_t count = cells.vectors.size();
            std::uint64_t values = 0;
            for (const matvar_t *vector : cells.vectors)
                values += elementCount(*vector);
            if (isSamples(variable)) {
                addJoined(name, {count, values / count}, {name, {}, Place::Joined});
                if (cells.nested && sampleArrays == 1 && std::ranges::none_of(variables, isLabels))
                    addJoined("labels", {count}, {name, {}, Place::OuterCells});
            } else if (count > 0 && isLabels(variable)) {
                addJoined(name, {values}, {name, {}, Place::Joined});
            } else {
                list(*variable, name, {name});
            }
        }
    }

    void addJoined(const std::string &name, std::vector<std::uint64_t> shape, const Place &place)
    {
        ArrayInfo array{.name = name, .rowsAreSamples = true};
        array.setShape(std::move(shape));
        m_places.emplace(name, place);
        add(std::move(array));
    }

    void list(const matvar_t &variable, const std::string &name, const Place &place)
    {
        ArrayInfo array = describe(variable, name);
        const bool isCell = variable.class_type == MAT_C_CELL;
        const auto children = childrenOf(variable);
        if (m_listing == Listing::Records && variable.class_type == MAT_C_STRUCT
            && place.steps.empty()) {
            for (std::size_t i = 0; i < children.size(); ++i) {
                const std::size_t record = i * elementCount(variable) / children.size() + 1;
                if (const matvar_t *field = children[i]; field && field->name)
                    list(*field, fmt::format("{}({}).{}", name, record, field->name), {name, {i}});
            }
            return;
        }
        if (array.isText || children.empty()
            || elementCount(variable) > (isCell ? mostCellsListed : 1)
            || place.steps.size() == deepestNesting) {
            if (const auto [entry, isNew] = m_places.emplace(name, place); isNew)
                entry->second.kind =
                    variable.class_type == MAT_C_SPARSE ? Place::Sparse : Place::Dense;
            add(std::move(array));
            return;
        }
        for (std::size_t i = 0; i < children.size(); ++i) {
            Place inner = place;
            inner.steps.push_back(i);
            if (const matvar_t *child = children[i]; child && (isCell || child->name))
                list(*child,
                     isCell ? fmt::format("{}{{{}}}", name, i + 1) : name + '.' + child->name,
                     inner);
        }
    }

    /// The last variable stays loaded, since its cells and fields are often read in turn.
    const matvar_t &loadVariable(const std::string &name)
    {
        matioComplaint.clear();
        if (!m_loaded || m_loaded->name != name) {
            m_loaded.reset();
            m_loaded.reset(Mat_VarRead(m_file.get(), name.c_str()));
        }
        requireNoComplaint();
        if (!m_loaded)
            throw InputError("'{}' is damaged or cut short", name);
        return *m_loaded;
    }

    const matvar_t &load(const ArrayInfo &array)
    {
        const Place &place = m_places.at(array.name);
        const matvar_t *variable = &loadVariable(place.variable);
        for (const std::size_t step : place.steps)
            variable = variable && step < childrenOf(*variable).size() ? childrenOf(*variable)[step]
                                                                       : nullptr;
        if (!variable || !variable->data || describe(*variable, "").size() != array.size())
            throw InputError("'{}' is damaged or cut short", array.name);
        return *variable;
    }

    Path m_path;
    Listing m_listing;
    std::unique_lock<std::recursive_mutex> m_lock = lockMatioAndHdf5();
    std::unique_ptr<mat_t, decltype(&Mat_Close)> m_file{nullptr, Mat_Close};
    std::map<std::string, Place> m_places;
    Variable m_loaded;
};

} // namespace

std::unique_ptr<ArrayFile> openMatFile(const Path &path)
{
    return std::make_unique<MatFile>(path, Listing::Plain);
}

std::unique_ptr<ArrayFile> openMatRecords(const Path &path)
{
    return std::make_unique<MatFile>(path, Listing::Records);
}

std::unique_ptr<ArrayFile> openMatSamples(const Path &path)
{
    return std::make_unique<MatFile>(path, Listing::Samples);
}

} // namespace shiftlab
