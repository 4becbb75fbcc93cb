// The roles and types that options and headings give to a table's columns.
#include "core/data/ExpectedColumns.h"
#include "core/data/NameIndex.h"
#include "core/data/readers/ColumnRoles.h"

#include <ranges>

namespace shiftlab {
namespace {

/// A role that only one column can have, and the option that names that column.
struct SingleRole
{
    FieldRole role;
    std::string ReadOptions::*option;
};

constexpr std::array singleRoles{SingleRole{FieldRole::Labels, &ReadOptions::labels},
                                 SingleRole{FieldRole::Names, &ReadOptions::names},
                                 SingleRole{FieldRole::Domains, &ReadOptions::domains}};

std::optional<Index> findColumn(const Strings &header, std::string_view name)
{
    auto found = std::ranges::find(header, name);
    if (found == header.end())
        found = std::ranges::find(header, lowerCase(name), lowerCase);
    if (found != header.end())
        return found - header.begin();
    if (name == "first" || name == "last")
        return name == "first" ? 0 : std::ssize(header) - 1;
    const auto number = parseReal(name);
    if (number && *number >= 1 && *number <= double(header.size())
        && *number == std::round(*number))
        return Index(*number) - 1;
    return std::nullopt;
}

Index columnNamed(const Strings &header, std::string_view name)
{
    if (const auto column = findColumn(header, trimmed(name)))
        return *column;
    throw InputError("there is no column '{}'; the columns are {}", name,
                     header.back().empty() ? fmt::format("1 to {}", header.size())
                                           : abridged(header));
}

FieldName roleOfHeading(const Strings &header, std::size_t column)
{
    const std::string &heading = header[column];
    FieldName name = parseFieldName(heading);
    const std::string lower = lowerCase(heading);
    // The first two are what pandas calls an index that has no name.
    if (lower == "unnamed: 0" || lower == "__index_level_0__" || lower == "#"
        || (name.role == FieldRole::Names && lower.ends_with("id")))
        return {FieldRole::Names, "", 100};
    // Beside a column x, y is a coordinate.
    const bool coordinate = lower == "y" && findColumn(header, "x");
    return name.qualifier.empty() && !coordinate ? name : FieldName();
}

void followOptions(const Strings &header, const ReadOptions &options, ColumnUses &uses)
{
    const std::array typed{&options.number, &options.category, &options.yesNo, &options.date};
    for (const ColumnType type : allValues<ColumnType>()) {
        // With a label file, category= may name the labels in that file.
        const std::string &list = *typed.at(std::size_t(type));
        if (!options.labelFile.empty() && list == "labels" && !findColumn(header, list))
            continue;
        for (const Index column : columnsNamed(header, list))
            uses[column].type = type;
    }
    for (const std::string *list : {&options.features, &options.keep}) {
        for (const Index column : columnsNamed(header, *list))
            uses[column].settle(FieldRole::Features);
    }
    for (const Index column : columnsNamed(header, options.ignore))
        uses[column].settle(FieldRole::Unknown, std::string(ignoredByOption));
    for (const auto &[role, option] : singleRoles) {
        const std::string &name = options.*option;
        if (name.empty() || name == noneOption)
            continue;
        // Several columns of labels are flags, one for each class.
        for (const Index column : role == FieldRole::Labels ? columnsNamed(header, name)
                                                            : Indices{columnNamed(header, name)})
            uses[column].settle(role);
    }
}

/// Columns without names are matched by position, if there are as many as expected.
void followExpectation(const Strings &header, const ReadOptions &options, ColumnUses &uses)
{
    const std::vector<Column> expected = decodeExpected(options.expect);
    Strings wanted;
    for (const Column &column : expected)
        wanted.push_back(column.name);
    const bool unnamed = std::ranges::all_of(header, &std::string::empty)
                         || std::ranges::all_of(wanted, &std::string::empty);
    if (unnamed && wanted.size() != header.size())
        return;
    const auto matches = matchNames(wanted, header);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (!unnamed && !matches[i])
            continue;
        ColumnUse &use = uses[unnamed ? i : *matches[i]];
        use.expected = expected[i];
        if (!use.settled && options.features.empty())
            use.settle(FieldRole::Features);
    }
}

/// Whether a heading may name a feature as well as the labels.
bool mayNameAFeature(std::string_view heading)
{
    return std::ranges::contains(names("category", "species"), lowerCase(heading));
}

/// Gives a role that the file suggests, unless an option or another column has taken it.
void offerRole(FieldRole role, Index column, const ReadOptions &options, ColumnUses &uses)
{
    const auto single = std::ranges::find(singleRoles, role, &SingleRole::role);
    const bool chosen = single != singleRoles.end() && !(options.*single->option).empty();
    if (chosen || columnWithRole(uses, role))
        uses[column].settle(FieldRole::Unknown, role == FieldRole::Names    ? "an id"
                                                : role == FieldRole::Labels ? "named like labels"
                                                                            : "not used");
    else
        uses[column].settle(role);
}

} // namespace

Indices columnsNamed(const Strings &header, std::string_view list)
{
    if (const auto column = list.empty() ? std::nullopt : findColumn(header, list))
        return {*column};
    Indices columns;
    for (const std::string_view part : split(list, '+')) {
        const auto dots = findColumn(header, part) ? std::string_view::npos : part.find("..");
        const Index first = columnNamed(header, part.substr(0, dots));
        const Index last =
            dots == std::string_view::npos ? first : columnNamed(header, part.substr(dots + 2));
        for (Index column = std::min(first, last); column <= std::max(first, last); ++column)
            columns.push_back(column);
    }
    return columns;
}

ColumnUses namedUses(const std::vector<TableColumn> &columns, const ReadOptions &options)
{
    const auto header =
        columns | std::views::transform(&TableColumn::name) | std::ranges::to<Strings>();
    ColumnUses uses(header.size());
    followOptions(header, options, uses);
    followExpectation(header, options, uses);

    std::multimap<int, std::pair<Index, FieldRole>> byRank;
    for (Index column = 0; column < std::ssize(header); ++column) {
        const FieldRole declared = columns[column].role;
        const FieldName name = declared == FieldRole::Unknown ? roleOfHeading(header, column)
                                                              : FieldName{declared, "", -1};
        if (!uses[column].settled && name.role != FieldRole::Unknown
            && name.role != FieldRole::Features)
            byRank.emplace(name.rank, std::pair(column, name.role));
    }
    for (const auto &[column, role] : std::views::values(byRank)) {
        offerRole(role, column, options, uses);
        // A further column that is named like labels is probably the same labels, and stays out.
        if (uses[column].role == FieldRole::Unknown && !options.hasOldRules()
            && columns[column].role == FieldRole::Unknown && mayNameAFeature(header[column]))
            uses[column].settled = false;
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (!uses[column].settled && !uses[column].type && !columns[column].unusable.empty())
            uses[column].settle(FieldRole::Unknown, columns[column].unusable);
    }
    return uses;
}

std::optional<Index> columnWithRole(const ColumnUses &uses, FieldRole role)
{
    const auto found = std::ranges::find(uses, role, &ColumnUse::role);
    return found == uses.end() ? std::nullopt : std::optional(found - uses.begin());
}

bool needsSpelling(const ColumnUse &use)
{
    const bool expectsText = use.expected && use.expected->type != ColumnType::Number;
    return (use.role != FieldRole::Unknown && use.role != FieldRole::Features)
           || (use.type ? use.type != ColumnType::Number : expectsText);
}

} // namespace shiftlab
