// The ground truth of the Holidays, Oxford and Paris protocols. Its numbers count from 1.
#include "core/base/FileErrors.h"
#include "core/data/readers/ArrayFile.h"
#include "core/retrieve/Relevance.h"

#include <ranges>
#include <set>
#include <unordered_map>

namespace shiftlab {
namespace {

/// One query's images, counted from 0.
struct QueryLists
{
    Indices ok;
    Indices easy;
    Indices hard;
    Indices junk;
};

struct GroundTruth
{
    Strings images;  ///< Empty if the file names none.
    Indices queries; ///< The image that each query is, from 0. Empty if the file does not say.
    std::vector<QueryLists> lists;
    bool isGraded = false; ///< Whether it lists easy and hard images.
};

GroundTruth readGroundTruth(const Path &path, Index databaseSize)
{
    const std::unique_ptr<ArrayFile> file = openMatRecords(path);
    std::unordered_map<std::string, const ArrayInfo *> arrays;
    for (const ArrayInfo &array : file->arrays())
        arrays[array.name] = &array;
    GroundTruth truth;
    if (arrays.contains("imlist"))
        truth.images = file->readList(file->named("imlist"));
    const Index count = truth.images.empty() ? databaseSize : std::ssize(truth.images);

    const auto append = [&](const std::string &name, Indices &list) {
        if (!arrays.contains(name) || arrays[name]->unusable == "empty")
            return arrays.contains(name);
        for (const double number : file->readNumbers(*arrays[name])) {
            if (!(number >= 1 && number <= double(count)) || number != std::round(number))
                throw InputError("{} holds {}, and images go from 1 to {}", name, number, count);
            list.push_back(Index(number) - 1);
        }
        return true;
    };
    append("qidx", truth.queries);
    for (Index query = 1;; ++query) {
        const auto read = [&](std::string_view field, Indices &list) {
            return append(fmt::format("gnd({}).{}", query, field), list);
        };
        QueryLists lists;
        const bool hasOk = read("ok", lists.ok);
        const bool hasEasy = read("easy", lists.easy);
        const bool hasHard = read("hard", lists.hard);
        if (!hasOk && !hasEasy && !hasHard)
            break;
        read("junk", lists.junk);
        truth.isGraded |= hasEasy || hasHard;
        truth.lists.push_back(std::move(lists));
    }
    if (truth.lists.empty())
        throw InputError("it has no struct array gnd with the fields ok and junk");
    if (!truth.queries.empty() && truth.queries.size() != truth.lists.size())
        throw InputError("qidx has {} entries and gnd has {}", truth.queries.size(),
                         truth.lists.size());
    return truth;
}

/// The dataset's row for each of these names, or -1. Empty if it has none of them.
Indices rowsNamed(const Strings &names, const Dataset &dataset)
{
    std::unordered_map<std::string, Index> rowOfStem;
    for (const auto [row, name] : std::views::enumerate(dataset.sampleNames))
        rowOfStem.try_emplace(imageStem(name), row);
    Indices rows;
    for (const std::string &name : names) {
        const auto found = rowOfStem.find(imageStem(name));
        rows.push_back(found == rowOfStem.end() ? -1 : found->second);
    }
    return std::ranges::all_of(rows, [](Index row) { return row < 0; }) ? Indices() : rows;
}

Indices inOrder(Index count)
{
    return std::views::iota(Index(0), count) | std::ranges::to<Indices>();
}

Indices databaseRows(const GroundTruth &truth, const Dataset &database)
{
    if (Indices rows = rowsNamed(truth.images, database); !rows.empty())
        return rows;
    if (!truth.images.empty() && std::ssize(truth.images) != database.size())
        throw InputError("it lists {}, and {} has {} and none of their names",
                         counted(std::ssize(truth.images), "image"), database.name,
                         counted(database.size(), "row"));
    return inOrder(database.size());
}

/// The row of the query dataset for each of the file's queries, or -1.
Indices queryRows(const GroundTruth &truth, const Dataset &queries, const Indices &rowOfImage,
                  bool isDatabase)
{
    Indices rows;
    Strings names;
    for (const Index image : truth.queries) {
        rows.push_back(rowOfImage[image]);
        if (!truth.images.empty())
            names.push_back(truth.images[image]);
    }
    if (!isDatabase)
        rows = rowsNamed(names, queries);
    if (!rows.empty())
        return rows;
    rows = queries.queryRows.empty() ? inOrder(queries.size()) : queries.queryRows;
    if (rows.size() != truth.lists.size())
        throw InputError("it has {} queries and {} has {}, with no names to match them by",
                         truth.lists.size(), queries.name, rows.size());
    return rows;
}

Relevance matched(const GroundTruth &truth, const Dataset &database, const Dataset &queries)
{
    const Indices rowOfImage = databaseRows(truth, database);
    using ImageLists = std::initializer_list<Indices>;
    const auto present = [&](ImageLists lists) {
        std::set<Index> rows;
        for (const Index image : lists | std::views::join)
            rows.insert(rowOfImage[image]);
        return Indices(rows.lower_bound(0), rows.end());
    };
    const bool isDatabase = database.contentHash == queries.contentHash;
    Relevance relevance;
    const Indices rows = queryRows(truth, queries, rowOfImage, isDatabase);
    for (const auto [i, row] : std::views::enumerate(rows)) {
        if (row < 0)
            continue;
        const Index itself = isDatabase              ? row
                             : truth.queries.empty() ? -1
                                                     : rowOfImage[truth.queries[i]];
        relevance.queries.push_back(row);
        const auto judged = [&](ImageLists wanted, ImageLists ignored) {
            return Judgement{itself, std::make_shared<const Indices>(present(wanted)),
                             present(ignored)};
        };
        const auto &[ok, easy, hard, junk] = truth.lists[i];
        relevance.judgements.push_back(judged({ok, easy, hard}, {junk}));
        if (truth.isGraded)
            relevance.graded.push_back(
                {judged({easy}, {junk, hard}), judged({hard}, {junk, easy})});
    }
    if (relevance.queries.empty())
        throw InputError("none of its queries is in {}", queries.name);
    if (const auto missing = std::ranges::count(rowOfImage, -1); missing > 0)
        relevance.notes.push_back(fmt::format(
            "{} lacks {} of the ground truth's {} images; {} of its {} queries are used",
            database.name, missing, rowOfImage.size(), relevance.queries.size(), rows.size()));
    return relevance;
}

} // namespace

Relevance relevanceFromFile(const Dataset &database, const Dataset &queries, const Path &file)
{
    requireReadableFile(file);
    return readingFile(
        file, [&] { return matched(readGroundTruth(file, database.size()), database, queries); });
}

} // namespace shiftlab
