#include "core/base/RunContext.h"

#include "core/base/Error.h"
#include "core/base/Threads.h"

namespace shiftlab {

RunContext::RunContext(std::stop_token stop, ProgressSink sink)
    : m_stop(std::move(stop)), m_sink(std::move(sink))
{
}

void RunContext::report(double fraction, std::string activity, std::vector<Term> terms)
{
    appendStep(m_log.curves, terms);
    throwIfCancelled(m_stop);
    ThreadBudget::refresh();
    if (m_sink)
        m_sink({fraction, std::move(activity), std::move(terms)});
}

void RunContext::note(std::string text)
{
    m_log.notes.push_back(std::move(text));
}

} // namespace shiftlab
