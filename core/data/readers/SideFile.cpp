#include "core/data/readers/SideFile.h"

#include "core/base/FileErrors.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/Formats.h"

#include <ranges>

namespace shiftlab {
namespace {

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
    TextLines lines = file.records();
    if (lines.empty())
        throw InputError("the file is empty");
    const std::string_view last = lines.back().text;
    const auto gap = last.find_first_of(last.contains('\t')  ? "\t"
                                        : last.contains(';') ? ";"
                                                             : ",");
    const Dialect dialect{gap != std::string_view::npos ? last[gap]
                          : isImageListLine(last)       ? ' '
                                                        : '\n'};
    if (lines.size() == 1 && samples.features.rows() > 1) { // All on one line.
        requireUtf8(last, lines.back().number);
        return cellsOf(last, {dialect.separator == '\n' ? ' ' : dialect.separator});
    }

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
    const bool hasHeader = !chosen.empty() || spare == 1 || isHeader(lines.front());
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
            names.push_back(unguarded(cells[nameColumn]));
    }
    // The first line is a header only if it looks like none of the labels.
    if (hasHeader && role == FieldRole::Labels && header[column] != "0"
        && std::ranges::contains(values, header[column])) {
        values.insert(values.begin(), header[column]);
        if (nameColumn != column)
            names.insert(names.begin(), unguarded(header[nameColumn]));
    }
    return inOrderOf(samples.names, names, values);
}

} // namespace

Strings readSideFile(const Path &path, FieldRole role, const std::string &chosen,
                     const Samples &samples, const std::string &encoding)
{
    requireReadableFile(path);
    return readingFile(path, [&] {
        if (const auto arrays = openArrayFile(path))
            return listInArrays(*arrays, role, chosen);
        return listInText(TextFile(path, encoding), role, chosen, samples);
    });
}

} // namespace shiftlab
