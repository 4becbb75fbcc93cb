#include "core/data/readers/SparseArrays.h"

namespace shiftlab {
namespace {

constexpr auto partNames = names("data", "indices", "indptr", "shape", "format", "row", "col",
                                 "coords", "offsets", "_is_array");

struct SparseMatrix
{
    std::string prefix; ///< What the names of its parts start with.
    std::string format; ///< SciPy's name for the layout: csr, csc or coo.
};

class SparseArrays final : public ArrayFile
{
public:
    explicit SparseArrays(std::unique_ptr<ArrayFile> file) : m_file(std::move(file))
    {
        Strings parts;
        for (const ArrayInfo &array : m_file->arrays()) {
            const std::string prefix = array.name.substr(0, array.name.rfind('/') + 1);
            if (array.name != prefix + "data" || !isSparse(prefix))
                continue;
            addMatrix(prefix);
            for (const std::string_view part : partNames)
                parts.push_back(prefix + std::string(part));
        }
        for (const ArrayInfo &array : m_file->arrays()) {
            if (!std::ranges::contains(parts, array.name))
                add(array);
        }
    }

    Matrix read(const ArrayInfo &array, bool transposed, const std::stop_token &stop) override
    {
        const auto found = m_matrices.find(array.name);
        if (found == m_matrices.end())
            return m_file->read(array, transposed, stop);
        Matrix matrix = transposed ? allocateFeatures(array.columns, array.rows)
                                   : allocateFeatures(array.rows, array.columns);
        matrix.setZero();
        const Vector values = numbers(found->second.prefix + "data");
        const auto [rows, columns] = coordinates(found->second, array, values.size());
        throwIfCancelled(stop);
        for (Index i = 0; i < values.size(); ++i) {
            if (!(rows[i] >= 0 && rows[i] < double(array.rows) && columns[i] >= 0
                  && columns[i] < double(array.columns)))
                throw damaged(array);
            const auto row = Index(rows[i]);
            const auto column = Index(columns[i]);
            // SciPy adds up the entries that share a place.
            (transposed ? matrix(column, row) : matrix(row, column)) += values[i];
        }
        return matrix;
    }

    Strings readText(const ArrayInfo &array) override { return m_file->readText(array); }

    Strings attribute(const std::string &owner, const std::string &name) override
    {
        return m_file->attribute(owner, name);
    }

private:
    static InputError damaged(const ArrayInfo &array)
    {
        return InputError("the sparse matrix '{}' is damaged", array.name);
    }

    bool isSparse(const std::string &prefix) const
    {
        const auto has = [&](const char *part) { return m_file->find(prefix + part) != nullptr; };
        return (has("indices") && has("indptr")) || (has("format") && has("shape"));
    }

    Vector numbers(const std::string &name)
    {
        const ArrayInfo *array = m_file->find(name);
        return array && array->unusable == "empty" ? Vector()
                                                   : m_file->readNumbers(m_file->named(name));
    }

    /// An NPZ file has these details as arrays, and AnnData as attributes of the group.
    Strings detail(const std::string &prefix, const char *part, const char *attribute)
    {
        if (m_file->find(prefix + part))
            return m_file->readList(m_file->named(prefix + part));
        return m_file->attribute(prefix, attribute);
    }

    void addMatrix(const std::string &prefix)
    {
        ArrayInfo array{.name = prefix.empty() ? "features" : prefix.substr(0, prefix.size() - 1)};
        const std::string format = joined(detail(prefix, "format", "encoding-type")).substr(0, 3);
        std::vector<std::uint64_t> shape;
        for (const std::string &length : detail(prefix, "shape", "shape"))
            shape.push_back(std::strtoull(length.c_str(), nullptr, 10));
        array.setShape(shape);
        if (shape.size() != 2 || !std::ranges::contains(names("csr", "csc", "coo"), format))
            array.unusable = "sparse in a layout other than SciPy's csr, csc and coo";
        m_matrices[array.name] = {prefix, format};
        add(std::move(array));
    }

    /// The row and the column of each stored value.
    std::pair<Vector, Vector> coordinates(const SparseMatrix &sparse, const ArrayInfo &array,
                                          Index count)
    {
        Vector outer;
        Vector inner;
        if (sparse.format != "coo") {
            const Vector starts = numbers(sparse.prefix + "indptr");
            if (starts.size() != 1 + (sparse.format == "csr" ? array.rows : array.columns)
                || !starts.allFinite() || starts[0] != 0
                || starts[starts.size() - 1] != double(count)
                || !std::is_sorted(starts.begin(), starts.end()))
                throw damaged(array);
            outer.resize(count);
            for (Index line = 0; line + 1 < starts.size(); ++line)
                std::fill(outer.begin() + Index(starts[line]),
                          outer.begin() + Index(starts[line + 1]), double(line));
            inner = numbers(sparse.prefix + "indices");
        } else if (m_file->find(sparse.prefix + "coords")) {
            const Vector both = numbers(sparse.prefix + "coords");
            outer = both.head(both.size() / 2);
            inner = both.tail(both.size() / 2);
        } else {
            outer = numbers(sparse.prefix + "row");
            inner = numbers(sparse.prefix + "col");
        }
        if (outer.size() != count || inner.size() != count)
            throw damaged(array);
        if (sparse.format == "csc")
            outer.swap(inner);
        return {std::move(outer), std::move(inner)};
    }

    std::unique_ptr<ArrayFile> m_file;
    std::map<std::string, SparseMatrix> m_matrices;
};

} // namespace

std::unique_ptr<ArrayFile> withSparseMatrices(std::unique_ptr<ArrayFile> file)
{
    return std::make_unique<SparseArrays>(std::move(file));
}

} // namespace shiftlab
