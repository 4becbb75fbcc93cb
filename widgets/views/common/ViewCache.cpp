#include "widgets/views/common/ViewCache.h"

#include "core/base/Hash.h"

namespace shiftlab {
namespace {

constexpr std::size_t mostEntries = 48;
constexpr std::size_t smallEntryBytes = 80000;

} // namespace

ViewCache::ViewCache()
{
    connect(&m_job, &Job::failed, this, [this](const QString &message) {
        if (!m_jobPredatesChange)
            m_problems[m_jobKey] = message.toStdString();
        Q_EMIT changed();
    });
}

void ViewCache::beginPass()
{
    ++m_pass;
    m_requested = false;
}

void ViewCache::endPass()
{
    if (!m_requested)
        m_job.abandon();
    while (m_entries.size() > mostEntries) {
        const auto oldest = std::ranges::min_element(
            m_entries, {}, [](const auto &entry) { return entry.second.lastPass; });
        if (oldest->second.lastPass == m_pass)
            break; // It would be computed again at once.
        m_entries.erase(oldest);
    }
}

void ViewCache::pause()
{
    m_paused = true;
    m_job.abandon();
}

void ViewCache::forgetProblems()
{
    m_problems.clear();
    m_jobPredatesChange = true;
}

void ViewCache::request(const std::string &key, const std::function<Entry(JobContext &)> &work)
{
    if (m_problems.contains(key) || std::exchange(m_requested, true) || m_paused)
        return;
    if (m_job.isRunning() && m_jobKey == key)
        return;
    m_jobKey = key;
    m_jobPredatesChange = false;
    m_job.start(work, [this, key](Entry entry) {
        entry.lastPass = m_pass;
        m_entries[key] = std::move(entry);
        Q_EMIT changed();
    });
}

void ViewCache::save(ViewState &state) const
{
    for (const auto &[key, entry] : m_entries) {
        if (entry.lastPass == m_pass || entry.bytes->size() <= smallEntryBytes)
            state.computed[key] = entry.bytes;
    }
}

void ViewCache::restore(const ViewState &state)
{
    m_job.abandon();
    m_entries.clear();
    m_problems.clear();
    m_pass = 0;
    m_paused = false;
    for (const auto &[key, bytes] : state.computed)
        m_entries[key] = {bytes};
}

} // namespace shiftlab
