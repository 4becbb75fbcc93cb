#include "core/model/Encoding.h"

#include "core/data/CellText.h"
#include "core/data/NameIndex.h"
#include "core/model/Scaling.h"

#include <ranges>

namespace shiftlab {

namespace {

/// A category with more values keeps its commonest ones.
constexpr std::size_t mostCategories = 200;

using Summaries = std::vector<std::shared_ptr<const ColumnSummary>>;

/// Orders names whatever their case, and f2 before f10.
bool keyLess(const std::string &a, const std::string &b)
{
    return naturalLess(a, b) || (!naturalLess(b, a) && a < b);
}

template <typename Value>
void sortByName(std::vector<Value> &values, const auto &nameOfValue)
{
    std::vector<std::pair<std::string, Value>> keyed;
    keyed.reserve(values.size());
    for (Value &value : values) {
        std::string key = nameKey(nameOfValue(value)) + ' ' + nameOfValue(value);
        keyed.emplace_back(std::move(key), std::move(value));
    }
    std::ranges::stable_sort(keyed, keyLess, &std::pair<std::string, Value>::first);
    std::ranges::move(keyed | std::views::values, values.begin());
}

/// The values that occur in a category, the commonest first.
Strings categoriesInUse(const Dataset &dataset, Index position)
{
    const Strings &declared = dataset.columns[position].categories;
    std::vector<std::pair<std::string, Index>> tally;
    for (const std::string &name : declared)
        tally.emplace_back(name, 0);
    for (const double code : dataset.features.col(position)) {
        if (!std::isnan(code))
            ++tally[std::size_t(code)].second;
    }
    std::erase_if(tally, [](const auto &entry) { return entry.second == 0; });
    sortByName(tally, [](const auto &entry) { return entry.first; });
    std::ranges::stable_sort(tally, std::greater(), &std::pair<std::string, Index>::second);
    return tally | std::views::keys | std::ranges::to<Strings>();
}

/// Why a shared column can only mislead a model; empty if it can be used.
std::string reasonToSkip(const Datasets &datasets, const Summaries &summaries,
                         const Indices &positions, FirstDataset role)
{
    const Column &column = columnOf(*datasets.front(), positions.front());
    if (column.restatesLabels && role == FirstDataset::Teaches)
        return "restate the labels";
    const double earliest = summaries.front()->lowest[positions.front()];
    const double latest = summaries.front()->highest[positions.front()];
    for (const auto &[dataset, summary, position] :
         std::views::zip(datasets, summaries, positions)) {
        if (summary->counts[position] == 0)
            return "are empty in " + dataset->name;
        if ((columnOf(*dataset, position).type == ColumnType::Date)
            != (column.type == ColumnType::Date))
            return "hold dates on one side only";
        // A model cannot tell what a period means that it has not seen.
        const double middle = summary->means[position];
        if (column.type == ColumnType::Date && (middle < earliest || middle > latest))
            return "hold dates from another period in " + dataset->name;
    }
    return {};
}

void skipUnusableColumns(const Datasets &datasets, const Summaries &summaries, FirstDataset role,
                         ColumnMatch &match)
{
    std::map<std::string, Strings> skipped;
    std::erase_if(match.positions, [&](const Indices &positions) {
        const std::string reason = reasonToSkip(datasets, summaries, positions, role);
        if (!reason.empty())
            skipped[reason].push_back(columnTitle(*datasets.front(), positions.front()));
        return !reason.empty();
    });
    for (const auto &[reason, titles] : skipped)
        match.notes.push_back(
            fmt::format("columns that {} are not used: {}", reason, abridged(titles)));
    if (match.positions.empty())
        throw InputError("no column is left to learn from: {}", joined(match.notes, "; "));
}

/// The first dataset's column with the categories that a model can learn, and notes on the others.
Column learnableColumn(const Datasets &datasets, const Indices &positions, Strings &notes)
{
    Column column = columnOf(*datasets.front(), positions.front());
    if (column.type != ColumnType::Category)
        return column;
    const std::string title = columnTitle(*datasets.front(), positions.front());
    column.categories = categoriesInUse(*datasets.front(), positions.front());
    const NameIndex known(column.categories);
    for (const auto &[dataset, position] :
         std::views::zip(datasets, positions) | std::views::drop(1)) {
        if (columnOf(*dataset, position).type != ColumnType::Category)
            continue;
        Strings unseen = categoriesInUse(*dataset, position);
        std::erase_if(unseen,
                      [&](const std::string &name) { return known.find(name).has_value(); });
        if (!unseen.empty())
            notes.push_back(fmt::format("values of column {} only in {}, which count as gaps: {}",
                                        title, dataset->name, abridged(unseen)));
    }
    if (column.categories.size() > mostCategories) {
        notes.push_back(
            fmt::format("column {} has {} values; all but the commonest {} count as gaps", title,
                        column.categories.size(), mostCategories));
        column.categories.resize(mostCategories);
    }
    sortByName(column.categories, std::identity());
    return column;
}

} // namespace

Encoding fitEncoding(const Datasets &datasets, ColumnOrder order, FirstDataset role,
                     const SummaryOf &summaryOf)
{
    ColumnMatch match = requireMatchingColumns(datasets);
    Summaries summaries;
    for (const Dataset *dataset : datasets)
        summaries.push_back(summaryOf ? summaryOf(*dataset)
                                      : std::make_shared<ColumnSummary>(dataset->features));
    skipUnusableColumns(datasets, summaries, role, match);
    const Dataset &first = *datasets.front();
    if (order == ColumnOrder::ByName && hasColumnNames(first))
        sortByName(match.positions,
                   [&](const Indices &positions) { return first.columns[positions.front()].name; });

    std::vector<ColumnEncoder> encoders(datasets.size());
    for (const Indices &positions : match.positions) {
        Column column = learnableColumn(datasets, positions, match.notes);
        for (std::size_t side = 0; side < datasets.size(); ++side) {
            const Column &own = columnOf(*datasets[side], positions[side]);
            InputColumn &input = encoders[side].inputs.emplace_back(column, positions[side]);
            // The mean of a category's codes means nothing, so the first dataset's stands in.
            const std::size_t filler = own.type == ColumnType::Category ? 0 : side;
            input.fill = summaries[filler]->means[positions[filler]];
            if (column.name.empty() && hasColumnNames(*datasets[side]))
                input.column.name = own.name;
        }
    }

    Encoding encoding{.commonScale = commonScaleOf(first, *summaries.front(), encoders.front()),
                      .notes = std::move(match.notes)};
    for (auto [encoder, dataset] : std::views::zip(encoders, datasets)) {
        encoder.unnamedWidth = dataset->width();
        encoding.encoders.push_back(std::make_shared<ColumnEncoder>(std::move(encoder)));
    }
    return encoding;
}

Encoding plainEncoding(const Datasets &datasets)
{
    Encoding encoding;
    for (const Dataset *dataset : datasets)
        encoding.encoders.push_back(
            std::make_shared<ColumnEncoder>(ColumnEncoder::ofPlainNumbers(dataset->width())));
    return encoding;
}

} // namespace shiftlab
