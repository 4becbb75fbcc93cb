#include "core/data/readers/ColumnRoles.h"

#include "core/base/Matrix.h"

#include <ranges>
#include <set>
#include <utility>
#include <variant>

namespace shiftlab {
namespace {

/// What the sampled rows hold in one column.
struct ColumnContent
{
    Index numbers = 0;
    Index texts = 0;
    Index distinct = 0;
    bool whole = true;  ///< Every number is.
    bool rising = true; ///< Each is above the one before.
    std::string example;

    bool isText() const { return texts > numbers; }
};

ColumnContent contentOf(const TableLayout &layout, std::size_t column)
{
    ColumnContent content;
    std::set<std::variant<double, std::string_view>> values;
    double previous = -1;
    for (const Strings &row : layout.sample) {
        if (isMissingCell(row[column]))
            continue;
        const auto number = numberInCell(row[column], layout.dialect.decimal);
        if (number)
            values.emplace(*number);
        else
            values.emplace(row[column]);
        ++(number ? content.numbers : content.texts);
        content.whole = content.whole && number && *number == std::round(*number);
        content.rising =
            content.rising && content.whole && *number > std::exchange(previous, *number);
        if (!number && content.example.empty())
            content.example = row[column];
    }
    content.distinct = std::ssize(values);
    return content;
}

/// Gives roles to the columns that have none yet, by their content.
class RoleGuesser
{
public:
    RoleGuesser(TableLayout &layout, const ReadOptions &options)
        : m_layout(layout), m_options(options)
    {
        m_roles = namedRoles(layout.header, options, m_settled);
        for (std::size_t column = 0; column < layout.width(); ++column)
            m_contents.push_back(contentOf(layout, column));
    }

    ColumnRoles guess()
    {
        for (const std::size_t column : open()) {
            const ColumnContent &content = m_contents[column];
            if (isRowNumber(column) || isTextId(column))
                settle(column, wants(FieldRole::Names) ? FieldRole::Names : FieldRole::Unknown);
            else if ((content.numbers <= content.texts && isRemark(m_layout.header[column]))
                     || (m_layout.header[column].empty() && isAlwaysEmpty(column)))
                settle(column, FieldRole::Unknown);
        }
        guessLabels();
        for (const std::size_t column : open()) {
            if (m_contents[column].isText() && m_options.features.empty())
                refuseText(column);
            settle(column, m_options.features.empty() ? FieldRole::Features : FieldRole::Unknown);
        }
        return m_roles;
    }

private:
    std::vector<std::size_t> open() const
    {
        return std::views::iota(0UZ, m_roles.size())
               | std::views::filter([&](std::size_t column) { return !m_settled[column]; })
               | std::ranges::to<std::vector>();
    }

    void settle(std::size_t column, FieldRole role)
    {
        m_roles[column] = role;
        m_settled[column] = true;
    }

    bool wants(FieldRole role) const
    {
        const bool chosen = role == FieldRole::Names
                                ? !m_options.names.empty()
                                : !m_options.labels.empty() || !m_options.labelFile.empty();
        return !chosen && !std::ranges::contains(m_roles, role);
    }

    bool isAlwaysEmpty(std::size_t column) const
    {
        return std::ranges::all_of(m_layout.sample, [&](auto &row) { return row[column].empty(); });
    }

    /// A first column with no heading beside others that have one, or that counts the rows.
    bool isRowNumber(std::size_t column) const
    {
        if (column > 0 || m_roles.size() < 2 || m_contents[0].distinct == 0)
            return false;
        if (m_layout.hasHeader && m_layout.header[0].empty())
            return true;
        const auto at = [](const Strings &row) { return parseReal(row[0]).value_or(-1); };
        const double first = at(m_layout.sample.front());
        return m_layout.rows.size() >= 8 && m_contents[0].rising && (first == 0 || first == 1)
               && at(m_layout.sample.back()) - first + 1 == double(m_layout.rows.size());
    }

    /// Text that never repeats, and is no measurement with a unit.
    bool isTextId(std::size_t column) const
    {
        const ColumnContent &content = m_contents[column];
        const bool measurement = content.example.find_first_of(" %$\xe2") != std::string::npos
                                 && content.example.find_first_of("0123456789") < 4;
        // In a few rows, classes need not repeat either.
        const bool enough =
            m_layout.sample.size() >= 12 || column == 0 || !wants(FieldRole::Labels);
        return content.isText() && enough && !measurement && !repeats(column);
    }

    /// The sample of a wide table is too thin to tell, so this also looks at its first rows.
    bool repeats(std::size_t column) const
    {
        if (const ColumnContent &content = m_contents[column];
            content.distinct < content.numbers + content.texts)
            return true;
        std::set<std::string> seen;
        return std::ranges::any_of(m_layout.rows | std::views::take(300), [&](const TextLine &row) {
            CellReader cells(row.text, m_layout.dialect);
            double skipped = 0;
            for (std::size_t i = 0; i < column; ++i) {
                if (cells.plainNumbers({&skipped, 1}) == 0)
                    cells.text();
            }
            return !seen.emplace(cells.text()).second;
        });
    }

    /// The only column of text; else the only column of whole numbers, if it stands first or last.
    void guessLabels()
    {
        const std::vector<std::size_t> columns = open();
        if (!wants(FieldRole::Labels) || columns.size() < 2)
            return;
        std::vector<std::size_t> found = columns;
        std::erase_if(found, [&](std::size_t column) { return !m_contents[column].isText(); });
        if (found.empty()) {
            std::ranges::copy_if(columns, std::back_inserter(found), [&](std::size_t column) {
                return m_contents[column].whole && m_contents[column].distinct > 1;
            });
            if (found.size() != 1 || !looksLikeClasses(found[0], columns)) {
                m_layout.notes.emplace_back("no column is plainly the labels; if one is, add "
                                            "labels=NAME, labels=first or labels=last");
                return;
            }
        }
        if (found.size() == 1) {
            settle(found[0], FieldRole::Labels);
            m_layout.notes.push_back(m_layout.describeColumn(found[0]) + " is read as the labels");
        }
    }

    bool looksLikeClasses(std::size_t column, const std::vector<std::size_t> &columns) const
    {
        const auto stem = [&](std::size_t i) {
            const std::string &name = m_layout.header[i];
            return name.substr(0, name.find_last_not_of("0123456789") + 1);
        };
        const std::size_t neighbour = column == columns.front() ? columns[1] : columns.end()[-2];
        const bool oneOfASeries = !stem(column).empty() && stem(column) == stem(neighbour);
        return (column == columns.front() || column == columns.back()) && !oneOfASeries
               && repeats(column);
    }

    [[noreturn]] void refuseText(std::size_t column) const
    {
        const std::string &heading = m_layout.header[column];
        const std::string name = heading.empty() ? std::to_string(column + 1) : heading;
        throw InputError(
            "{} holds text such as {}, so it is no feature; add ignore={} or labels={}",
            m_layout.describeColumn(column), excerpt(m_contents[column].example), name, name);
    }

    TableLayout &m_layout;
    const ReadOptions &m_options;
    ColumnRoles m_roles;
    std::vector<bool> m_settled;
    std::vector<ColumnContent> m_contents;
};

} // namespace

ColumnRoles findColumnRoles(TableLayout &layout, const ReadOptions &options)
{
    const ColumnRoles roles = RoleGuesser(layout, options).guess();
    Strings unused;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        if (roles[column] == FieldRole::Unknown && !layout.header[column].empty())
            unused.push_back(layout.header[column]);
    }
    if (!unused.empty() && options.features.empty())
        layout.notes.push_back("columns left out: " + abridged(unused));
    return roles;
}

} // namespace shiftlab
