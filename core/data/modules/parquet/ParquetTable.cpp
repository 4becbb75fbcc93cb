#include "core/data/readers/Cells.h"
#include "core/data/readers/Parquet.h"

#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <cmath>

namespace shiftlab {
namespace {

using Cells = std::shared_ptr<arrow::ChunkedArray>;

void require(const arrow::Status &status)
{
    if (!status.ok()) {
        throw InputError("it cannot be read as Parquet ({})",
                         status.message().substr(0, status.message().find('\n')));
    }
}

template <typename Value>
Value valueOf(arrow::Result<Value> result)
{
    require(result.status());
    return std::move(result).ValueUnsafe();
}

Cells cast(const Cells &cells, const std::shared_ptr<arrow::DataType> &type)
{
    auto options = arrow::compute::CastOptions::Unsafe(type);
    options.allow_invalid_utf8 = false;
    return valueOf(arrow::compute::Cast(cells, options)).chunked_array();
}

bool holdsNumbers(const arrow::DataType &type)
{
    return arrow::is_numeric(type.id()) || arrow::is_decimal(type.id())
           || type.id() == arrow::Type::NA;
}

bool holdsVectors(const arrow::DataType &type)
{
    return arrow::is_list(type.id()) && holdsNumbers(*type.field(0)->type());
}

/// NaN for a null.
Vector numbersIn(const Cells &cells)
{
    Vector numbers(cells->length());
    const Cells doubles = cast(cells, arrow::float64());
    Index row = 0;
    for (const auto &chunk : doubles->chunks()) {
        for (const std::optional<double> value : static_cast<const arrow::DoubleArray &>(*chunk))
            numbers[row++] = value.value_or(std::nan(""));
    }
    return numbers;
}

TextColumn textsIn(const Cells &cells)
{
    TextColumn texts;
    const Cells strings = cast(cells, arrow::large_utf8());
    for (const auto &chunk : strings->chunks()) {
        for (const auto text : static_cast<const arrow::LargeStringArray &>(*chunk))
            texts.add(guarded(trimmed(text.value_or(""))));
    }
    return texts;
}

Vector daysIn(const Cells &cells)
{
    constexpr double millisecondsPerDay = 86'400'000;
    return numbersIn(cast(cast(cells, arrow::timestamp(arrow::TimeUnit::MILLI)), arrow::int64()))
           / millisecondsPerDay;
}

/// Each row's list, or null where the row has none.
std::vector<std::shared_ptr<arrow::Array>> listsIn(const Cells &cells)
{
    std::vector<std::shared_ptr<arrow::Array>> lists;
    const Cells uniform = cast(cells, arrow::large_list(arrow::float64()));
    for (const auto &chunk : uniform->chunks()) {
        const auto &rows = static_cast<const arrow::LargeListArray &>(*chunk);
        for (std::int64_t row = 0; row < rows.length(); ++row)
            lists.push_back(rows.IsNull(row) ? nullptr : rows.value_slice(row));
    }
    return lists;
}

class ParquetTable
{
public:
    ParquetTable(const Path &path, Table &table)
        : m_reader(valueOf(
              parquet::arrow::OpenFile(valueOf(arrow::io::ReadableFile::Open(path.string())),
                                       arrow::default_memory_pool()))),
          m_rows(m_reader->parquet_reader()->metadata()->num_rows()),
          m_table(table)
    {
        require(m_reader->GetSchema(&m_schema));
        if (m_rows < 0)
            throw InputError("the file is damaged");
        requireRoomFor(double(m_rows), m_schema->num_fields(), 2);
        if (m_schema->metadata())
            table.representation = m_schema->metadata()->Get("backbone").ValueOr("");
        for (int field = 0; field < m_schema->num_fields(); ++field)
            addColumns(field);
    }

    void readRows(const std::stop_token &stop)
    {
        m_table.numbers = allocateFeatures(m_rows, m_table.width());
        Index column = 0;
        for (int field = 0; field < m_schema->num_fields(); ++field) {
            throwIfCancelled(stop);
            if (const auto vectors = m_vectors.extract(field)) {
                m_table.numbers.middleCols(column, vectors.mapped().cols()) = vectors.mapped();
                column += vectors.mapped().cols();
            } else {
                fill(column++, field);
            }
        }
    }

private:
    Cells read(int field) const
    {
        Cells cells;
        require(m_reader->ReadColumn(field, &cells));
        require(cells->ValidateFull());
        if (cells->length() != m_rows)
            throw InputError("the column {} is damaged", m_schema->field(field)->name());
        return cells;
    }

    void addColumns(int field)
    {
        const std::string &name = m_schema->field(field)->name();
        if (!holdsVectors(*m_schema->field(field)->type())) {
            m_table.columns.push_back({name});
            return;
        }
        const Matrix &vectors = m_vectors[field] = vectorsIn(field);
        for (Index place = 1; place <= vectors.cols(); ++place)
            m_table.columns.push_back({.name = fmt::format("{}{}", name, place)});
    }

    Matrix vectorsIn(int field) const
    {
        const auto lists = listsIn(read(field));
        const auto first =
            std::ranges::find_if(lists, [](const auto &list) { return list != nullptr; });
        Matrix vectors = allocateFeatures(m_rows, first == lists.end() ? 0 : (*first)->length());
        vectors.setConstant(std::nan(""));
        for (Index row = 0; row < m_rows; ++row) {
            if (!lists[row])
                continue;
            if (lists[row]->length() != vectors.cols()) {
                throw InputError(
                    "the lists in {} differ in length: row {} has {}, and the first has {}",
                    m_schema->field(field)->name(), row + 1, lists[row]->length(), vectors.cols());
            }
            for (Index i = 0;
                 const auto value : static_cast<const arrow::DoubleArray &>(*lists[row]))
                vectors(row, i++) = value.value_or(std::nan(""));
        }
        return vectors;
    }

    void fill(Index column, int field)
    {
        constexpr double longestExact = 1e15;
        TableColumn &own = m_table.columns[column];
        const arrow::DataType &type = *m_schema->field(field)->type();
        const arrow::Type::type id = type.id();
        if (holdsNumbers(type)) {
            const Cells cells = read(field);
            m_table.numbers.col(column) = numbersIn(cells);
            // Long ids would lose their last digits as numbers.
            if (arrow::is_integer(id)
                && (m_table.numbers.col(column).array().abs() >= longestExact).any())
                own.texts = textsIn(cells);
        } else if (id == arrow::Type::DATE32 || id == arrow::Type::DATE64
                   || id == arrow::Type::TIMESTAMP) {
            own.type = ColumnType::Date;
            m_table.numbers.col(column) = daysIn(read(field));
        } else if (arrow::is_string(id) || id == arrow::Type::STRING_VIEW || id == arrow::Type::BOOL
                   || id == arrow::Type::DICTIONARY) {
            own.texts = textsIn(read(field));
            if (id == arrow::Type::DICTIONARY)
                own.type = ColumnType::Category;
        } else {
            own.unusable = "of the type " + type.name();
            m_table.numbers.col(column).setConstant(std::nan(""));
        }
    }

    std::unique_ptr<parquet::arrow::FileReader> m_reader;
    Index m_rows;
    Table &m_table;
    std::shared_ptr<arrow::Schema> m_schema;
    std::map<int, Matrix> m_vectors; ///< By field.
};

} // namespace
} // namespace shiftlab

void shiftlabReadParquet(const shiftlab::Path &path, bool withRows, const std::stop_token &stop,
                         shiftlab::Table &table)
{
    try {
        shiftlab::ParquetTable file(path, table);
        if (withRows)
            file.readRows(stop);
    } catch (const parquet::ParquetException &error) {
        shiftlab::require(arrow::Status::Invalid(error.what()));
    }
}
