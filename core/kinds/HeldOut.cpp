#include "core/kinds/HeldOut.h"

#include "core/data/NameIndex.h"
#include "core/linalg/Statistics.h"

#include <numeric>
#include <ranges>

namespace shiftlab {

Labels HeldOut::scoredTruth() const
{
    Labels scored = truth;
    for (const Index row : truth.empty() ? Indices() : shots)
        scored[row] = noLabel;
    return scored;
}

Scores HeldOut::score(const Labels &predicted) const
{
    // The unknown classes count as one, which comes last.
    Labels scored = scoredTruth();
    for (int &label : scored)
        label = std::min(label, knownClasses.value_or(label));
    const int classCount = scored.empty() ? 0 : std::ranges::max(scored) + 1;
    double hits = 0;
    double rows = 0;
    std::vector<double> recalls;
    for (const Indices &members : rowsByClass(scored, classCount)) {
        if (members.empty())
            continue;
        const auto right =
            std::ranges::count_if(members, [&](Index i) { return isRight(i, predicted[i]); });
        hits += double(right);
        rows += double(members.size());
        recalls.push_back(double(right) / double(members.size()));
    }
    if (rows == 0)
        return {};
    const auto meanOfFirst = [&](std::size_t count) {
        return std::accumulate(recalls.begin(), recalls.begin() + Index(count), 0.0)
               / double(count);
    };
    Scores scores{{std::string(accuracyScore), 100 * hits / rows},
                  {std::string(balancedAccuracyScore), 100 * meanOfFirst(recalls.size())}};
    if (isUnknown(classCount - 1) && recalls.size() > 1) {
        const double known = meanOfFirst(recalls.size() - 1);
        const double unknown = recalls.back();
        scores.emplace(hScore, known > 0 ? 200 * known * unknown / (known + unknown) : 0);
    }
    return scores;
}

Labels labelsAmong(const Dataset &dataset, Strings &classNames)
{
    Labels numbers;
    for (const auto &[name, match] :
         std::views::zip(dataset.classNames, matchNames(dataset.classNames, classNames))) {
        numbers.push_back(int(match.value_or(std::ssize(classNames))));
        if (!match)
            classNames.push_back(name);
    }
    Labels labels = dataset.hasLabels() ? dataset.labels : Labels();
    for (int &label : labels)
        label = label == noLabel ? noLabel : numbers[label];
    return labels;
}

bool shareAClass(const Dataset &source, const Dataset &target)
{
    return std::ranges::any_of(matchNames(target.classNames, source.classNames),
                               [](const auto &match) { return match.has_value(); });
}

Strings classMismatches(const Dataset &source, const Dataset &target)
{
    if (!source.hasLabels() || !target.hasLabels())
        return {};
    Strings sourceOnly = source.classNames;
    Strings targetOnly;
    Strings respelt;
    for (const auto &[name, match] :
         std::views::zip(target.classNames, matchNames(target.classNames, source.classNames))) {
        if (!match) {
            targetOnly.push_back(name);
            continue;
        }
        sourceOnly[*match].clear();
        if (source.classNames[*match] != name)
            respelt.push_back(fmt::format("'{}' is '{}'", name, source.classNames[*match]));
    }
    std::erase(sourceOnly, "");

    Strings notes;
    if (targetOnly.size() == target.classNames.size()) {
        notes.push_back(
            fmt::format("{} and {} share no class name, so the source's classes cannot be scored",
                        source.name, target.name));
    }
    if (!respelt.empty())
        notes.push_back(
            fmt::format("classes that {} spells differently: {}", target.name, abridged(respelt)));
    if (!sourceOnly.empty())
        notes.push_back(fmt::format("classes only in {}: {}", source.name, abridged(sourceOnly)));
    if (!targetOnly.empty())
        notes.push_back(fmt::format("classes only in {}, which the source cannot teach: {}",
                                    target.name, abridged(targetOnly)));
    return notes;
}

} // namespace shiftlab
