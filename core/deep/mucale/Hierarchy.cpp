#include "core/deep/mucale/Hierarchy.h"

#include "core/base/Csv.h"
#include "core/base/Error.h"

#include <optional>
#include <ranges>
#include <set>

namespace shiftlab {
namespace {

/// The folders from a row's class folder down to its file.
Strings foldersOf(const Dataset &dataset, Index row)
{
    std::vector<std::string_view> parts = split(dataset.sampleNames[row], '/');
    parts.pop_back();
    return {std::ranges::find(parts, dataset.classOf(row)), parts.end()};
}

/// The innermost folders as classes, and a table of the folders above them.
struct NestedFolders
{
    Dataset leaves;
    std::string table;
};

std::optional<NestedFolders> nestedFoldersOf(const Dataset &dataset)
{
    if (!dataset.images || dataset.sampleNames.empty() || !dataset.hasLabels())
        return std::nullopt;
    Strings leafOfRow;
    std::set<Strings> lines;
    for (Index row = 0; row < dataset.size(); ++row) {
        Strings folders = foldersOf(dataset, row);
        leafOfRow.push_back(folders.empty() ? "" : folders.back());
        std::ranges::reverse(folders);
        if (folders.size() == 1) // A class with no finer ones is its own group.
            folders.push_back(folders.front());
        if (!folders.empty())
            lines.insert(std::move(folders));
    }
    NestedFolders nested;
    nested.leaves.setLabels(leafOfRow);
    if (nested.leaves.classCount() <= dataset.classCount())
        return std::nullopt;
    for (const Strings &line : lines)
        nested.table += csvLine(line);
    return nested;
}

Index groupedCount(const Hierarchy &hierarchy)
{
    return std::ranges::count_if(hierarchy.ancestors, std::not_fn(&Strings::empty));
}

} // namespace

int Hierarchy::depth() const
{
    std::size_t longest = 0;
    for (const Strings &line : ancestors)
        longest = std::max(longest, line.size());
    return int(longest);
}

Level Hierarchy::level(int height) const
{
    Level level;
    std::map<std::string, int> numbers;
    for (const Strings &line : ancestors) {
        const std::string &name = line.at(std::min<std::size_t>(height, line.size() - 1));
        const auto [entry, isNew] = numbers.try_emplace(name, int(numbers.size()));
        if (isNew)
            level.names.push_back(name);
        level.ofClass.push_back(entry->second);
    }
    return level;
}

std::vector<Level> Hierarchy::usableLevels() const
{
    Strings missing;
    for (const auto &[name, line] : std::views::zip(classes, ancestors)) {
        if (line.empty())
            missing.push_back(name);
    }
    if (!missing.empty()) {
        throw InputError("the hierarchy gives no generic class for {}: {}",
                         counted(std::ssize(missing), "class"), abridged(missing));
    }
    std::vector levels{level(0)};
    if (levels.front().names.size() == 1) {
        throw InputError("the hierarchy has a single generic class, '{}', so a network has nothing "
                         "to learn from it",
                         levels.front().names.front());
    }
    for (int height = 1; height < depth(); ++height) {
        Level next = level(height);
        if (next.names.size() > 1 && next.ofClass != levels.back().ofClass)
            levels.push_back(std::move(next));
    }
    return levels;
}

std::string Hierarchy::csv() const
{
    Strings header{"specific", "generic"};
    for (int level = 3; level <= depth() + 1; ++level)
        header.push_back(fmt::format("level {}", level));
    std::string text = csvLine(header);
    for (const auto &[name, line] : std::views::zip(classes, ancestors)) {
        Strings cells{name};
        cells.append_range(line);
        cells.resize(header.size());
        text += csvLine(cells);
    }
    return text;
}

SpecificClasses specificClassesOf(const Dataset &dataset, std::string_view table)
{
    std::optional<NestedFolders> nested = nestedFoldersOf(dataset);
    if (nested) {
        Hierarchy hierarchy =
            parseHierarchy(table.empty() ? nested->table : table, nested->leaves.classNames);
        // A table may be about the outer folders.
        if (groupedCount(hierarchy) > 0) {
            hierarchy.notes.emplace_back("the source's innermost folders are its specific classes");
            return {std::move(nested->leaves.labels), std::move(hierarchy)};
        }
    }
    return {dataset.labels, parseHierarchy(table, dataset.classNames)};
}

Hierarchy hierarchyOf(const Strings &classes, const Level &level)
{
    Hierarchy hierarchy{classes};
    for (const int group : level.ofClass)
        hierarchy.ancestors.push_back({level.names[group]});
    return hierarchy;
}

} // namespace shiftlab
