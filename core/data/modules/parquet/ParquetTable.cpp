#include "core/base/Threads.h"
#include "core/data/modules/parquet/ArrowCells.h"
#include "core/data/readers/Parquet.h"

#include <arrow/chunked_array.h>
#include <arrow/io/file.h>
#include <arrow/type.h>
#include <arrow/type_traits.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <cmath>
#include <utility>

namespace shiftlab {

namespace {

// Numbers are decoded in batches of this shape, which stay in the cache until they are turned into
// rows. The height is no power of two, or the columns would compete for the same cache lines.
constexpr Index batchRows = 30'000;
constexpr Index batchColumns = 24;

/// A column of the file, which is several of the table if it holds vectors.
struct Field
{
    int index = 0;
    std::string name;
    std::shared_ptr<arrow::DataType> type;
    Index column = 0; ///< Its first in the table.
    Index width = 1;
    bool hasLongIds = false; ///< They would lose their last digits as numbers.

    bool isMeasured() const { return holdsNumbers(*type) || holdsDates(*type); }
};

/// Reads one field from top to bottom.
class FieldReader
{
public:
    FieldReader(parquet::arrow::FileReader &file, const Field &field) : m_name(field.name)
    {
        require(file.GetColumn(field.index, &m_reader));
    }

    ArrowCells next(Index rows)
    {
        ArrowCells cells;
        require(m_reader->NextBatch(rows, &cells));
        if (!cells || cells->length() != rows)
            throw InputError("the column {} is damaged", m_name);
        require(cells->ValidateFull());
        return cells;
    }

private:
    std::string m_name;
    std::unique_ptr<parquet::arrow::ColumnReader> m_reader;
};

/// Only this many rows are read, so a file that holds more than it declares is refused here.
Index rowCountOf(const parquet::FileMetaData &metadata)
{
    Index left = metadata.num_rows();
    for (int index = 0; left >= 0 && index < metadata.num_row_groups(); ++index) {
        const auto group = metadata.RowGroup(index);
        bool agrees = group->num_rows() >= 0;
        for (int leaf = 0; leaf < metadata.num_columns(); ++leaf) {
            const bool isList = metadata.schema()->Column(leaf)->max_repetition_level() > 0;
            agrees =
                agrees && (isList || group->ColumnChunk(leaf)->num_values() == group->num_rows());
        }
        left = agrees ? left - group->num_rows() : -1;
    }
    if (left != 0)
        throw InputError("the file is damaged");
    return metadata.num_rows();
}

class ParquetTable
{
public:
    ParquetTable(const Path &path, Table &table, const std::stop_token &stop)
        : m_table(table), m_stop(stop)
    {
        const std::shared_ptr<arrow::Schema> schema = open(path);
        requireRoomFor(double(m_rows), schema->num_fields());
        if (schema->metadata())
            table.representation = schema->metadata()->Get("backbone").ValueOr("");
        for (const auto &field : schema->fields())
            addColumns(m_fields.emplace_back(int(m_fields.size()), field->name(), field->type(),
                                             table.width()));
    }

    void readRows()
    {
        m_table.numbers = allocateFeatures(m_rows, m_table.width());
        const auto isVectors = [](const Field &field) { return holdsVectors(*field.type); };
        for (auto first = m_fields.begin(); first != m_fields.end();) {
            if (isVectors(*first)) {
                readVectors(*first++);
                continue;
            }
            const auto end = std::find_if(
                first, std::ranges::next(first, batchColumns, m_fields.end()), isVectors);
            readNumbers({std::exchange(first, end), end});
        }
        parallelFor(std::ssize(m_fields), [&](Index i) { readTexts(m_fields[i]); }, m_stop);
    }

private:
    /// Returns the types that the file declares. Its texts are read as dictionaries all the same.
    std::shared_ptr<arrow::Schema> open(const Path &path)
    {
        parquet::ReaderProperties byPage;
        byPage.enable_buffered_stream();
        parquet::arrow::FileReaderBuilder builder;
        require(builder.Open(valueOf(arrow::io::ReadableFile::Open(path.string())), byPage));
        const auto metadata = builder.raw_reader()->metadata();
        m_rows = rowCountOf(*metadata);
        parquet::ArrowReaderProperties properties;
        std::shared_ptr<arrow::Schema> schema;
        require(parquet::arrow::FromParquetSchema(metadata->schema(), properties,
                                                  metadata->key_value_metadata(), &schema));
        for (int leaf = 0; leaf < metadata->num_columns(); ++leaf)
            properties.set_read_dictionary(
                leaf, metadata->schema()->Column(leaf)->logical_type()->is_string());
        m_file = valueOf(builder.properties(properties)->Build());
        return schema;
    }

    void addColumns(Field &field)
    {
        const arrow::DataType &type = *field.type;
        if (holdsVectors(type)) {
            field.width = lengthOfFirstList(field);
            requireRoomFor(double(m_rows), double(field.column + field.width));
            for (Index place = 1; place <= field.width; ++place)
                m_table.columns.push_back({.name = fmt::format("{}{}", field.name, place)});
            return;
        }
        TableColumn &own = m_table.columns.emplace_back(field.name);
        if (holdsDates(type))
            own.type = ColumnType::Date;
        else if (type.id() == arrow::Type::DICTIONARY)
            own.type = ColumnType::Category;
        else if (!holdsNumbers(type) && !holdsTexts(type))
            own.unusable = "of the type " + type.name();
    }

    /// Calls visit(row, list) for each row, until it returns false. A row may have no list.
    void visitLists(const Field &field, const auto &visit) const
    {
        constexpr Index listsAtOnce = 500;
        FieldReader reader(*m_file, field);
        for (Index row = 0; row < m_rows;) {
            throwIfCancelled(m_stop);
            for (const ArrowCells &list :
                 listsIn(reader.next(std::min(listsAtOnce, m_rows - row)))) {
                if (!visit(row++, list))
                    return;
            }
        }
    }

    Index lengthOfFirstList(const Field &field) const
    {
        Index length = 0;
        visitLists(field, [&](Index /*row*/, const ArrowCells &list) {
            length = list ? list->length() : 0;
            return list == nullptr;
        });
        return length;
    }

    void readVectors(const Field &field)
    {
        visitLists(field, [&](Index row, const ArrowCells &list) {
            auto values = m_table.numbers.row(row).segment(field.column, field.width).transpose();
            if (list && list->length() != field.width) {
                throw InputError(
                    "the lists in {} differ in length: row {} has {}, and the first has {}",
                    field.name, row + 1, list->length(), field.width);
            }
            if (list)
                copyNumbers(list, values);
            else
                values.setConstant(std::nan(""));
            return true;
        });
    }

    /// For adjacent fields of one column each. Those that hold no numbers get NaN.
    void readNumbers(std::span<Field> fields)
    {
        constexpr double longestExact = 1e15;
        const Index width = std::ssize(fields);
        std::vector<std::optional<FieldReader>> readers(width);
        for (Index i = 0; i < width; ++i) {
            if (fields[i].isMeasured())
                readers[i].emplace(*m_file, fields[i]);
        }
        Eigen::MatrixXd batch =
            Eigen::MatrixXd::Constant(std::min(batchRows, m_rows), width, std::nan(""));
        for (Index first = 0; first < m_rows; first += batchRows) {
            const Index rows = std::min(batchRows, m_rows - first);
            const auto decode = [&](Index i) {
                if (!readers[i])
                    return;
                auto numbers = batch.col(i).head(rows);
                copyNumbers(readers[i]->next(rows), numbers);
                if (arrow::is_integer(fields[i].type->id())
                    && numbers.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>() >= longestExact)
                    fields[i].hasLongIds = true;
            };
            parallelFor(width, decode, m_stop);
            forEachBlock(rows, batchRows / 16, [&](Index start, Index size) {
                m_table.numbers.block(first + start, fields.front().column, size, width) =
                    batch.middleRows(start, size);
            });
        }
    }

    void readTexts(const Field &field)
    {
        if (m_rows > 0 && (holdsTexts(*field.type) || field.hasLongIds))
            m_table.columns[field.column].texts = textsIn(FieldReader(*m_file, field).next(m_rows));
    }

    Table &m_table;
    std::stop_token m_stop;
    std::unique_ptr<parquet::arrow::FileReader> m_file;
    Index m_rows = 0;
    std::vector<Field> m_fields;
};

} // namespace

} // namespace shiftlab

void shiftlabReadParquet(const shiftlab::Path &path, bool withRows, const std::stop_token &stop,
                         shiftlab::Table &table)
{
    try {
        shiftlab::ParquetTable file(path, table, stop);
        if (withRows)
            file.readRows();
    } catch (const parquet::ParquetException &error) {
        shiftlab::require(arrow::Status::Invalid(error.what()));
    }
}
