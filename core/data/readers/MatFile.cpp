#include "core/base/MappedFile.h"
#include "core/base/TextFile.h"
#include "core/data/readers/MatElements.h"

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
    if (variable->data_type == MAT_T_UTF8) { // Its characters must be of one size to be dealt out.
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

class MatFile final : public ArrayFile
{
public:
    MatFile(const Path &path, bool listsRecords)
        : m_path(path), m_bytes(path), m_listsRecords(listsRecords)
    {
        // First, since matio fills as much memory as a damaged header claims.
        const std::vector<std::string_view> stored = matVariablesIn(m_bytes.bytes());
        matioComplaint.clear();
        Mat_LogInitFunc("shiftlab", recordComplaint);
        m_file.reset(Mat_Open(path.c_str(), MAT_ACC_RDONLY));
        if (!m_file)
            throw InputError("it is not a MAT file, or it is cut short");
        const mat_ft version = Mat_GetVersion(m_file.get());
        // In version 4, a sparse matrix's shape is part of its data.
        const auto next = version == MAT_FT_MAT4 ? Mat_VarReadNext : Mat_VarReadNextInfo;
        for (std::size_t i = 0; const Variable variable{next(m_file.get())}; ++i) {
            if (variable->name && *variable->name != '\0')
                list(*variable, variable->name,
                     {.variable = variable->name, .bytes = i < stored.size() ? stored[i] : ""});
        }
        // Otherwise a complaint may be about an object that nobody needs.
        if (arrays().empty() || version == MAT_FT_MAT4)
            requireNoComplaint();
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        requireRoomFor(double(array.rows), double(array.columns), 2);
        // matio cannot be stopped within a variable, so it is left with the unusual ones.
        const Place &place = m_places.at(array.name);
        const mat_ft version = Mat_GetVersion(m_file.get());
        if (place.dense && version == MAT_FT_MAT5 && place.steps.empty())
            return readDenseVariable(m_bytes.bytes(), place.bytes, array, transposed, stop);
        if (place.dense && version == MAT_FT_MAT73 && array.size() > manyValues
            && array.name.find_first_of("{(") == std::string::npos) {
            ArrayInfo stored{array.name, array.columns, array.rows};
            std::ranges::replace(stored.name, '.', '/');
            return openHdf5File(m_path)->read(stored, !transposed, stop);
        }

        const matvar_t &variable = load(array);
        if (variable.class_type == MAT_C_SPARSE)
            return densified(variable, array, transposed);
        const StoredValues values = matValues(variable.data, variable.data_type);
        if (variable.nbytes < array.size() * values.itemSize)
            throw InputError("'{}' is cut short", array.name);
        return values.converted(array.columns, array.rows, !transposed, stop);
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
        std::vector<std::size_t> steps; ///< Through cells and fields.
        std::string_view bytes;         ///< The variable's, before version 7.3.
        bool dense = false;
    };

    void list(const matvar_t &variable, const std::string &name, const Place &place)
    {
        ArrayInfo array = describe(variable, name);
        const bool isCell = variable.class_type == MAT_C_CELL;
        const auto children = childrenOf(variable);
        if (m_listsRecords && variable.class_type == MAT_C_STRUCT && place.steps.empty()) {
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
                entry->second.dense = variable.class_type != MAT_C_SPARSE;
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

    const matvar_t &load(const ArrayInfo &array)
    {
        const Place &place = m_places.at(array.name);
        matioComplaint.clear();
        if (!m_loaded || m_loaded->name != place.variable) {
            m_loaded.reset();
            m_loaded.reset(Mat_VarRead(m_file.get(), place.variable.c_str()));
        }
        const matvar_t *variable = m_loaded.get();
        for (const std::size_t step : place.steps)
            variable = variable && step < childrenOf(*variable).size() ? childrenOf(*variable)[step]
                                                                       : nullptr;
        requireNoComplaint();
        if (!variable || !variable->data || describe(*variable, "").size() != array.size())
            throw InputError("'{}' is damaged or cut short", array.name);
        return *variable;
    }

    Path m_path;
    MappedFile m_bytes;
    bool m_listsRecords;
    std::unique_lock<std::recursive_mutex> m_lock = lockMatioAndHdf5();
    std::unique_ptr<mat_t, decltype(&Mat_Close)> m_file{nullptr, Mat_Close};
    std::map<std::string, Place> m_places;
    Variable m_loaded;
};

} // namespace

std::unique_ptr<ArrayFile> openMatFile(const Path &path)
{
    return std::make_unique<MatFile>(path, false);
}

std::unique_ptr<ArrayFile> openMatRecords(const Path &path)
{
    return std::make_unique<MatFile>(path, true);
}

} // namespace shiftlab
