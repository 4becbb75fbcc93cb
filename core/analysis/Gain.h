#pragma once

#include "core/run/Run.h"

namespace shiftlab {

/// A method's accuracy less a control's, in points, with a 95 % confidence interval.
struct Gain
{
    double mean = 0;
    double low = 0;
    double high = 0;
    std::string control; ///< That method's id.

    /// "helps", "negative transfer", "may hurt" or "unclear".
    std::string_view verdict() const;
};

/// Each pair is a run and its control, on one split. Over several tasks, the interval is Student's
/// for the tasks' mean differences. Within one task it comes from the target rows that the two
/// classify differently, and from the spread over trials.
std::optional<Gain>
pairedGain(const std::vector<std::pair<const RunResult *, const RunResult *>> &pairs);

/// "+3.2 (1.0 to 5.4)".
std::string formatGain(const Gain &gain);

} // namespace shiftlab
