#include "core/data/readers/Formats.h"

#include "core/data/images/ImageFiles.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TextFormats.h"

#include <ranges>

namespace shiftlab {
namespace {

void refuseKnownKinds(const Path &path, const std::string &extension)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> advice{
        {{".xlsx .xls .xlsm .ods .numbers", "a spreadsheet; save it as CSV"},
         {".pkl .pickle .pt .pth .joblib", "a Python pickle; save the arrays with numpy.savez"},
         {".parquet .feather .arrow", "an Arrow table; save it as CSV or NPZ"},
         {".zip .gz .tgz .tar .bz2 .xz .7z .rar", "an archive; unpack it first"},
         {".shiftlab", "a session, not a dataset"}}};
    for (const auto &[extensions, what] : advice) {
        if (std::ranges::contains(split(extensions, ' '), extension))
            throw InputError("it is {}", what);
    }
    if (isImageName(path.string()))
        throw InputError("it is a single image; choose its folder");
}

Strings listInArrays(ArrayFile &file, FieldRole role, const std::string &chosen)
{
    if (!chosen.empty())
        return file.readList(file.named(chosen));
    Arrays lists = file.arrays();
    std::erase_if(lists, [](const ArrayInfo &a) { return !a.unusable.empty() || !a.isVector(); });
    if (lists.size() > 1)
        std::erase_if(lists,
                      [&](const ArrayInfo &a) { return parseFieldName(a.name).role != role; });
    if (lists.size() != 1)
        throw InputError("it must hold one list, and it holds {}", listed(file.arrays()));
    return file.readList(lists.front());
}

/// Puts values that are listed by name in the samples' order.
Strings inOrderOf(const Strings &sampleNames, const Strings &names, const Strings &values)
{
    if (sampleNames.empty() || names.empty() || names == sampleNames)
        return values;
    std::map<std::string_view, std::string_view> valueOf;
    for (const auto &[name, value] : std::views::zip(names, values)) {
        if (!valueOf.emplace(name, value).second)
            throw InputError("it lists the sample {} twice", excerpt(name));
    }
    Strings ordered;
    for (const std::string &name : sampleNames) {
        if (!valueOf.contains(name))
            throw InputError("it does not list the sample {}", excerpt(name));
        ordered.emplace_back(valueOf[name]);
    }
    return ordered;
}

Strings listInText(const TextFile &file, FieldRole role, const std::string &chosen,
                   const Samples &samples)
{
    TextLines lines = file.lines(true);
    std::erase_if(lines, [](const TextLine &line) {
        return line.text.find_first_not_of(",;\t ") == std::string_view::npos;
    });
    if (lines.empty())
        throw InputError("the file is empty");
    const std::string_view last = lines.back().text;
    const auto gap = last.find_first_of(last.contains('\t')  ? "\t"
                                        : last.contains(';') ? ";"
                                                             : ",");
    const Dialect dialect{gap != std::string_view::npos ? last[gap]
                          : isImageListLine(last)       ? ' '
                                                        : '\n'};
    if (lines.size() == 1 && samples.features.rows() > 1) // All on one line.
        return cellsOf(last, {dialect.separator == '\n' ? ' ' : dialect.separator});

    const auto isHeader = [&](const TextLine &line) {
        return std::ranges::any_of(cellsOf(line.text, dialect), [&](const std::string &cell) {
            const FieldName name = parseFieldName(cell);
            return name.role == role && name.qualifier.empty() && cell.size() > 1;
        });
    };
    // Titles stand in the lines that there are too many of.
    const Index spare = std::max<Index>(std::ssize(lines) - samples.features.rows(), 0);
    const auto top = lines | std::views::take(spare);
    if (const auto found = std::ranges::find_last_if(top, isHeader); !found.empty())
        lines.erase(lines.begin(), found.begin());
    const Strings header = cellsOf(lines.front().text, dialect);
    const bool hasHeader = !chosen.empty() || spare == 1
                           || (isHeader(lines.front()) && (spare > 0 || header.size() > 1));
    ReadOptions options;
    (role == FieldRole::Labels ? options.labels : options.names) = chosen;
    std::vector<bool> settled;
    const ColumnRoles roles =
        namedRoles(hasHeader ? header : Strings(header.size()), options, settled);
    const auto columnOf = [&](FieldRole wanted, std::size_t otherwise) {
        const auto found = std::ranges::find(roles, wanted);
        return found == roles.end() ? otherwise : std::size_t(found - roles.begin());
    };
    const std::size_t nameColumn = columnOf(FieldRole::Names, 0);
    const std::size_t column =
        role == FieldRole::Names ? nameColumn : columnOf(role, header.size() - 1);

    Strings names;
    Strings values;
    for (const TextLine &line : lines | std::views::drop(hasHeader ? 1 : 0)) {
        requireUtf8(line.text, line.number);
        Strings cells = cellsOf(line.text, dialect);
        cells.resize(header.size());
        values.push_back(classInCell(cells[column], '.'));
        if (nameColumn != column)
            names.push_back(cells[nameColumn]);
    }
    // One line too many is a header only if it looks like none of the labels.
    if (hasHeader && role == FieldRole::Labels && header[column] != "0"
        && std::ranges::contains(values, header[column]))
        values.insert(values.begin(), header[column]);
    return inOrderOf(samples.names, names, values);
}

} // namespace

std::unique_ptr<ArrayFile> openArrayFile(const Path &path)
{
    const std::string extension = lowerCase(path.extension().string());
    refuseKnownKinds(path, extension);
    const std::string start = readFile(path, 8);
    if (start.empty())
        throw InputError("the file is empty");
    if (start.starts_with("\x93NUMPY") || extension == ".npy")
        return openNpyFile(path);
    if (start.starts_with("PK\3\4") || extension == ".npz")
        return openNpzFile(path);
    if (start.starts_with("\x89HDF") || extension == ".h5" || extension == ".hdf5")
        return openHdf5File(path);
    if (start == "MATLAB 5" || start == "MATLAB 7" || extension == ".mat")
        return openMatFile(path);
    return nullptr;
}

SourceKind formatOf(const TextFile &file)
{
    constexpr std::size_t linesToTry = 12;
    std::string_view text = file.text();
    Index libsvm = 0;
    Index images = 0;
    Index others = 0;
    for (std::size_t tried = 0; tried < linesToTry && !text.empty();) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        const std::string_view line = trimmed(text.substr(0, end + 1));
        text.remove_prefix(end + 1);
        if (line.find_first_not_of(",;\t ") == std::string_view::npos || line.starts_with('%')
            || line.starts_with('#'))
            continue;
        const std::string start = lowerCase(line.substr(0, 10));
        if (start.starts_with("@relation") || start == "@attribute")
            return SourceKind::Arff;
        ++tried;
        // A line with a label alone may be LIBSVM's row of zeros.
        if (!parseReal(line))
            ++(isLibsvmLine(line) ? libsvm : isImageListLine(line) ? images : others);
    }
    if (libsvm > others)
        return SourceKind::Libsvm;
    return images > 0 && images >= others ? SourceKind::ImageList : SourceKind::Table;
}

Strings readSideFile(const Path &path, FieldRole role, const std::string &chosen,
                     const Samples &samples, const std::string &encoding)
{
    requireReadableFile(path);
    try {
        if (const auto arrays = openArrayFile(path))
            return listInArrays(*arrays, role, chosen);
        return listInText(TextFile(path, encoding), role, chosen, samples);
    } catch (const InputError &error) {
        throw InputError("{}: {}", path.string(), error.what());
    }
}

} // namespace shiftlab
