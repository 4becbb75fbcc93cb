#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace shiftlab {

/// One named number of a training step: a loss term, a gradient norm.
struct Term
{
    std::string name;
    double value = 0;
};

struct Progress
{
    double fraction = 0; ///< 0 to 1.
    std::string activity;
    std::vector<Term> terms; ///< Empty unless a training step just ended.
};

using ProgressSink = std::function<void(const Progress &)>;

/// A term's value at each training step.
struct Curve
{
    std::string name;
    std::vector<double> values;
};

void appendStep(std::vector<Curve> &curves, const std::vector<Term> &terms);

class Stopwatch
{
public:
    double seconds() const;

    /// The time left at the pace so far, once there is enough of it to tell.
    std::optional<double> secondsLeft(double fractionDone) const;

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace shiftlab
