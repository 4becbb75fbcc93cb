#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// One way to label the specific classes.
struct Level
{
    Strings names;
    Labels ofClass; ///< An index into `names` for each specific class.
};

/// Specific classes, and the generic ones above them.
struct Hierarchy
{
    Strings classes;
    std::vector<Strings> ancestors; ///< Each class's, nearest first; none if it is in no group.
    Strings notes;

    /// The length of the longest line of ancestors.
    int depth() const;

    /// Level 0 is that of the parents. A shorter line of ancestors keeps its last one.
    Level level(int height) const;

    /// The levels worth a network: those with several groups, which differ from the one below.
    /// Throws an InputError if a class is in no group, or all are in one.
    std::vector<Level> usableLevels() const;

    /// A table that parseHierarchy() reads back.
    std::string csv() const;
};

/// The text of a table, or a table made from nested folders. Throws an InputError.
std::string readHierarchyTable(const Path &path);

/// Finds these classes in a table whose rows hold a class and its ancestors, in either order. Names
/// match whatever their case and spacing. Throws an InputError for two parents or a cycle.
Hierarchy parseHierarchy(std::string_view table, const Strings &classes);

/// A dataset's specific classes.
struct SpecificClasses
{
    Labels labels; ///< For each row.
    Hierarchy hierarchy;
};

/// With the hierarchy in `table`, or else that of the dataset's nested folders, or else none. In
/// nested folders, the innermost are the specific classes.
SpecificClasses specificClassesOf(const Dataset &dataset, std::string_view table);

/// Groups the rows of `classMeans` by direction with k-means, the best of several starts.
Level learntLevel(Matrix classMeans, int groups, std::uint64_t seed, const std::stop_token &stop);

/// Groups a dataset's classes by their mean features.
Hierarchy learntHierarchy(const Dataset &dataset, const SpecificClasses &classes, int groups,
                          const std::stop_token &stop);

/// About three classes to a group.
int usualGroupCount(Index classes);

/// The hierarchy with this one level.
Hierarchy hierarchyOf(const Strings &classes, const Level &level);

} // namespace shiftlab
