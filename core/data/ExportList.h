#pragma once

#include "core/base/Text.h"

#include <cstdint>

namespace shiftlab {

/// An entry for each row or each column of an export, or a single one for all of it.
struct ExportList
{
    std::string variable;
    std::string column; ///< Empty if a table has no place for it.
    Strings values;
    bool isText = false; ///< Even if every value spells a number.

    /// The entries as numbers, if they all are; none otherwise.
    std::vector<std::int64_t> wholeNumbers() const
    {
        std::vector<std::int64_t> numbers;
        for (const std::string &value : values) {
            if (isText
                || std::to_string(numbers.emplace_back(std::strtoll(value.c_str(), nullptr, 10)))
                       != value)
                return {};
        }
        return numbers;
    }
};

using ExportLists = std::vector<ExportList>;

} // namespace shiftlab
