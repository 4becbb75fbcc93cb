#pragma once

#include "core/data/readers/Table.h"

namespace shiftlab {

/// What one column of a table is for.
struct ColumnUse
{
    FieldRole role = FieldRole::Unknown; ///< Unknown leaves it out.
    bool settled = false;                ///< Whether the role is decided.
    std::string reason;                  ///< Why it is left out.

    std::optional<ColumnType> type; ///< The type that an option gives it.
    std::optional<Column> expected; ///< How another dataset or a model has it.

    void settle(FieldRole decided, std::string why = {})
    {
        role = decided;
        settled = true;
        reason = std::move(why);
    }
};

using ColumnUses = std::vector<ColumnUse>;

/// The reason for a column that `ignore=` names.
inline constexpr std::string_view ignoredByOption = "ignored as asked";

/// The roles and types that the options give, then the roles that the file declares, and then those
/// that the headings give.
ColumnUses namedUses(const std::vector<TableColumn> &columns, const ReadOptions &options);

/// Settles the remaining columns by what they hold. Guesses are added to the table's notes.
void guessRoles(Table &table, const ReadOptions &options, ColumnUses &uses);

/// The columns that a list such as "a+b+5..9" names.
Indices columnsNamed(const Strings &header, std::string_view list);

std::optional<Index> columnWithRole(const ColumnUses &uses, FieldRole role);

/// Whether a reader must keep the column's cells as they are spelt, even if they are numbers.
bool needsSpelling(const ColumnUse &use);

} // namespace shiftlab
