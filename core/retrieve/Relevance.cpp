#include "core/retrieve/Relevance.h"

#include "core/data/images/ImageFiles.h"

#include <ranges>
#include <unordered_map>

namespace shiftlab {
namespace {

/// The digits that are all that follows `prefix` in the row's file name, or nothing.
std::string digitsOf(const Dataset &dataset, Index row, std::string_view prefix, std::size_t count)
{
    const std::string stem = dataset.sampleNames.empty() ? "" : imageStem(dataset.sampleNames[row]);
    const bool fits = stem.size() == prefix.size() + count && stem.starts_with(prefix)
                      && stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
    return fits ? stem.substr(prefix.size()) : "";
}

/// Rows of one group are relevant to each other. A row with an empty group is in none.
std::string groupOf(const Dataset &dataset, Index row, RelevanceSource source)
{
    if (source == RelevanceSource::Labels)
        return std::string(dataset.classOf(row));
    if (source == RelevanceSource::Holidays) // 123400.jpg is the query of scene 1234.
        return digitsOf(dataset, row, "1", 5).substr(0, 3);
    const std::string number = digitsOf(dataset, row, "ukbench", 5); // Four pictures an object.
    return source == RelevanceSource::UkBench && !number.empty()
               ? std::to_string(std::stoi(number) / 4)
               : "";
}

auto rowsOf(const Dataset &dataset)
{
    return std::views::iota(Index(0), dataset.size());
}

Index groupedRows(const Dataset &dataset, RelevanceSource source)
{
    return std::ranges::count_if(rowsOf(dataset),
                                 [&](Index row) { return !groupOf(dataset, row, source).empty(); });
}

Indices holidaysQueries(const Dataset &dataset)
{
    const auto isQuery = [&](Index row) { return digitsOf(dataset, row, "1", 5).ends_with("00"); };
    return rowsOf(dataset) | std::views::filter(isQuery) | std::ranges::to<Indices>();
}

/// Holidays counts each scene's few pictures from 00, which tells it from a serial number.
bool looksLikeHolidays(const Dataset &dataset)
{
    return !holidaysQueries(dataset).empty()
           && std::ranges::all_of(rowsOf(dataset), [&](Index row) {
                  const std::string digits = digitsOf(dataset, row, "1", 5);
                  return !digits.empty() && digits[3] < '2';
              });
}

RelevanceSource sourceFor(const Dataset &database, const Dataset &queries)
{
    if (database.hasLabels() && queries.hasLabels())
        return RelevanceSource::Labels;
    if (looksLikeHolidays(queries))
        return RelevanceSource::Holidays;
    return groupedRows(queries, RelevanceSource::UkBench) == queries.size()
               ? RelevanceSource::UkBench
               : RelevanceSource::None;
}

/// For each query, the database row that is the same picture, or -1: one with the same file name
/// and nearly the same features or, where there are no names, with the very same features.
Indices ownRows(const Dataset &database, const Dataset &queries, const Indices &rows)
{
    if (&database == &queries || database.contentHash == queries.contentHash)
        return rows;
    Indices own(rows.size(), -1);
    if (database.width() != queries.width())
        return own;
    const bool named = !database.sampleNames.empty() && !queries.sampleNames.empty();
    const auto keyOf = [named](const Dataset &dataset, Index row) {
        return named ? std::hash<std::string>()(imageStem(dataset.sampleNames[row]))
                     : hashOfRow(dataset.features, row);
    };
    std::unordered_map<std::uint64_t, Indices> candidates;
    for (const Index row : rowsOf(database))
        candidates[keyOf(database, row)].push_back(row);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (const Index row : candidates[keyOf(queries, rows[i])]) {
            if (!database.features.row(row).isApprox(queries.features.row(rows[i]), 1e-3))
                continue;
            if (own[i] < 0 || database.classOf(row) == queries.classOf(rows[i]))
                own[i] = row;
            if (database.classOf(row) == queries.classOf(rows[i]))
                break;
        }
    }
    return own;
}

} // namespace

std::string imageStem(std::string_view name)
{
    name = name.substr(name.find_last_of("/\\") + 1);
    return lowerCase(isImageName(name) ? name.substr(0, name.rfind('.')) : name);
}

Relevance relevanceOf(const Dataset &database, const Dataset &queries, RelevanceSource source)
{
    Relevance relevance{.queries = queries.queryRows};
    if (source == RelevanceSource::Automatic) {
        source = sourceFor(database, queries);
        if (source == RelevanceSource::Holidays || source == RelevanceSource::UkBench)
            relevance.notes.push_back("relevance is by the " + nameOf(source) + " file names");
    } else if (source != RelevanceSource::None) {
        for (const Dataset *dataset : {&database, &queries}) {
            if (groupedRows(*dataset, source) == 0)
                throw InputError("{} has no {}{} to judge relevance by", dataset->name,
                                 nameOf(source),
                                 source == RelevanceSource::Labels ? "" : " file names");
        }
    }
    if (relevance.queries.empty() && source == RelevanceSource::Holidays)
        relevance.queries = holidaysQueries(queries);
    if (relevance.queries.empty())
        relevance.queries = rowsOf(queries) | std::ranges::to<Indices>();

    std::unordered_map<std::string, std::shared_ptr<Indices>> groups;
    const auto membersOf = [&](const Dataset &dataset, Index row) {
        const std::string group = groupOf(dataset, row, source);
        if (!group.empty() && !groups.contains(group))
            groups[group] = std::make_shared<Indices>();
        return group.empty() ? nullptr : groups[group];
    };
    for (const Index row : rowsOf(database)) {
        if (const auto members = membersOf(database, row))
            members->push_back(row);
    }
    const Indices own = ownRows(database, queries, relevance.queries);
    for (std::size_t i = 0; i < own.size(); ++i)
        relevance.judgements.push_back({own[i], membersOf(queries, relevance.queries[i])});
    const auto found = std::ranges::count_if(own, [](Index row) { return row >= 0; });
    if (&database != &queries && found > 0)
        relevance.notes.push_back(fmt::format(
            "the database holds {} of the queries; each is left out of its own ranking", found));
    return relevance;
}

} // namespace shiftlab
