#include "core/data/readers/ColumnTypes.h"

#include "core/base/TextFile.h"
#include "core/data/Dates.h"
#include "core/data/ExpectedColumns.h"
#include "core/data/Levels.h"
#include "core/data/NameIndex.h"
#include "core/data/readers/Cells.h"

#include <cmath>
#include <set>

namespace shiftlab {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// A value for each distinct cell of a column; nothing where the cell does not fit the type.
using CellValues = std::vector<std::optional<double>>;

/// The words for no and for yes.
constexpr std::array answers{names("no", "yes"), names("false", "true"), names("n", "y"),
                             names("f", "t"), names("0", "1")};
constexpr std::size_t spelledAnswers = 2;

bool isComplete(const CellValues &values)
{
    return std::ranges::all_of(values, [](const auto &value) { return value.has_value(); });
}

/// Also reads amounts such as $5, 45% or 12 kg, provided that the column keeps to one unit.
CellValues numbersIn(const Strings &cells, char decimal)
{
    CellValues values;
    std::optional<std::string> columnUnit;
    for (const std::string &cell : cells) {
        if (values.emplace_back(numberOrGap(cell, decimal)))
            continue;
        const auto amount = amountInCell(cell, decimal);
        if (amount && !columnUnit)
            columnUnit = amount->unit;
        if (amount && amount->unit == columnUnit)
            values.back() = amount->value;
    }
    return values;
}

/// Fills `words` with the file's own for no and for yes.
CellValues answersIn(const Strings &cells, Strings &words)
{
    words.assign(2, "");
    CellValues values;
    for (const std::string &cell : cells) {
        const std::string word = nameKey(cell);
        const auto *pair = std::ranges::find_if(
            answers, [&](const auto &each) { return std::ranges::contains(each, word); });
        if (pair == answers.end()) {
            values.push_back(isMissingCell(cell) ? std::optional(gap) : std::nullopt);
            continue;
        }
        const int yes = word == pair->back() ? 1 : 0;
        values.emplace_back(yes);
        words[yes] = cell;
        if (words[1 - yes].empty())
            words[1 - yes] = pair->at(1 - yes);
    }
    if (words.front().empty())
        words = {"no", "yes"};
    return values;
}

/// Letters count only as a pair: a column that is all n, or all f, may well be a code.
bool holdsAnswers(const Strings &cells)
{
    std::set<std::string> words;
    for (std::size_t i = 0; i < cells.size() && words.size() <= 2; ++i) {
        if (!classInCell(cells[i], '.').empty() && lowerCase(cells[i]) != "nan")
            words.insert(lowerCase(cells[i]));
    }
    for (std::size_t i = 0; i + 1 < answers.size(); ++i) {
        const auto isAnswer = [&](const auto &word) {
            return std::ranges::contains(answers[i], word);
        };
        if (std::ranges::all_of(words, isAnswer) && words.size() >= (i < spelledAnswers ? 1 : 2))
            return true;
    }
    return false;
}

CellValues datesIn(const Strings &cells, const std::string &format)
{
    CellValues values;
    for (const std::string &cell : cells) {
        if (isMissingCell(cell)) {
            values.emplace_back(gap);
            continue;
        }
        // A spreadsheet's own dates arrive in ISO's format, beside any that were typed as text.
        const auto date = parseDate(cell, format);
        values.push_back(date ? date : parseDate(cell, ""));
    }
    return values;
}

/// The formats that fit the first cells, narrowed down until only one is left.
Strings dateFormatsIn(const Strings &cells)
{
    Strings formats;
    for (const std::string &cell : cells) {
        if (isMissingCell(cell))
            continue;
        Strings fitting = formats.empty() ? dateFormatsOf(cell) : formats;
        std::erase_if(fitting, [&](const std::string &format) { return !parseDate(cell, format); });
        if (fitting.empty() && formats.empty())
            break;
        formats = fitting.empty() ? formats : fitting;
        if (formats.size() == 1)
            break;
    }
    return formats;
}

/// Whether most of the first cells are dates. Any other cell is then a fault, and no category.
bool holdsDates(const Strings &cells)
{
    Index balance = 0;
    for (std::size_t i = 0; i < std::min(cells.size(), 20UZ); ++i)
        balance += isMissingCell(cells[i]) ? 0 : dateFormatsOf(cells[i]).empty() ? -1 : 1;
    return balance > 0 && !dateFormatsIn(cells).empty();
}

std::string chooseDateFormat(const Table &table, Index column, const ColumnUse &use,
                             DateOrder order)
{
    const Strings &cells = table.columns[column].texts.distinct();
    const Strings formats = dateFormatsIn(cells);
    if (formats.size() < 2)
        return formats.empty() ? "" : formats.front();
    if (order != DateOrder::Automatic)
        return isMonthFirst(formats[0]) == (order == DateOrder::MonthFirst) ? formats[0]
                                                                            : formats[1];
    if (use.expected && std::ranges::contains(formats, use.expected->dateFormat))
        return use.expected->dateFormat;
    throw AmbiguousTable("the dates in {}, such as {}, could start with the day or the month; add "
                         "date-order=day-first or date-order=month-first",
                         table.describe(column),
                         excerpt(*std::ranges::find_if_not(cells, isMissingCell)));
}

CellValues categoriesIn(Table &table, Index column, const ReadOptions &options, Strings &categories)
{
    const TextColumn &texts = table.columns[column].texts;
    Strings spellings;
    for (const std::string &cell : texts.distinct())
        spellings.push_back(classInCell(cell, table.decimal));
    Levels levels = levelsOf(texts, spellings, options);
    if (!levels.merged.empty())
        table.notes.push_back(
            fmt::format("in {}, read {}", table.titleOf(column), abridged(levels.merged, 3)));
    categories = std::move(levels.names);
    CellValues values;
    for (const int level : levels.ofSpelling)
        values.emplace_back(level == noLabel ? gap : level);
    return values;
}

/// The option decides, then the other dataset, and then the column itself.
ColumnType chooseType(const Table &table, Index column, const ColumnUse &use)
{
    if (use.type || !use.expected)
        return use.type ? *use.type : naturalType(table, column);
    const ColumnType expected = use.expected->type;
    if (expected != ColumnType::YesNo && expected != ColumnType::Number)
        return expected;
    if (expected == ColumnType::Number)
        return naturalType(table, column) == ColumnType::YesNo ? ColumnType::YesNo : expected;
    // A third answer, such as "maybe", is a category that the other dataset has not seen.
    Strings words;
    return isComplete(answersIn(table.textsOf(column).distinct(), words)) ? expected
                                                                          : ColumnType::Category;
}

[[noreturn]] void refuseCell(const Table &table, Index row, Index column, ColumnType type)
{
    constexpr auto kinds = names("a number", "a category", "yes or no", "a date");
    throw AmbiguousTable("{0} is {1}, not {2}; correct it, or add category={3} or ignore={3}",
                         table.describe(row, column), excerpt(table.columns[column].texts[row]),
                         kinds.at(std::size_t(type)), table.titleOf(column));
}

} // namespace

ColumnType naturalType(const Table &table, Index column)
{
    constexpr std::size_t mostGrades = 20;
    const TableColumn &own = table.columns[column];
    const Strings &cells = own.texts.distinct();
    // Most formats can only declare yes and no as a category.
    if (own.type != ColumnType::Number && holdsAnswers(cells))
        return ColumnType::YesNo;
    if (own.type || !own.holdsText())
        return own.type.value_or(ColumnType::Number);
    if (holdsDates(cells))
        return ColumnType::Date;
    const CellValues values = numbersIn(cells, table.decimal);
    const Indices &rows = own.texts.rowCounts();
    Index numbers = 0;
    Index texts = 0;
    bool whole = true;
    for (std::size_t code = 0; code < cells.size(); ++code) {
        const bool isGap = values[code] && std::isnan(*values[code]);
        (values[code] ? numbers : texts) += isGap ? 0 : rows[code];
        whole = whole && (isGap || !values[code] || *values[code] == std::round(*values[code]));
    }
    // Grades such as 2, 3, 4 and 5+ are categories. A stray word among measurements is a fault.
    const bool grades = whole && cells.size() <= mostGrades && texts > 1;
    return texts > numbers || grades ? ColumnType::Category : ColumnType::Number;
}

TextColumn flaggedClasses(const Table &table, const Indices &columns)
{
    Strings sets(table.size());
    std::vector<bool> hasGap(table.size());
    for (const Index column : columns) {
        const TextColumn cells = table.textsOf(column);
        Strings words;
        const CellValues values = answersIn(cells.distinct(), words);
        const std::string heading = ';' + table.titleOf(column);
        for (Index row = 0; row < table.size(); ++row) {
            // VOC and CelebA write -1 for no.
            const auto value = nameKey(cells[row]) == "-1" ? 0.0 : values[cells.codes()[row]];
            if (!value)
                throw InputError("{} is {}; each of several label columns must say yes or no",
                                 table.describe(row, column), excerpt(cells[row]));
            hasGap[row] = hasGap[row] || std::isnan(*value);
            sets[row] += *value == 1 ? heading : "";
        }
    }
    TextColumn classes;
    for (Index row = 0; row < table.size(); ++row)
        classes.add(hasGap[row]         ? ""
                    : sets[row].empty() ? noneOption
                                        : std::string_view(sets[row]).substr(1));
    return classes;
}

EncodedColumn encodeColumn(Table &table, Index column, const ColumnUse &use,
                           const ReadOptions &options)
{
    TableColumn &own = table.columns[column];
    Column result{.name = own.name,
                  .type =
                      options.hasOldRules() ? ColumnType::Number : chooseType(table, column, use)};
    const bool measured = result.type == ColumnType::Number || result.type == ColumnType::Date;
    if (!own.holdsText() && measured && result.type == own.type.value_or(ColumnType::Number))
        return {result};
    if (!own.holdsText())
        own.texts = table.textsOf(column);

    const Strings &cells = own.texts.distinct();
    CellValues values;
    switch (result.type) {
    case ColumnType::Number:
        values = numbersIn(cells, table.decimal);
        break;
    case ColumnType::Category:
        values = categoriesIn(table, column, options, result.categories);
        break;
    case ColumnType::YesNo:
        values = answersIn(cells, result.categories);
        break;
    case ColumnType::Date:
        result.dateFormat = chooseDateFormat(table, column, use, options.dateOrder);
        values = datesIn(cells, result.dateFormat);
        break;
    }
    EncodedColumn encoded{result};
    // The cells are in order of appearance, so the first that fails here is the first in the file.
    for (int code = 0; const std::optional<double> &value : values) {
        if (!value) {
            const std::vector<int> &codes = own.texts.codes();
            refuseCell(table, std::ranges::find(codes, code) - codes.begin(), column, result.type);
        }
        encoded.values.push_back(*value);
        ++code;
    }
    return encoded;
}

} // namespace shiftlab
