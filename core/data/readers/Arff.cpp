#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TextFormats.h"

#include <cmath>
#include <ranges>
#include <set>

namespace shiftlab {
namespace {

constexpr Dialect words{.separator = ' ', .arffQuotes = true};
constexpr Dialect commas{.arffQuotes = true};

struct Attribute
{
    std::string name;
    bool numeric = false;
    Strings values; ///< Of a nominal attribute.
};

struct Relation
{
    std::vector<Attribute> attributes;
    TextLines rows;

    Strings header() const
    {
        return attributes | std::views::transform(&Attribute::name) | std::ranges::to<Strings>();
    }
};

Attribute parseAttribute(const TextLine &line)
{
    const auto close = line.text.rfind('}');
    const auto open = line.text.find('{');
    const Strings parts = cellsOf(line.text.substr(0, open), words);
    if (parts.size() >= 2 && open < close && close != std::string_view::npos)
        return {parts[1], false,
                cellsOf(trimmed(line.text.substr(open + 1, close - open - 1)), commas)};
    const std::string type = parts.size() > 2 ? lowerCase(parts[2]) : "";
    const bool numeric = std::ranges::contains(names("numeric", "real", "integer"), type);
    if (!numeric && type != "string" && type != "date")
        throw InputError("line {} has the attribute type '{}', which cannot be read", line.number,
                         type);
    return {parts[1], numeric};
}

Relation parseRelation(const TextFile &file)
{
    Relation relation;
    bool inData = false;
    for (TextLine line : file.lines()) {
        line.text = trimmed(line.text);
        const std::string start = lowerCase(line.text.substr(0, 10));
        if (start.starts_with('%'))
            continue;
        if (inData)
            relation.rows.push_back(line);
        else if (start == "@attribute")
            relation.attributes.push_back(parseAttribute(line));
        inData = inData || start.starts_with("@data");
    }
    if (relation.attributes.empty() || !inData)
        throw InputError("it has no {} line", inData ? "@attribute" : "@data");
    return relation;
}

/// Reads a row such as {1 5, 3 b}. A cell that it omits is 0, or a nominal attribute's first value.
Strings sparseCells(const TextLine &line, const std::vector<Attribute> &attributes)
{
    Strings cells;
    for (const Attribute &attribute : attributes)
        cells.push_back(attribute.values.empty() ? "0" : attribute.values.front());
    std::string_view rest = trimmed(line.text.substr(1, line.text.find('}') - 1));
    while (!rest.empty()) {
        const auto gap = rest.find_first_of(" \t");
        const double index = parseReal(rest.substr(0, gap)).value_or(-1);
        if (gap == std::string_view::npos || !(index >= 0 && index < double(cells.size())))
            throw InputError("line {} has {} where INDEX VALUE belongs", line.number,
                             excerpt(rest));
        CellReader reader(trimmed(rest.substr(gap)), commas);
        cells[std::size_t(index)] = reader.text();
        rest = reader.rest();
    }
    return cells;
}

Strings cellsOfRow(const TextLine &line, const std::vector<Attribute> &attributes)
{
    requireUtf8(line.text, line.number);
    if (line.text.starts_with('{'))
        return sparseCells(line, attributes);
    Strings cells = cellsOf(line.text, line.text.contains(',') ? commas : words);
    if (cells.size() > attributes.size() && (cells.back().empty() || cells.back().starts_with('{')))
        cells.pop_back(); // The row's weight.
    if (cells.size() != attributes.size()) {
        throw InputError("line {} has {} for {}", line.number, counted(std::ssize(cells), "value"),
                         counted(std::ssize(attributes), "attribute"));
    }
    return cells;
}

std::vector<TableColumn> columnsOf(const Relation &relation, const ReadOptions &options)
{
    std::vector<TableColumn> columns;
    for (const Attribute &attribute : relation.attributes) {
        TableColumn &column = columns.emplace_back(attribute.name);
        column.values = attribute.values;
        if (!column.values.empty())
            column.type = ColumnType::Category;
    }
    // By Weka's convention, the class comes last.
    const ColumnUses uses = namedUses(columns, options);
    if (options.labels.empty() && !columnWithRole(uses, FieldRole::Labels) && !uses.back().settled
        && !relation.attributes.back().numeric
        && (options.hasOldRules() || !relation.attributes.back().values.empty()))
        columns.back().role = FieldRole::Labels;
    return columns;
}

void parseRow(const Relation &relation, const ColumnUses &uses, Index row, Table &table)
{
    const Strings cells = cellsOfRow(relation.rows[row], relation.attributes);
    for (Index i = 0; i < table.width(); ++i) {
        const std::string &cell = cells[i];
        const FieldRole role = uses[i].role;
        if (!relation.attributes[i].numeric || needsSpelling(uses[i])
            || (uses[i].settled && role == FieldRole::Unknown)) {
            const bool gap = cell == "?" && role != FieldRole::Names && role != FieldRole::Domains;
            table.columns[i].texts.add(gap ? "" : guarded(cell));
            continue;
        }
        const auto number = cell == "?" ? std::nan("") : parseReal(cell);
        if (!number)
            throw InputError("{} is {}, not a number", table.describe(row, i), excerpt(cell));
        table.numbers(row, i) = *number;
    }
}

void requireDeclaredValues(const Table &table, Index column)
{
    const TableColumn &own = table.columns[column];
    const std::set<std::string_view> declared(own.values.begin(), own.values.end());
    for (int code = 0; !declared.empty() && code < std::ssize(own.texts.distinct()); ++code) {
        if (const std::string value = unguarded(own.texts.distinct()[code]);
            !value.empty() && !declared.contains(value)
            && !declared.contains(own.texts.distinct()[code])) {
            const Index row =
                std::ranges::find(own.texts.codes(), code) - own.texts.codes().begin();
            throw InputError("{} is {}, which the attribute does not declare",
                             table.describe(row, column), excerpt(value));
        }
    }
}

} // namespace

Strings arffAttributeNames(const TextFile &file)
{
    return parseRelation(file).header();
}

Table readArff(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    const Relation relation = parseRelation(file);
    Table table{.columns = columnsOf(relation, options),
                .numbers =
                    allocateFeatures(std::ssize(relation.rows), std::ssize(relation.attributes))};
    const ColumnUses uses = namedUses(table.columns, options);
    for (Index row = 0; row < table.size(); ++row) {
        throwIfCancelled(context.stop());
        table.lines.push_back(relation.rows[row].number);
        parseRow(relation, uses, row, table);
    }
    for (Index column = 0; column < table.width(); ++column) {
        const Attribute &attribute = relation.attributes[column];
        if (!uses[column].settled || uses[column].role == FieldRole::Features)
            requireDeclaredValues(table, column);
        if (options.hasOldRules() && !attribute.numeric && attribute.values.empty())
            table.columns[column].unusable = "text";
        if (options.hasOldRules() && uses[column].role == FieldRole::Queries)
            table.columns[column].texts = Strings(table.size()); // Version 0.2 read no query marks.
    }
    return table;
}

} // namespace shiftlab
