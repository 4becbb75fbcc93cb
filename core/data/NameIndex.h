#pragma once

#include "core/base/Matrix.h"
#include "core/base/Text.h"

#include <optional>
#include <unordered_map>

namespace shiftlab {

/// What two spellings of one name have in common: no outer spaces, no case, and 3.0 as 3.
std::string nameKey(std::string_view name);

/// Finds columns, categories and classes by name.
class NameIndex
{
public:
    explicit NameIndex(const Strings &names);

    /// The position of the same spelling, or else of the only name that has the same nameKey().
    std::optional<Index> find(std::string_view name) const;

private:
    std::unordered_map<std::string, Index> m_bySpelling;
    std::unordered_map<std::string, std::optional<Index>> m_byKey; ///< Empty where ambiguous.
};

/// For each of `wanted`, its position in `available`. No position is given twice: of two names
/// that would share one, only the one that is spelt the same keeps it.
std::vector<std::optional<Index>> matchNames(const Strings &wanted, const Strings &available);

} // namespace shiftlab
