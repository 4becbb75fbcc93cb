#pragma once

#include "core/data/readers/ColumnRoles.h"

namespace shiftlab {

/// What some rows of a table hold in one column, gaps aside.
struct ColumnContent
{
    Index numbers = 0;
    Index texts = 0;
    Index distinct = 0;
    bool whole = true;  ///< Every cell is a whole number.
    bool rising = true; ///< Every cell is a whole number from 0, above the one before.
    double first = -1;  ///< The number in the first row, or -1.
    double last = -1;
    std::string example; ///< The first text.

    Index filled() const { return numbers + texts; }
    bool isText() const { return texts > numbers; }
    bool repeats() const { return distinct < filled(); }
};

/// A table's columns, with what each one holds.
class TableSurvey
{
public:
    /// Columns that already have a role are not looked at.
    TableSurvey(const Table &table, const ColumnUses &uses, const ReadOptions &options);

    /// Judged by all the rows of a column of text, and by some rows of a column of numbers.
    const ColumnContent &content(Index column) const { return m_contents[column]; }

    /// Judged by all the rows.
    ColumnContent fullContent(Index column) const;

    /// Whether the column holds words. Dates and amounts are none, but version 0.2 took them so.
    bool isText(Index column) const { return m_isText[column]; }

    /// Whether some value occurs twice.
    bool repeats(Index column) const;

private:
    const Table &m_table;
    bool m_oldRules;
    std::vector<ColumnContent> m_contents;
    std::vector<bool> m_isText;
};

} // namespace shiftlab
