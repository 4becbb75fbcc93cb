#include "core/data/LabelChecks.h"

#include "core/data/NameIndex.h"

#include <cmath>
#include <set>

namespace shiftlab {
namespace {

/// The distinct labels, or nothing unless all of them are numbers.
std::set<double> numbersIn(const TextColumn &classes)
{
    std::set<double> numbers;
    for (const std::string &text : classes.distinct()) {
        const auto number = parseReal(trimmed(text));
        if (!number && !trimmed(text).empty())
            return {};
        if (number && !std::isnan(*number))
            numbers.insert(*number);
    }
    return numbers;
}

bool areWhole(const std::set<double> &numbers)
{
    return std::ranges::all_of(numbers, [](double number) { return number == std::round(number); });
}

/// Whether -1 stands for "no label", as it does in scikit-learn.
bool isMinusOneAPlaceholder(const std::set<double> &numbers)
{
    if (numbers.empty() || *numbers.begin() != -1 || !areWhole(numbers))
        return false;
    if (*numbers.rbegin() <= 1 && numbers.contains(0)) {
        throw InputError("the label -1 could be a class, or could mark an unlabelled row; add "
                         "unlabelled=none or unlabelled=-1");
    }
    return *numbers.rbegin() != 1;
}

} // namespace

void clearPlaceholderLabels(Samples &samples, const ReadOptions &options)
{
    if (options.hasOldRules() || options.unlabelled == noneOption)
        return;
    if (options.unlabelled.empty()) {
        if (!isMinusOneAPlaceholder(numbersIn(samples.classes)))
            return;
        samples.notes.emplace_back("the label -1 is read as no label; if it is a class, add "
                                   "unlabelled=none");
    }
    const std::string placeholder = nameKey(options.unlabelled.empty() ? "-1" : options.unlabelled);
    Strings spellings = samples.classes.distinct();
    std::ranges::replace_if(
        spellings, [&](const std::string &text) { return nameKey(text) == placeholder; }, "");
    TextColumn cleared;
    cleared.append(samples.classes.codes(), spellings);
    samples.classes = std::move(cleared);
}

void requireClasses(const Samples &samples, const ReadOptions &options)
{
    constexpr Index mostGrades = 30;
    const auto chosen = samples.reading.find("labels");
    const std::string field = chosen == samples.reading.end() ? "labels" : chosen->second;
    const auto isField = [&](std::string_view name) { return nameKey(name) == nameKey(field); };
    if (options.hasOldRules() || std::ranges::any_of(split(options.category, '+'), isField))
        return;
    const std::set<double> numbers = numbersIn(samples.classes);
    const Index count = std::ssize(numbers);
    const Index rows = samples.classes.size();
    // Whole numbers that seldom repeat may also be identities, as in retrieval. They count as
    // measurements only in a table, under a heading that regression uses too.
    const bool regressionHeading =
        !samples.fileColumns.empty() && (isField("target") || isField("y"));
    const bool measured = areWhole(numbers)
                              ? regressionHeading && count > mostGrades && 3 * count > rows
                              : count > mostGrades || (count > 5 && 2 * count > rows);
    if (measured) {
        throw InputError("the labels are measurements, not classes: {} values from {} to {}; group "
                         "them into classes, or add labels=none or category={}",
                         count, *numbers.begin(), *numbers.rbegin(), field);
    }
}

} // namespace shiftlab
