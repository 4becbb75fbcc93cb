#include "core/data/readers/LabelGuess.h"

#include "core/data/ExpectedColumns.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

Indices openColumns(const ColumnUses &uses)
{
    Indices open;
    for (Index column = 0; column < std::ssize(uses); ++column) {
        if (!uses[column].settled && !uses[column].type)
            open.push_back(column);
    }
    return open;
}

/// Whether the first or last open column is named like its neighbour, as f9 is like f8.
bool isOneOfASeries(const Table &table, Index column, const Indices &open)
{
    const auto stem = [&](Index i) {
        const std::string &name = table.columns[i].name;
        return name.substr(0, name.find_last_not_of("0123456789") + 1);
    };
    const Index neighbour = column == open.front() ? open[1] : open.end()[-2];
    return !stem(column).empty() && stem(column) == stem(neighbour);
}

/// Whether the column holds a few words or whole numbers, each several times.
bool couldHoldClasses(const TableSurvey &survey, Index column)
{
    constexpr Index mostClasses = 10;
    const ColumnContent &content = survey.content(column);
    return content.distinct > 1 && 2 * content.distinct <= content.filled()
           && (survey.isText(column) || (content.whole && content.distinct <= mostClasses));
}

bool areOneToOne(const TextColumn &a, const TextColumn &b)
{
    const std::set<std::pair<int, int>> pairs(std::from_range,
                                              std::views::zip(a.codes(), b.codes()));
    return pairs.size() == a.distinct().size() && pairs.size() == b.distinct().size();
}

/// The only column of words; else the only column of whole numbers, if it stands first or last.
std::optional<Index> labelsByContent(const Table &table, const TableSurvey &survey,
                                     const Indices &open)
{
    Indices found = open;
    std::erase_if(found, [&](Index column) { return !survey.isText(column); });
    if (!found.empty())
        return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
    std::ranges::copy_if(open, std::back_inserter(found), [&](Index column) {
        return survey.content(column).whole && survey.content(column).distinct > 1
               && table.columns[column].type != ColumnType::Date;
    });
    if (found.size() == 1 && (found[0] == open.front() || found[0] == open.back())
        && !isOneOfASeries(table, found[0], open) && survey.repeats(found[0]))
        return found.front();
    return std::nullopt;
}

} // namespace

void guessLabels(Table &table, const TableSurvey &survey, const ReadOptions &options,
                 ColumnUses &uses)
{
    const Indices open = openColumns(uses);
    // Beside the features that another dataset has, a single further column may be the labels.
    const auto expected =
        std::ranges::count_if(uses, [](auto &use) { return use.expected.has_value(); });
    if (open.empty() || std::ssize(open) + expected < 2)
        return;
    Indices outcomes = options.hasOldRules() ? Indices() : open;
    std::erase_if(outcomes, [&](Index column) {
        return hintOf(table.columns[column].name) != HeadingHint::Outcome
               || !(survey.isText(column) || survey.content(column).whole);
    });
    std::optional<Index> labels;
    if (!outcomes.empty())
        labels = outcomes.front();
    else if (open.size() > 1)
        labels = labelsByContent(table, survey, open);
    else if (couldHoldClasses(survey, open.front()))
        labels = open.front();

    if (labels) {
        uses[*labels].settle(FieldRole::Labels);
        table.notes.push_back(table.describe(*labels) + " is read as the labels");
    } else if (expected == 0) {
        table.notes.emplace_back("no column is plainly the labels; if one is, add labels=NAME, "
                                 "labels=first or labels=last");
    }
}

void requireNoRivalLabels(const Table &table, const TableSurvey &survey, const ColumnUses &uses)
{
    const auto labels = columnWithRole(uses, FieldRole::Labels);
    if (!labels || table.columns[*labels].role == FieldRole::Labels)
        return;
    const std::string heading = lowerCase(table.columns[*labels].name);
    if (heading.starts_with("label")
        || std::ranges::contains(names("gnd", "y", "target", "targets"), heading))
        return;

    // Labels usually stand first or last. In the middle, they yield to a last column of classes.
    const Indices open = openColumns(uses);
    const bool named = parseFieldName(heading).role == FieldRole::Labels && heading != "category";
    const bool lastCompetes =
        open.size() > 1 && open.back() > *labels && hintOf(heading) != HeadingHint::Outcome
        && !(named && *labels < open.front()) && !isOneOfASeries(table, open.back(), open);
    for (Index column = 0; column < table.width(); ++column) {
        const ColumnUse &use = uses[column];
        const std::string &name = table.columns[column].name;
        const bool soundsLikeLabels =
            hintOf(name) == HeadingHint::Outcome
            || std::ranges::contains(names("y", "target", "targets"), lowerCase(name));
        const bool free =
            use.role == FieldRole::Unknown && use.reason != ignoredByOption && !use.type;
        if (free && (soundsLikeLabels || (lastCompetes && column == open.back()))
            && couldHoldClasses(survey, column)
            && !areOneToOne(table.textsOf(column), table.textsOf(*labels))) {
            throw AmbiguousTable(
                "{0} and {1} could each be the labels; add labels={0} or labels={1}, "
                "or labels=none",
                table.titleOf(*labels), table.titleOf(column));
        }
    }
}

} // namespace shiftlab
