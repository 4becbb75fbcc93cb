#include "tests/core/model/TableWriters.h"

#include "core/base/Zip.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <fmt/format.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>
#include <zlib.h>

#include <ranges>

namespace shiftlab::testing {
namespace {

using Columns = std::vector<WrittenColumn>;

std::string lineOf(const Columns &columns, const char *separator, const auto &cellOf)
{
    return joined(columns | std::views::transform(cellOf), separator) + '\n';
}

std::string bodyOf(const Columns &columns, const char *separator, const std::string &gap)
{
    std::string text;
    for (std::size_t row = 0; row < columns.front().cells.size(); ++row)
        text += lineOf(columns, separator, [&](const WrittenColumn &column) {
            return column.cells[row].empty() ? gap : column.cells[row];
        });
    return text;
}

std::string arffOf(const Columns &columns)
{
    std::string text = "@relation test\n";
    for (const WrittenColumn &column : columns) {
        Strings values;
        for (const std::string &cell : column.cells) {
            if (!cell.empty() && !std::ranges::contains(values, cell))
                values.push_back(cell);
        }
        text += fmt::format("@attribute {} {}\n", column.heading,
                            column.holdsNumbers ? "numeric" : '{' + joined(values, ",") + '}');
    }
    return text + "@data\n" + bodyOf(columns, ",", "?");
}

std::string orangeOf(const Columns &columns)
{
    const auto typeOf = [](const WrittenColumn &column) {
        return column.holdsNumbers ? "continuous" : "discrete";
    };
    const auto flagOf = [](const WrittenColumn &column) {
        return lowerCase(column.heading) == "label" ? "class" : "";
    };
    return lineOf(columns, "\t", &WrittenColumn::heading) + lineOf(columns, "\t", typeOf)
           + lineOf(columns, "\t", flagOf) + bodyOf(columns, "\t", "?");
}

void writeWorkbook(const Columns &columns, const Path &file)
{
    std::string rows;
    for (std::size_t row = 0; row <= columns.front().cells.size(); ++row) {
        rows += fmt::format(R"(<row r="{}">)", row + 1);
        for (const auto [i, column] : std::views::enumerate(columns)) {
            const std::string &cell = row == 0 ? column.heading : column.cells[row - 1];
            if (row > 0 && column.holdsNumbers && !cell.empty())
                rows += fmt::format(R"(<c r="{:c}{}"><v>{}</v></c>)", 'A' + i, row + 1, cell);
            else if (!cell.empty())
                rows += fmt::format(R"(<c r="{:c}{}" t="inlineStr"><is><t>{}</t></is></c>)",
                                    'A' + i, row + 1, cell);
        }
        rows += "</row>";
    }
    const auto link = [](const char *type, const char *target) {
        return fmt::format(
            R"(<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" Target="{}"/></Relationships>)",
            type, target);
    };
    writeZip(file, {{"_rels/.rels", link("officeDocument", "xl/workbook.xml")},
                    {"xl/workbook.xml",
                     R"(<workbook><sheets><sheet name="data" r:id="rId1"/></sheets></workbook>)"},
                    {"xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")},
                    {"xl/worksheets/sheet1.xml",
                     "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}});
}

void writeParquet(const Columns &columns, const Path &file)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const WrittenColumn &column : columns) {
        arrow::DoubleBuilder numbers;
        arrow::StringBuilder texts;
        for (const std::string &cell : column.cells) {
            PARQUET_THROW_NOT_OK(parseReal(cell) ? numbers.Append(*parseReal(cell))
                                                 : numbers.AppendNull());
            PARQUET_THROW_NOT_OK(cell.empty() ? texts.AppendNull() : texts.Append(cell));
        }
        arrays.push_back((column.holdsNumbers ? numbers.Finish() : texts.Finish()).ValueOrDie());
        fields.push_back(arrow::field(column.heading, arrays.back()->type()));
    }
    PARQUET_THROW_NOT_OK(parquet::arrow::WriteTable(
        *arrow::Table::Make(arrow::schema(fields), arrays), arrow::default_memory_pool(),
        arrow::io::FileOutputStream::Open(file).ValueOrDie()));
}

} // namespace

void writeTable(const Columns &columns, const Path &file)
{
    const Path extension = file.extension();
    if (extension == ".xlsx") {
        writeWorkbook(columns, file);
    } else if (extension == ".parquet") {
        writeParquet(columns, file);
    } else if (extension == ".gz") {
        const std::unique_ptr<gzFile_s, int (*)(gzFile)> packed(gzopen(file.c_str(), "wb"),
                                                                gzclose);
        gzputs(
            packed.get(),
            (lineOf(columns, "\t", &WrittenColumn::heading) + bodyOf(columns, "\t", "NA")).c_str());
    } else {
        writeFileAtomically(
            file, {extension == ".arff" ? arffOf(columns)
                   : extension == ".tab"
                       ? orangeOf(columns)
                       : lineOf(columns, ",", &WrittenColumn::heading) + bodyOf(columns, ",", "")});
    }
}

} // namespace shiftlab::testing
