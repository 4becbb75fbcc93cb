#include "core/analysis/Proportion.h"

#include <fmt/format.h>

namespace shiftlab {

Range proportionOf(double percent, Index samples)
{
    constexpr double z = 1.96;
    const double share = percent / 100;
    const double prior = z * z / double(samples);
    const double centre = (share + prior / 2) / (1 + prior);
    const double margin = std::sqrt(prior * share * (1 - share) + prior * prior / 4) / (1 + prior);
    return {percent, 100 * std::max(0.0, centre - margin), 100 * std::min(1.0, centre + margin)};
}

std::string formatRange(const Range &range)
{
    return fmt::format("{:.0f} % ({:.0f} to {:.0f})", range.value, range.low, range.high);
}

} // namespace shiftlab
