#include "core/data/readers/ColumnContent.h"

#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnTypes.h"

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

ColumnContent contentOf(const Table &table, Index column, const auto &rows)
{
    const TextColumn &texts = table.columns[column].texts;
    // The number in each distinct cell: NaN for a gap, and nothing for text.
    std::vector<std::optional<double>> numberOfCell;
    for (const std::string &cell : texts.distinct())
        numberOfCell.push_back(numberOrGap(cell, table.decimal));

    ColumnContent content;
    std::vector<double> numbers;
    std::vector<bool> seen(numberOfCell.size());
    for (const Index row : rows) {
        const int code = texts.empty() ? 0 : texts.codes()[row];
        const auto number = texts.empty() ? table.numbers(row, column) : numberOfCell[code];
        if (number && std::isnan(*number))
            continue;
        content.whole = content.whole && number && *number == std::round(*number);
        content.rising = content.rising && content.whole && *number > content.last;
        if (number) {
            content.first = row == 0 ? *number : content.first;
            content.last = numbers.emplace_back(*number);
            continue;
        }
        if (content.texts++ == 0)
            content.example = texts[row];
        content.distinct += seen[code] ? 0 : 1;
        seen[code] = true;
    }
    content.numbers = std::ssize(numbers);
    if (!content.rising)
        std::ranges::sort(numbers);
    content.distinct += std::ranges::unique(numbers).begin() - numbers.begin();
    return content;
}

/// The content of all the rows, found from the distinct cells alone if none of those is a number.
std::optional<ColumnContent> contentOfWords(const Table &table, Index column)
{
    const TextColumn &texts = table.columns[column].texts;
    ColumnContent content{.whole = false, .rising = false};
    for (std::size_t code = 0; code < texts.distinct().size(); ++code) {
        const std::string &cell = texts.distinct()[code];
        const auto number = numberOrGap(cell, table.decimal);
        if (number && !std::isnan(*number))
            return std::nullopt;
        if (!number && content.distinct++ == 0)
            content.example = cell;
        content.texts += number ? 0 : texts.rowCounts()[code];
    }
    return content.isText() ? std::optional(content) : std::nullopt;
}

} // namespace

TableSurvey::TableSurvey(const Table &table, const ColumnUses &uses, const ReadOptions &options)
    : m_table(table),
      m_oldRules(options.hasOldRules()),
      m_contents(table.width()),
      m_isText(table.width())
{
    constexpr Index cellsToSample = 300'000;
    const Indices sampled =
        m_oldRules
            ? table.sampledRows
            : spreadRows(table.size(), std::clamp<Index>(cellsToSample / table.width(), 12, 1000));
    for (Index column = 0; column < table.width(); ++column) {
        if (uses[column].role != FieldRole::Unknown)
            continue;
        ColumnContent &content = m_contents[column] = contentOf(table, column, sampled);
        if (m_oldRules) {
            m_isText[column] = content.isText();
            continue;
        }
        if (content.filled() == 0 || table.columns[column].holdsText())
            content = fullContent(column);
        const ColumnType type = naturalType(table, column);
        m_isText[column] =
            type == ColumnType::Category || (type == ColumnType::YesNo && content.isText());
    }
}

ColumnContent TableSurvey::fullContent(Index column) const
{
    if (auto words = contentOfWords(m_table, column))
        return *words;
    return contentOf(m_table, column, std::views::iota(Index(0), m_table.size()));
}

bool TableSurvey::repeats(Index column) const
{
    if (content(column).repeats())
        return true;
    if (!m_oldRules)
        return fullContent(column).repeats();
    // Version 0.2 looked at the first 300 rows too, where two gaps counted as a repeat.
    const Index count = std::min<Index>(m_table.size(), 300);
    const ColumnContent top = contentOf(m_table, column, spreadRows(count, count));
    return top.repeats() || top.filled() + 1 < count;
}

} // namespace shiftlab
