#include "core/report/VerdictText.h"

#include <ranges>

namespace shiftlab {

std::string headlineOf(const Verdict &verdict)
{
    const RunEstimate &best = verdict.best();
    return fmt::format("Use {} (run {}). {} {}.", best.title, best.id,
                       best.audited > 0 ? "It measures" : "Expect about",
                       formatRange(best.accuracy));
}

std::string basisOf(const Verdict &verdict)
{
    const RunEstimate &best = verdict.best();
    if (best.audited > 0)
        return fmt::format(
            "Measured on {} drawn at random, which no method has seen, with a 95 % interval.",
            counted(best.audited, "sample"));
    return fmt::format(
        "An estimate for {}{}. It is rough: the truth lies outside such a range about once in "
        "seven "
        "times.",
        counted(verdict.targetSize - best.labelCount, "unlabelled sample"),
        best.labelCount > 0 ? ", after learning from " + counted(best.labelCount, "label") : "");
}

std::string shiftTitleOf(const Verdict &verdict)
{
    if (!verdict.shift)
        return "The domains have different features";
    const ShiftSize size = verdict.shift->size;
    return size == ShiftSize::None ? "No shift was found" : "The shift is " + nameOf(size);
}

std::string shiftTextOf(const Verdict &verdict)
{
    if (!verdict.shift)
        return "They cannot be compared column by column.";
    return fmt::format("Their neighbours tell a source sample from a target sample {:.0f} % of the "
                       "time. For two random halves of the source it is {:.0f} %.",
                       verdict.shift->separability, verdict.shift->halvesSeparability);
}

std::string balanceTextOf(const Verdict &verdict)
{
    constexpr double noticeable = 10; // Percent of the samples that would have to change class.
    const auto changeOf = [](const ClassShare &share) {
        return std::abs(share.target - share.source);
    };
    const double moved =
        std::ranges::fold_left(verdict.balance | std::views::transform(changeOf), 0.0, std::plus())
        / 2;
    if (moved < noticeable)
        return "The class balance looks like the source's.";
    const ClassShare most = std::ranges::max(verdict.balance, {}, changeOf);
    return fmt::format(
        "The balance seems to have changed, most for '{}': from {:.0f} % to about {:.0f} %.",
        most.name, std::round(most.source), std::round(most.target));
}

std::string unfamiliarTextOf(const Verdict &verdict)
{
    if (verdict.unfamiliar.empty())
        return verdict.shift && verdict.shift->size < ShiftSize::Large
                   ? "Every sample looks like a known class."
                   : "None stands out, but a large shift can hide a new class.";
    const Index count = std::lround(verdict.unknownShare * double(verdict.targetSize) / 100);
    return fmt::format("{} ({:.0f} %) {} like no known class{}.", counted(count, "sample"),
                       verdict.unknownShare, count == 1 ? "looks" : "look",
                       verdict.unfamiliar.size() > 1
                           ? fmt::format(", in {} groups", verdict.unfamiliar.size())
                           : "");
}

std::string actionOf(NextStep step)
{
    const std::array actions{std::string("Run Auto"),
                             fmt::format("Label {} samples", labellingBatch), std::string("Refit"),
                             fmt::format("Audit {} samples", labellingBatch),
                             std::string("Export the model or predictions")};
    return actions.at(std::size_t(step));
}

std::string adviceOf(NextStep step)
{
    constexpr auto advice =
        names("Auto is usually the best method, and it has not run on this task yet.",
              "A few well-chosen labels usually gain more than any change of method.",
              "The labels have changed since this run.",
              "Labels for a few random samples turn the estimate into a measurement.",
              "The predictions are ready to use.");
    return std::string(advice.at(std::size_t(step)));
}

} // namespace shiftlab
