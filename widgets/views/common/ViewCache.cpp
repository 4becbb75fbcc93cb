#include "widgets/views/common/ViewCache.h"

#include "core/base/Hash.h"

namespace shiftlab {
namespace {

constexpr std::size_t mostEntries = 48;
constexpr Index smallEntry = 10000; // Numbers.

// A saved field is named KEY/FIELD.
constexpr char separator = '/';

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
        m_entries.erase(std::ranges::min_element(
            m_entries, {}, [](const auto &entry) { return entry.second.lastPass; }));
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

std::string ViewCache::keyFor(const std::string &inputs)
{
    return fmt::format("{:016x}", hashOf(inputs));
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
        Index size = 0;
        for (const auto &[name, array] : entry.fields.arrays)
            size += array->size();
        if (entry.lastPass != m_pass && size > smallEntry)
            continue;
        const std::string prefix = key + separator;
        for (const auto &[name, text] : entry.fields.settings)
            state.settings[prefix + name] = text;
        for (const auto &[name, array] : entry.fields.arrays)
            state.arrays[prefix + name] = array;
    }
}

void ViewCache::restore(const ViewState &state)
{
    m_job.abandon();
    m_entries.clear();
    m_problems.clear();
    m_pass = 0;
    m_paused = false;
    const auto distribute = [&](auto part) {
        for (const auto &[name, value] : state.*part) {
            if (const std::size_t end = name.find(separator); end != std::string::npos)
                (m_entries[name.substr(0, end)].fields.*part)[name.substr(end + 1)] = value;
        }
    };
    distribute(&ViewState::settings);
    distribute(&ViewState::arrays);
}

} // namespace shiftlab
