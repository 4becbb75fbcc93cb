#include "core/adapt/Method.h"

namespace shiftlab {

Parameter dimensionsParameter(std::string help)
{
    return {.key = "dimensions",
            .label = "Dimensions",
            .help = std::move(help) + " 0 follows the number of classes.",
            .maximum = 1024,
            .logScale = true};
}

Parameter roundsParameter()
{
    return {.key = "rounds",
            .label = "Rounds",
            .help = "How often the target's pseudo-labels are renewed.",
            .minimum = 1,
            .maximum = 1000};
}

void noteCap(Index dimensions, Index asked, RunContext &context)
{
    if (dimensions < asked)
        context.note(fmt::format("dimensions are capped at {}, the data's rank", dimensions));
}

void reportRound(int round, int rounds, const Labels &before, const Labels &after,
                 RunContext &context)
{
    context.report(double(round) / rounds, fmt::format("round {} of {}", round, rounds),
                   {{"labels changed", 1 - agreement(before, after)}});
}

} // namespace shiftlab
