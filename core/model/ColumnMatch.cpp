#include "core/model/ColumnMatch.h"

#include "core/data/CellText.h"
#include "core/data/NameIndex.h"
#include "core/model/ColumnEncoder.h"

#include <ranges>

namespace shiftlab {

namespace {

using Positions = std::vector<std::optional<Index>>;

std::string backboneProblem(const Dataset &first, const Dataset &other)
{
    if (first.representation.empty() || other.representation.empty())
        return {};
    if (first.representation != other.representation) {
        return fmt::format(
            "the features of {} are from {}, and those of {} from {}; use one backbone for both",
            first.name, first.representation, other.name, other.representation);
    }
    if (first.weightsHash != 0 && other.weightsHash != 0
        && first.weightsHash != other.weightsHash) {
        return fmt::format("the features of {} and {} are from different weights, both called {}",
                           first.name, other.name, first.representation);
    }
    return {};
}

/// f1 to f512 and f1 to f2048 are two kinds of feature vector, not one with columns missing.
bool areDifferentVectors(const Dataset &first, const Dataset &other)
{
    constexpr Index mostMissing = 7;
    return std::abs(first.width() - other.width()) > mostMissing && isOneSeries(first.columns)
           && isOneSeries(other.columns);
}

Positions byPosition(const Dataset &first, const Dataset &other, ColumnMatch &match)
{
    if (first.width() != other.width()) {
        match.problem = fmt::format("{} has {} and {} has {}", first.name,
                                    counted(first.width(), "feature"), other.name, other.width());
    } else if (hasColumnNames(first) != hasColumnNames(other)) {
        match.notes.push_back(
            fmt::format("{} has no column names, so columns are matched by position",
                        hasColumnNames(first) ? other.name : first.name));
    }
    return std::views::iota(Index(0), first.width()) | std::ranges::to<Positions>();
}

Positions byName(const Dataset &first, const Dataset &other, ColumnMatch &match)
{
    const Strings firstNames = columnNames(first.columns);
    Strings otherOnly = columnNames(other.columns);
    const Positions positions = matchNames(firstNames, otherOnly);
    Strings firstOnly;
    for (const auto &[column, position] : std::views::zip(first.columns, positions)) {
        if (position)
            otherOnly[*position].clear();
        else if (!column.restatesLabels)
            firstOnly.push_back(column.name);
    }
    std::erase(otherOnly, "");

    const Index shared = other.width() - std::ssize(otherOnly);
    if (2 * shared < std::min(shared + std::ssize(firstOnly), other.width()) || shared == 0) {
        match.problem = fmt::format(
            "{0} and {1} have only {2} in common: {0} has {3}, and {1} has {4}", first.name,
            other.name, counted(shared, "column"), abridged(firstOnly), abridged(otherOnly));
    }
    for (const auto &[dataset, own] : {std::pair{&first, &firstOnly}, {&other, &otherOnly}}) {
        if (!own->empty())
            match.notes.push_back(fmt::format("columns only in {}, which are not used: {}",
                                              dataset->name, abridged(*own)));
    }
    return positions;
}

} // namespace

bool isOneSeries(const std::vector<Column> &columns)
{
    const auto stemOf = [](const Column &column) {
        std::string stem = lowerCase(trimmed(column.name));
        std::erase_if(stem, [](char c) { return c >= '0' && c <= '9'; });
        return stem;
    };
    return std::ranges::adjacent_find(columns, std::not_equal_to(), stemOf) == columns.end();
}

ColumnMatch matchColumns(const Datasets &datasets)
{
    const Dataset &first = *datasets.front();
    ColumnMatch match;
    for (Index position = 0; position < first.width(); ++position)
        match.positions.push_back({position});

    for (const Dataset *other : datasets | std::views::drop(1)) {
        match.problem = backboneProblem(first, *other);
        if (!match.problem.empty())
            return match;
        const bool named =
            hasColumnNames(first) && hasColumnNames(*other) && !areDifferentVectors(first, *other);
        const Positions positions = (named ? byName : byPosition)(first, *other, match);
        if (!match.problem.empty())
            return match;
        for (const auto &[column, position] : std::views::zip(match.positions, positions)) {
            if (position)
                column.push_back(*position);
        }
    }
    std::erase_if(match.positions,
                  [&](const Indices &column) { return column.size() < datasets.size(); });
    if (match.positions.empty())
        match.problem = "no column is in every dataset";
    return match;
}

ColumnMatch requireMatchingColumns(const Datasets &datasets)
{
    ColumnMatch match = matchColumns(datasets);
    if (!match.problem.empty())
        throw InputError("{}", match.problem);
    return match;
}

} // namespace shiftlab
