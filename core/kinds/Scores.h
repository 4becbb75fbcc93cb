#pragma once

#include <map>
#include <optional>
#include <string>

namespace shiftlab {

/// What a run measured, by the names that tables and JSON give. One that cannot be measured is
/// absent.
using Scores = std::map<std::string, double, std::less<>>;

// Percentages.
inline constexpr std::string_view accuracyScore = "accuracy";
inline constexpr std::string_view balancedAccuracyScore = "balanced-accuracy";
/// In an open set, the harmonic mean of the known classes' balanced accuracy and the share of the
/// other rows that get no class.
inline constexpr std::string_view hScore = "h-score";

/// The mean average precision, over queries or over the classes of a multi-label task.
inline constexpr std::string_view mapScore = "map";
/// In a multi-label task, the share of rows whose whole set of classes is right.
inline constexpr std::string_view exactMatchScore = "exact-match";

inline std::optional<double> scoreOf(const Scores &scores, std::string_view name)
{
    const auto found = scores.find(name);
    return found == scores.end() ? std::nullopt : std::optional(found->second);
}

/// One of several things that a run measures, which summaries list each on a row of its own.
struct Variant
{
    std::string name;
    Scores scores;
};

} // namespace shiftlab
