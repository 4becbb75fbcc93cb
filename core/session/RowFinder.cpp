#include "core/session/RowFinder.h"

#include "core/base/Error.h"

#include <algorithm>
#include <ranges>

namespace shiftlab {

RowFinder::RowFinder(const Dataset &dataset) : m_dataset(dataset), m_names(dataset.sampleNames)
{
    for (const auto [row, name] : std::views::enumerate(dataset.sampleNames)) {
        if (m_names.find(name) != row)
            m_repeatedNames.insert(name);
    }
}

std::optional<Index> RowFinder::find(const std::string &number, const std::string &name) const
{
    if (number.empty())
        return byName(name);
    const std::optional<Index> row = byNumber(number);
    if (!row || name.empty() || m_dataset.sampleNames.empty())
        return row;
    if (const std::string &own = m_dataset.sampleNames[*row];
        own != name && nameKey(own) != nameKey(name))
        throw InputError("row {} of {} is '{}', not '{}'", number, m_dataset.name, own, name);
    return row;
}

Index RowFinder::require(const std::string &number, const std::string &name) const
{
    if (const std::optional<Index> row = find(number, name))
        return *row;
    if (number.empty())
        throw InputError("{} has no sample named '{}'", m_dataset.name, name);
    throw InputError("{} has no row {}; its rows count from 0 to {}", m_dataset.name, number,
                     m_dataset.fileRow(m_dataset.size() - 1));
}

std::string RowFinder::describe(Index row) const
{
    const std::string number = std::to_string(m_dataset.fileRow(row));
    return m_dataset.sampleNames.empty()
               ? number
               : fmt::format("{} ({})", number, m_dataset.sampleNames[row]);
}

std::optional<Index> RowFinder::byNumber(const std::string &text) const
{
    const auto rows = std::views::iota(Index(0), m_dataset.size());
    const auto fileRow = [this](Index row) { return double(m_dataset.fileRow(row)); };
    const double wanted = parseReal(text).value_or(-1);
    const auto found = std::ranges::lower_bound(rows, wanted, {}, fileRow);
    return found == rows.end() || fileRow(*found) != wanted ? std::nullopt : std::optional(*found);
}

std::optional<Index> RowFinder::byName(const std::string &name) const
{
    const std::optional<Index> row = name.empty() ? std::nullopt : m_names.find(name);
    if (row && m_repeatedNames.contains(m_dataset.sampleNames[*row]))
        throw InputError("several samples of {} are named '{}'; give the row", m_dataset.name,
                         name);
    return row;
}

} // namespace shiftlab
