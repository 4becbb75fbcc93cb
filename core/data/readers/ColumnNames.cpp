#include "core/data/readers/ColumnRoles.h"

#include "core/base/Matrix.h"

#include <ranges>

namespace shiftlab {
namespace {

/// A role that one column at most has, with its option.
struct SingleRole
{
    FieldRole role;
    const char *key;
    std::string ReadOptions::*option;
};

constexpr std::array singleRoles{SingleRole{FieldRole::Labels, "labels", &ReadOptions::labels},
                                 SingleRole{FieldRole::Names, "names", &ReadOptions::names},
                                 SingleRole{FieldRole::Domains, "domains", &ReadOptions::domains}};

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

/// "a+b+5..9".
Indices columnsNamed(const Strings &header, std::string_view list)
{
    if (const auto column = findColumn(header, list); column && !list.empty())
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

FieldName roleOfHeading(const Strings &header, std::size_t column)
{
    const std::string &heading = header[column];
    FieldName name = parseFieldName(heading);
    const std::string lower = lowerCase(heading);
    if (lower == "unnamed: 0" || lower == "#"
        || (name.role == FieldRole::Names && lower.ends_with("id")))
        return {FieldRole::Names, "", 100};
    // Beside a column x, y is a coordinate.
    const bool coordinate = lower == "y" && findColumn(header, "x");
    return name.qualifier.empty() && !coordinate ? name : FieldName();
}

} // namespace

ColumnRoles namedRoles(const Strings &header, const ReadOptions &options,
                       std::vector<bool> &settled)
{
    ColumnRoles roles(header.size(), FieldRole::Unknown);
    settled.assign(header.size(), false);
    const auto settle = [&](Index column, FieldRole role) {
        roles[column] = role;
        settled[column] = true;
    };
    for (const Index column : columnsNamed(header, options.features))
        settle(column, FieldRole::Features);
    for (const Index column : columnsNamed(header, options.ignore))
        settle(column, FieldRole::Unknown);
    for (const auto &[role, key, option] : singleRoles) {
        if (!(options.*option).empty() && options.*option != noneOption)
            settle(columnNamed(header, options.*option), role);
    }

    // A column that is named like labels is never a feature, even where another is the labels.
    std::multimap<int, std::pair<Index, FieldRole>> byRank;
    for (Index column = 0; column < std::ssize(header); ++column) {
        const FieldName name = roleOfHeading(header, column);
        if (!settled[column] && name.role != FieldRole::Unknown && name.role != FieldRole::Features)
            byRank.emplace(name.rank, std::pair(column, name.role));
    }
    for (const auto &[column, role] : std::views::values(byRank)) {
        const auto single = std::ranges::find(singleRoles, role, &SingleRole::role);
        const bool chosen = single != singleRoles.end() && !(options.*single->option).empty();
        settle(column, chosen || std::ranges::contains(roles, role) ? FieldRole::Unknown : role);
    }
    return roles;
}

Parameters readingOf(const ColumnRoles &roles, const Strings &header)
{
    Parameters reading;
    for (const auto &[role, key, option] : singleRoles) {
        const std::size_t column = std::ranges::find(roles, role) - roles.begin();
        if (column < roles.size())
            reading[key] = header[column].empty() ? std::to_string(column + 1) : header[column];
    }
    return reading;
}

} // namespace shiftlab
