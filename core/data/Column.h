#pragma once

#include "core/base/Choice.h"

namespace shiftlab {

/// What a column's cells mean, and so how Dataset::features holds them.
enum class ColumnType {
    Number,
    Category, ///< An index into Column::categories.
    YesNo,    ///< 1 for yes and 0 for no.
    Date,     ///< Days since 1970-01-01, with the time of day as a fraction.
};

constexpr auto choiceNames(ColumnType /*unused*/)
{
    return names("number", "category", "yes-no", "date");
}

/// One column of a dataset's features.
struct Column
{
    std::string name; ///< Its heading. Empty if the file has no headings.
    ColumnType type = ColumnType::Number;
    /// A category's values. For yes/no, the file's own words for no and for yes.
    Strings categories;
    /// It only repeats the labels, so a model that learns from this dataset must not use it.
    bool restatesLabels = false;
    /// How the file writes the day of a date, such as %d.%m.%Y. Empty for 2024-12-31.
    std::string dateFormat;

    bool operator==(const Column &) const = default;
};

/// A column of the file that is neither a feature, nor the labels, names or domains.
struct LeftOutColumn
{
    std::string name;
    std::string reason;
};

} // namespace shiftlab
