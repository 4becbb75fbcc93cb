#include "core/data/Export.h"

#include "core/base/Csv.h"
#include "core/base/DraftFile.h"
#include "core/base/FileErrors.h"
#include "core/base/Hash.h"
#include "core/base/TextFile.h"
#include "core/base/Zip.h"
#include "core/data/CellText.h"
#include "core/data/ParquetWriter.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnLists.h"
#include "core/platform/Module.h"

#include <matio.h>

#include <fstream>
#include <ranges>

namespace shiftlab {
namespace {

ExportLists listsOf(const Dataset &dataset)
{
    Strings labels;
    for (Index row = 0; dataset.hasLabels() && row < dataset.size(); ++row)
        labels.emplace_back(dataset.classOf(row));
    Strings marks(dataset.queryRows.empty() ? 0 : dataset.size(), "0");
    for (const Index row : dataset.queryRows)
        marks[row] = "1";
    ExportLists lists{{"names", "name", dataset.sampleNames},
                      {"labels", "label", labels},
                      {"is_query", "is_query", marks},
                      {"backbone", "",
                       Strings(dataset.representation.empty() ? 0 : 1, dataset.representation),
                       true}};
    for (auto &[variable, values] : columnLists(dataset.columns))
        lists.push_back({variable, "", std::move(values), true});
    std::erase_if(lists, [](const ExportList &list) { return list.values.empty(); });
    return lists;
}

bool fitsSinglePrecision(const MatrixView &matrix)
{
    return (matrix.cast<float>().cast<double>().array() == matrix.array() || matrix.array().isNaN())
        .all();
}

std::string npyBytes(std::string_view type, std::string_view shape, std::string_view data)
{
    constexpr std::size_t headerLength = 118; // The data starts at byte 128.
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
    return fmt::format("\x93NUMPY\1{0}{1}{0}{2:<{3}}\n", '\0', char(headerLength), header,
                       headerLength - 1)
        .append(data);
}

std::string npyBytes(const ExportList &list)
{
    const std::string shape = fmt::format("{},", list.values.size());
    if (const auto numbers = list.wholeNumbers(); !numbers.empty())
        return npyBytes("<i8", shape, bytesOf<std::int64_t>(numbers));
    Strings texts;
    std::size_t longest = 4;
    for (const std::string &value : list.values)
        longest = std::max(longest, texts.emplace_back(recoded(value, "UTF-8", "UTF-32LE")).size());
    for (std::string &text : texts)
        text.resize(longest);
    return npyBytes(fmt::format("<U{}", longest / 4), shape, joined(texts, ""));
}

std::string npyBytes(const MatrixView &matrix)
{
    const std::string shape = fmt::format("{}, {}", matrix.rows(), matrix.cols());
    if (!fitsSinglePrecision(matrix))
        return npyBytes("<f8", shape, bytesOf(std::span(matrix.data(), matrix.size())));
    const FloatMatrix single = matrix.cast<float>();
    return npyBytes("<f4", shape, bytesOf(std::span(single.data(), single.size())));
}

void writeNpz(const NamedMatrices &matrices, const ExportLists &lists, const Path &path)
{
    std::vector<std::pair<std::string, std::string>> entries;
    for (const auto &[name, matrix] : matrices)
        entries.emplace_back(name + ".npy", npyBytes(matrix));
    for (const ExportList &list : lists)
        entries.emplace_back(list.variable + ".npy", npyBytes(list));
    writeZip(path, entries);
}

/// `stored` is the transpose, since MATLAB keeps columns first.
template <typename Scalar>
matvar_t *matArray(const char *name, MatrixOf<Scalar> stored)
{
    constexpr bool single = std::same_as<Scalar, float>;
    std::array shape{std::size_t(stored.cols()), std::size_t(stored.rows())};
    return Mat_VarCreate(name, single ? MAT_C_SINGLE : MAT_C_DOUBLE,
                         single ? MAT_T_SINGLE : MAT_T_DOUBLE, 2, shape.data(), stored.data(), 0);
}

matvar_t *matArray(const ExportList &list)
{
    if (const auto numbers = list.wholeNumbers(); !numbers.empty() && list.variable != "names") {
        const Eigen::Map<const MatrixOf<std::int64_t>> row(numbers.data(), 1, std::ssize(numbers));
        return matArray<double>(list.variable.c_str(), row.cast<double>());
    }
    std::array shape{list.values.size(), 1UZ};
    matvar_t *cells =
        Mat_VarCreate(list.variable.c_str(), MAT_C_CELL, MAT_T_CELL, 2, shape.data(), nullptr, 0);
    for (int i = 0; i < std::ssize(list.values); ++i) {
        std::string text = recoded(list.values[i], "UTF-8", "UTF-16LE");
        shape = {1, text.size() / 2};
        Mat_VarSetCell(
            cells, i,
            Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UTF16, 2, shape.data(), text.data(), 0));
    }
    return cells;
}

void writeMat(const NamedMatrices &matrices, const ExportLists &lists, const Path &path)
{
    Index size = 0;
    for (const auto &[name, matrix] : matrices)
        size += matrix.size();
    constexpr Index mostValuesInVersion5 = 250'000'000; // A variable must stay under 2 GB.
    const auto lock = lockMatioAndHdf5();
    const mat_ft version = size > mostValuesInVersion5 ? MAT_FT_MAT73 : MAT_FT_MAT5;
    std::unique_ptr<mat_t, decltype(&Mat_Close)> file(Mat_CreateVer(path.c_str(), nullptr, version),
                                                      Mat_Close);
    const auto write = [&](matvar_t *variable) {
        const bool written =
            file && variable && Mat_VarWrite(file.get(), variable, MAT_COMPRESSION_NONE) == 0;
        Mat_VarFree(variable);
        if (!written)
            throw InputError("cannot write; is the disk full?");
    };
    for (const auto &[name, matrix] : matrices)
        write(fitsSinglePrecision(matrix)
                  ? matArray<float>(name.c_str(), matrix.transpose().cast<float>())
                  : matArray<double>(name.c_str(), matrix.transpose()));
    for (const ExportList &list : lists)
        write(matArray(list));
    file.reset();
    // matio does not notice a full disk.
    if (const auto check = openMatFile(path);
        check->arrays().size() != lists.size() + matrices.size()
        || std::cmp_less(file_size(path), 4 * size))
        throw InputError("cannot write; is the disk full?");
}

/// A cell of text. It is quoted where it would otherwise read back as a gap or, if it is a
/// category, as a number.
std::string textCell(const std::string &text, bool isCategory)
{
    if (guarded(text) != text || (isCategory && parseReal(text)))
        return '"' + text + '"';
    const std::string line = csvLine({text});
    return line.substr(0, line.size() - 1);
}

void writeCsv(const Dataset &dataset, const Strings &headings, const ExportLists &described,
              const Path &path, RunContext &context)
{
    auto header =
        described | std::views::transform(&ExportList::column) | std::ranges::to<Strings>();
    header.append_range(headings);

    std::ofstream output(path, std::ios::binary);
    output << csvLine(header);
    std::string line;
    for (Index row = 0; row < dataset.size(); ++row) {
        if (row % 64 == 0)
            context.report(double(row) / double(dataset.size()), "writing the table");
        line.clear();
        for (const ExportList &list : described)
            line += textCell(list.values[row], false) + ',';
        for (Index i = 0; i < dataset.width(); ++i) {
            const Column &column = columnOf(dataset, i);
            if (const double value = dataset.features(row, i); column.type != ColumnType::Number)
                line += textCell(cellText(column, value), column.type == ColumnType::Category);
            else if (!std::isnan(value))
                fmt::format_to(std::back_inserter(line), "{}", value);
            line += ',';
        }
        line.back() = '\n';
        // A reader would skip a row with no filled cell.
        output << (line.find_first_not_of(",\n") == std::string::npos ? "NA" : "") << line;
    }
    if (!output.flush())
        throw InputError("cannot write; is the disk full?");
}

std::string extensionOf(const Path &path)
{
    return lowerCase(path.extension().string());
}

void writeWhole(const Path &path, RunContext &context,
                const std::function<void(const Path &)> &write)
{
    requireExportPath(path);
    context.report(0, "writing " + path.filename().string());
    DraftFile draft(path);
    namingFile(path, [&] { write(draft.path()); });
    throwIfCancelled(context.stop());
    draft.commit();
}

} // namespace

void requireExportPath(const Path &path)
{
    if (!isTablePath(path) && extensionOf(path) != ".npz" && extensionOf(path) != ".mat")
        throw InputError("{}: the name must end in .npz, .mat, .csv or .parquet", path.string());
    requireWritableFile(path);
}

bool isTablePath(const Path &path)
{
    return extensionOf(path) == ".csv" || extensionOf(path) == ".parquet";
}

void exportArrays(const NamedMatrices &matrices, const ExportLists &lists, const Path &path,
                  RunContext &context)
{
    const auto write = extensionOf(path) == ".npz" ? writeNpz : writeMat;
    writeWhole(path, context, [&](const Path &draft) { write(matrices, lists, draft); });
}

void exportTable(const Dataset &dataset, ExportLists lists, const Path &path, RunContext &context)
{
    std::erase_if(lists, [](const ExportList &list) { return list.column.empty(); });
    Strings headings;
    for (Index column = 0; column < dataset.width(); ++column) {
        const std::string &name = columnOf(dataset, column).name;
        headings.push_back(name.empty() ? fmt::format("f{}", column + 1) : name);
    }
    writeWhole(path, context, [&](const Path &draft) {
        if (extensionOf(path) == ".csv")
            writeCsv(dataset, headings, lists, draft, context);
        else
            moduleFunction<decltype(shiftlabWriteParquet)>("parquet", "shiftlabWriteParquet")(
                dataset, headings, lists, draft);
    });
}

void exportDataset(const Dataset &dataset, const Path &path, RunContext &context)
{
    if (isTablePath(path))
        exportTable(dataset, listsOf(dataset), path, context);
    else
        exportArrays({{"features", dataset.features}}, listsOf(dataset), path, context);
}

} // namespace shiftlab
