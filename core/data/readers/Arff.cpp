#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TextFormats.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr Dialect words{.separator = ' ', .arffQuotes = true};
constexpr Dialect commas{.arffQuotes = true};

struct Attribute
{
    std::string name;
    bool numeric = false;
    Strings values; ///< Of a nominal attribute.

    Index width() const { return numeric ? 1 : std::ssize(values); }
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

/// "{1 5, 3 b}": what is left out is 0, or a nominal attribute's first value.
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
        cells.pop_back(); // A weight.
    if (cells.size() != attributes.size()) {
        throw InputError("line {} has {} for {}", line.number, counted(std::ssize(cells), "value"),
                         counted(std::ssize(attributes), "attribute"));
    }
    return cells;
}

ColumnRoles findRoles(const Relation &relation, const ReadOptions &options)
{
    std::vector<bool> settled;
    ColumnRoles roles = namedRoles(relation.header(), options, settled);
    // Weka's convention: the class comes last.
    if (options.labels.empty() && !std::ranges::contains(roles, FieldRole::Labels)
        && !settled.back() && !relation.attributes.back().numeric) {
        roles.back() = FieldRole::Labels;
        settled.back() = true;
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (!settled[i] && options.features.empty() && relation.attributes[i].width() > 0)
            roles[i] = FieldRole::Features;
    }
    return roles;
}

/// Returns what is wrong with the cell, if anything.
std::string_view encode(const std::string &cell, const Attribute &attribute,
                        Eigen::Ref<RowVector> to)
{
    if (cell == "?") {
        to.setConstant(std::numeric_limits<double>::quiet_NaN());
    } else if (attribute.numeric) {
        const auto number = parseReal(cell);
        if (!number)
            return "not a number";
        to[0] = *number;
    } else {
        const auto found = std::ranges::find(attribute.values, cell);
        if (found == attribute.values.end())
            return "which the attribute does not declare";
        to = RowVector::Unit(to.size(), found - attribute.values.begin());
    }
    return {};
}

void parseRow(const Relation &relation, const ColumnRoles &roles, Index row, MissingValues missing,
              Samples &samples)
{
    const TextLine &line = relation.rows[row];
    const Strings cells = cellsOfRow(line, relation.attributes);
    Index first = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Attribute &attribute = relation.attributes[i];
        if (roles[i] == FieldRole::Labels)
            samples.classes.add(cells[i] == "?" ? "" : cells[i]);
        else if (roles[i] == FieldRole::Names)
            samples.names.push_back(cells[i]);
        else if (roles[i] == FieldRole::Domains)
            samples.domains.add(cells[i]);
        if (roles[i] != FieldRole::Features)
            continue;
        const auto place = [&] {
            return fmt::format("row {} (line {}), column {} ({})", row + 1, line.number, i + 1,
                               attribute.name);
        };
        auto values = samples.features.row(row).segment(first, attribute.width());
        if (const auto fault = encode(cells[i], attribute, values); !fault.empty())
            throw InputError("{} is {}, {}", place(), excerpt(cells[i]), fault);
        if (missing == MissingValues::Refuse && !values.allFinite())
            throw missingValueError(place(), excerpt(cells[i]));
        first += attribute.width();
    }
}

} // namespace

Strings arffAttributeNames(const TextFile &file)
{
    return parseRelation(file).header();
}

Samples readArff(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    const Relation relation = parseRelation(file);
    const ColumnRoles roles = findRoles(relation, options);
    Samples samples{.reading = readingOf(roles, relation.header())};
    Index width = 0;
    for (const auto &[attribute, role] : std::views::zip(relation.attributes, roles)) {
        width += role == FieldRole::Features ? attribute.width() : 0;
        if (role == FieldRole::Features && !attribute.numeric)
            samples.notes.push_back(
                fmt::format("{} becomes a column for each of its values", attribute.name));
        else if (role == FieldRole::Unknown && options.features.empty())
            samples.notes.push_back(fmt::format("{} is left out", attribute.name));
    }
    samples.features = allocateFeatures(std::ssize(relation.rows), width);
    for (Index row = 0; row < samples.features.rows(); ++row) {
        throwIfCancelled(context.stop());
        parseRow(relation, roles, row, options.missing, samples);
    }
    return samples;
}

} // namespace shiftlab
