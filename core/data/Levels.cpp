#include "core/data/Levels.h"

#include "core/base/TextFile.h"
#include "core/data/NameIndex.h"

#include <cmath>
#include <numeric>

namespace shiftlab {
namespace {

/// A spelling, with what decides its level and its place among the others.
struct Spelling
{
    std::string name;
    std::string key;
    std::optional<double> number;
    Index rows = 0;
};

Spelling spellingOf(std::string_view text, const ReadOptions &options)
{
    text = trimmed(text);
    const auto number = parseReal(text);
    if (number && std::isnan(*number))
        return {};
    // Longer numbers are ids, which would collide once rounded to a double.
    const bool plain = number && std::abs(*number) < 1e15
                       && (*number == std::round(*number) || options.hasOldRules());
    const std::string name = plain ? formatReal(*number) : std::string(text);
    const bool exact = number || options.matchCase || options.hasOldRules();
    return {name, exact ? name : nameKey(name), number};
}

bool comesBefore(const Spelling *a, const Spelling *b)
{
    if (a->number.has_value() != b->number.has_value())
        return a->number.has_value();
    return a->number != b->number ? a->number < b->number : naturalLess(a->name, b->name);
}

} // namespace

Levels levelsOf(const TextColumn &column, const Strings &spellings, const ReadOptions &options)
{
    std::vector<Spelling> all;
    for (const std::string &text : spellings)
        all.push_back(spellingOf(text, options));
    for (std::size_t code = 0; code < column.distinct().size(); ++code)
        all[code].rows = column.rowCounts()[code];

    std::unordered_map<std::string_view, const Spelling *> commonest;
    for (const Spelling &spelling : all) {
        if (spelling.name.empty())
            continue;
        const Spelling *&best = commonest.try_emplace(spelling.key, &spelling).first->second;
        if (std::tie(spelling.rows, spelling.name) > std::tie(best->rows, best->name))
            best = &spelling;
    }
    std::vector<const Spelling *> ordered;
    ordered.reserve(commonest.size());
    for (const auto &[key, spelling] : commonest)
        ordered.push_back(spelling);
    std::ranges::sort(ordered, comesBefore);

    Levels levels;
    std::unordered_map<std::string_view, int> levelOfKey;
    for (const Spelling *spelling : ordered) {
        levelOfKey[spelling->key] = int(levels.names.size());
        levels.names.push_back(spelling->name);
    }
    for (const Spelling &spelling : all) {
        const int level = spelling.name.empty() ? noLabel : levelOfKey.at(spelling.key);
        levels.ofSpelling.push_back(level);
        if (level != noLabel && levels.names[level] != spelling.name)
            levels.merged.push_back(excerpt(spelling.name) + " as " + excerpt(levels.names[level]));
    }
    return levels;
}

} // namespace shiftlab
