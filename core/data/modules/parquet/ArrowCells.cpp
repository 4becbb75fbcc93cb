#include "core/data/modules/parquet/ArrowCells.h"

#include "core/base/Error.h"
#include "core/data/readers/Cells.h"

#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/type.h>
#include <arrow/util/bit_util.h>

#include <cmath>

namespace shiftlab {

namespace {

ArrowCells cast(const ArrowCells &cells, const std::shared_ptr<arrow::DataType> &type)
{
    if (cells->type()->Equals(type))
        return cells;
    auto options = arrow::compute::CastOptions::Unsafe(type);
    options.allow_invalid_utf8 = false;
    return valueOf(arrow::compute::Cast(cells, options)).chunked_array();
}

ArrowCells chunked(std::shared_ptr<arrow::Array> array)
{
    return std::make_shared<arrow::ChunkedArray>(std::move(array));
}

Strings stringsIn(const std::shared_ptr<arrow::Array> &array)
{
    Strings strings;
    const ArrowCells texts = cast(chunked(array), arrow::large_utf8());
    for (const auto &chunk : texts->chunks()) {
        for (const auto text : static_cast<const arrow::LargeStringArray &>(*chunk))
            strings.push_back(guarded(trimmed(text.value_or(""))));
    }
    return strings;
}

void appendDictionary(const arrow::DictionaryArray &cells, TextColumn &texts)
{
    Strings values = stringsIn(cells.dictionary());
    const int null = int(values.size());
    values.emplace_back();
    std::vector<int> codes;
    codes.reserve(cells.length());
    const ArrowCells indices = cast(chunked(cells.indices()), arrow::int32());
    for (const auto &chunk : indices->chunks()) {
        const auto &own = static_cast<const arrow::Int32Array &>(*chunk);
        const std::size_t first = codes.size();
        codes.append_range(std::span(own.raw_values(), own.length()));
        for (std::int64_t row = 0; own.null_count() > 0 && row < own.length(); ++row)
            codes[first + row] = own.IsNull(row) ? null : codes[first + row];
    }
    texts.append(codes, values);
}

} // namespace

void require(const arrow::Status &status)
{
    if (!status.ok()) {
        throw InputError("it cannot be read as Parquet ({})",
                         status.message().substr(0, status.message().find('\n')));
    }
}

bool holdsNumbers(const arrow::DataType &type)
{
    return arrow::is_numeric(type.id()) || arrow::is_decimal(type.id())
           || type.id() == arrow::Type::NA;
}

bool holdsDates(const arrow::DataType &type)
{
    return type.id() == arrow::Type::DATE32 || type.id() == arrow::Type::DATE64
           || type.id() == arrow::Type::TIMESTAMP;
}

bool holdsTexts(const arrow::DataType &type)
{
    return arrow::is_string(type.id()) || type.id() == arrow::Type::STRING_VIEW
           || type.id() == arrow::Type::BOOL || type.id() == arrow::Type::DICTIONARY;
}

bool holdsVectors(const arrow::DataType &type)
{
    return arrow::is_list(type.id()) && holdsNumbers(*type.field(0)->type());
}

void copyNumbers(const ArrowCells &cells, Eigen::Ref<Vector> numbers)
{
    if (holdsDates(*cells->type())) {
        constexpr double millisecondsPerDay = 86'400'000;
        copyNumbers(cast(cast(cells, arrow::timestamp(arrow::TimeUnit::MILLI)), arrow::int64()),
                    numbers);
        numbers /= millisecondsPerDay;
        return;
    }
    const ArrowCells doubles = cast(cells, arrow::float64());
    double *to = numbers.data();
    for (const auto &chunk : doubles->chunks()) {
        const auto &own = static_cast<const arrow::DoubleArray &>(*chunk);
        std::copy_n(own.raw_values(), own.length(), to);
        for (std::int64_t row = 0; own.null_count() > 0 && row < own.length(); ++row) {
            if (!arrow::bit_util::GetBit(own.null_bitmap_data(), own.offset() + row))
                to[row] = std::nan("");
        }
        to += own.length();
    }
}

TextColumn textsIn(const ArrowCells &cells)
{
    TextColumn texts;
    texts.reserve(cells->length());
    for (const auto &chunk : cells->chunks()) {
        if (chunk->type_id() == arrow::Type::DICTIONARY) {
            appendDictionary(static_cast<const arrow::DictionaryArray &>(*chunk), texts);
            continue;
        }
        for (const std::string &text : stringsIn(chunk))
            texts.add(text);
    }
    return texts;
}

std::vector<ArrowCells> listsIn(const ArrowCells &cells)
{
    std::vector<ArrowCells> lists;
    const ArrowCells uniform = cast(cells, arrow::large_list(arrow::float64()));
    for (const auto &chunk : uniform->chunks()) {
        const auto &rows = static_cast<const arrow::LargeListArray &>(*chunk);
        for (std::int64_t row = 0; row < rows.length(); ++row)
            lists.push_back(rows.IsNull(row) ? nullptr : chunked(rows.value_slice(row)));
    }
    return lists;
}

} // namespace shiftlab
