#pragma once

#include "core/experiment/Registry.h"

namespace shiftlab {

/// Learn features on a source, then fit a classifier for another task to its training part (the
/// task's auxiliary dataset) and score it on its test part (the target).
ExperimentKind transferKind();

inline constexpr std::string_view transferKindId = "transfer";

bool isTransfer(const RunSpec &spec);

/// The key of Conditions::details that holds the text of a hierarchy's table, and that of
/// RunResult::texts with the generic classes that a run used, learnt or given.
inline constexpr std::string_view hierarchyKey = "hierarchy";

/// Empty if there is none.
std::string hierarchyTableIn(const Conditions &conditions);

/// The variants of a run, besides one for each level.
inline constexpr std::string_view fusedVariant = "mucale";
inline constexpr std::string_view controlVariant = "two-seed";

// Keys of RunResult::arrays. The last two are followed by "specific" or "generic".
inline const std::string predictionsArray = "predictions"; ///< variants x test rows
inline const std::string confidenceArray = "confidence";   ///< Likewise.
inline const std::string matchesArray = "matches";         ///< See UnitReport.
inline const std::string peculiarArray = "peculiar ";      ///< Likewise; with the source's rows.
inline const std::string filtersArray = "filters ";

/// variants x 2: the percentages of the test rows that are taken for another class of the same
/// generic class, and for one of another. The text of the same key says where the groups are from.
inline const std::string errorsArray = "errors";

/// One of a finished run's levels or their fusion, as a run from the training part to the test
/// part, which is how views show it.
RunResult representationOf(const RunResult &run, std::size_t variant);

} // namespace shiftlab
