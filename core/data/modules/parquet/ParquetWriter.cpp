#include "core/data/ParquetWriter.h"
#include "core/base/Error.h"
#include "core/data/CellText.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/writer.h>

#include <cmath>

namespace shiftlab {

namespace {

void requireWritten(const arrow::Status &status)
{
    if (!status.ok())
        throw InputError("cannot write: {}", status.message());
}

/// `cell(row)` is optional, and a gap becomes a null.
template <typename Builder>
std::shared_ptr<arrow::Array> arrayOfCells(Index rows, const auto &cell)
{
    Builder builder;
    requireWritten(builder.Reserve(rows));
    for (Index row = 0; row < rows; ++row) {
        const auto value = cell(row);
        requireWritten(value ? builder.Append(*value) : builder.AppendNull());
    }
    std::shared_ptr<arrow::Array> array;
    requireWritten(builder.Finish(&array));
    return array;
}

std::shared_ptr<arrow::Array> arrayOfTexts(Index rows,
                                           const std::function<std::string(Index)> &text)
{
    return arrayOfCells<arrow::StringBuilder>(rows, [&](Index row) {
        std::string cell = text(row);
        return cell.empty() ? std::nullopt : std::optional(std::move(cell));
    });
}

std::shared_ptr<arrow::Array> arrayOfList(const ExportList &list)
{
    const Index rows = std::ssize(list.values);
    if (const auto numbers = list.wholeNumbers(); !numbers.empty())
        return arrayOfCells<arrow::Int64Builder>(
            rows, [&](Index row) { return std::optional(numbers[row]); });
    return arrayOfTexts(rows, [&](Index row) { return list.values[row]; });
}

std::shared_ptr<arrow::Array> arrayOfFeature(const Dataset &dataset, Index position)
{
    const auto values = dataset.features.col(position);
    if (const Column &column = columnOf(dataset, position); column.type != ColumnType::Number)
        return arrayOfTexts(values.size(),
                            [&](Index row) { return cellText(column, values[row]); });
    return arrayOfCells<arrow::DoubleBuilder>(values.size(), [&](Index row) {
        return std::isnan(values[row]) ? std::nullopt : std::optional(values[row]);
    });
}

} // namespace

void shiftlabWriteParquet(const Dataset &dataset, const Strings &headings, const ExportLists &lists,
                          const Path &path)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const ExportList &list : lists)
        fields.push_back(arrow::field(list.column, arrays.emplace_back(arrayOfList(list))->type()));
    for (Index position = 0; position < dataset.width(); ++position)
        fields.push_back(arrow::field(
            headings[position], arrays.emplace_back(arrayOfFeature(dataset, position))->type()));
    const auto metadata = arrow::key_value_metadata({"backbone"}, {dataset.representation});

    const auto file = arrow::io::FileOutputStream::Open(path);
    requireWritten(file.status());
    // Features seldom repeat, so a dictionary of their values would only cost time.
    const auto plain = parquet::WriterProperties::Builder().disable_dictionary()->build();
    requireWritten(parquet::arrow::WriteTable(
        *arrow::Table::Make(arrow::schema(fields, metadata), arrays), arrow::default_memory_pool(),
        *file, parquet::DEFAULT_MAX_ROW_GROUP_LENGTH, plain,
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    requireWritten((*file)->Close());
}

} // namespace shiftlab
