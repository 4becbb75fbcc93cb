#pragma once

#include "core/base/Matrix.h"
#include "core/base/Progress.h"
#include "core/base/Random.h"
#include "core/base/Text.h"

#include <stop_token>

namespace shiftlab {

/// The two domains' covariances in a method's latent space, at one training step.
struct CovariancePair
{
    int step = 0;
    Matrix source;
    Matrix target;
};

/// What a computation tells about itself, besides its result.
struct RunLog
{
    Strings notes;
    std::vector<Curve> curves;
    std::vector<CovariancePair> path;

    /// A network, as safetensors: the trained one, or the state in which training stopped. A run
    /// that starts with the log of a cancelled one continues it.
    std::string checkpoint;
};

/// A long computation's link to whoever started it. One thread uses it at a time.
class RunContext
{
public:
    RunContext() = default;
    RunContext(std::stop_token stop, ProgressSink sink);

    const std::stop_token &stop() const { return m_stop; }
    Random &random() { return m_random; }
    RunLog &log() { return m_log; }

    /// Tells the sink, or throws Cancelled if the computation should stop. The terms of a
    /// training step also extend the log's curves.
    void report(double fraction, std::string activity, std::vector<Term> terms = {});
    void note(std::string text);

private:
    std::stop_token m_stop;
    ProgressSink m_sink;
    Random m_random{0};
    RunLog m_log;
};

} // namespace shiftlab
