#include "core/data/readers/OrangeHeader.h"

#include "core/data/readers/Cells.h"

namespace shiftlab {
namespace {

/// Returns whether `word` is a type. A list of values, such as "low high", declares a category.
bool declareType(TableColumn &column, std::string_view word)
{
    if (word == "c" || word == "continuous")
        column.type = ColumnType::Number;
    else if (word == "d" || word == "discrete" || word.contains(' '))
        column.type = ColumnType::Category;
    else
        return std::ranges::contains(names("", "s", "string", "text", "t", "time"), word);
    return true;
}

/// Returns whether `word` is a flag, or an attribute such as unit=cm.
bool declareFlag(TableColumn &column, std::string_view word)
{
    if (word == "c" || word == "class")
        column.role = FieldRole::Labels;
    else if (word == "m" || word == "meta")
        column.unusable = "marked as meta";
    else if (word == "i" || word == "ignore")
        column.unusable = "marked to be ignored";
    else if (word == "w" || word == "weight")
        column.unusable = "sample weights";
    else
        return word.empty() || word.contains('=');
    return true;
}

/// A meta column of strings names the samples.
void declareNames(TableColumn &column, bool holdsStrings)
{
    if (holdsStrings && column.unusable == "marked as meta")
        column.role = FieldRole::Names;
}

/// Whether most cells are words that Orange uses for types.
bool holdsTypes(const Strings &cells)
{
    TableColumn unused;
    return 2
               * std::ranges::count_if(cells,
                                       [&](const std::string &cell) {
                                           return !cell.empty() && !cell.contains(' ')
                                                  && declareType(unused, cell);
                                       })
           >= std::ssize(cells);
}

bool holdsFlags(const Strings &cells)
{
    TableColumn unused;
    const auto isFlag = [&](std::string_view word) { return declareFlag(unused, word); };
    return std::ranges::all_of(cells, [&](const std::string &cell) {
        return std::ranges::all_of(split(cell, ' '), isFlag);
    });
}

std::vector<TableColumn> declaredColumns(const Strings &header, Strings types, Strings flags)
{
    types.resize(header.size());
    flags.resize(header.size());
    std::vector<TableColumn> columns;
    for (std::size_t i = 0; i < header.size(); ++i) {
        TableColumn &column = columns.emplace_back(header[i]);
        if (!declareType(column, types[i]))
            throw InputError("the column {} has the type {}, which Orange's format lacks",
                             header[i], excerpt(types[i]));
        for (const std::string_view flag : split(flags[i], ' '))
            declareFlag(column, flag);
        declareNames(column, types[i].starts_with('s') && !column.type);
    }
    return columns;
}

} // namespace

std::optional<OrangeHeader> takeOrangeHeader(TextLines &lines)
{
    constexpr std::size_t mostTitles = 5;
    for (std::size_t line = 1; line <= mostTitles && line + 1 < lines.size(); ++line) {
        const std::string_view text = lines[line].text;
        if (parseReal(text.substr(0, text.find_first_of("\t;,"))))
            break; // The data has begun.
        const Dialect dialect{text.contains('\t') ? '\t' : text.contains(';') ? ';' : ','};
        const Strings types = cellsOf(text, dialect);
        const Strings next = cellsOf(lines[line + 1].text, dialect);
        // A line without flags is blank, and so not among the lines.
        const bool hasFlags = holdsFlags(next) || std::ranges::contains(next, "class");
        const bool blankFlags =
            dialect.separator == '\t' && lines[line + 1].number == lines[line].number + 2;
        // Rows of one-letter codes can look like types and flags too.
        const bool plainFlags =
            std::ranges::any_of(next, [](const auto &flag) { return flag.size() != 1; });
        if (types.size() < 2 || !holdsTypes(types) || !(hasFlags ? plainFlags : blankFlags))
            continue;
        OrangeHeader header{declaredColumns(cellsOf(lines[line - 1].text, dialect), types,
                                            hasFlags ? next : Strings()),
                            dialect.separator == '\t'  ? Separator::Tab
                            : dialect.separator == ';' ? Separator::Semicolon
                                                       : Separator::Comma};
        lines.erase(lines.begin() + Index(line), lines.begin() + Index(line) + (hasFlags ? 2 : 1));
        return header;
    }
    return std::nullopt;
}

void takeOrangePrefix(TableColumn &column)
{
    const std::size_t mark = column.name.find('#');
    if (mark == 0 || mark > 2 || mark + 1 == column.name.size()
        || column.name.find_first_not_of("cmiwCDST") != mark)
        return;
    const std::string prefix = column.name.substr(0, mark);
    for (const char letter : prefix) {
        const std::string word = lowerCase({&letter, 1});
        word[0] == letter ? declareFlag(column, word) : declareType(column, word);
    }
    declareNames(column, prefix.contains('S'));
    column.name.erase(0, mark + 1);
}

} // namespace shiftlab
