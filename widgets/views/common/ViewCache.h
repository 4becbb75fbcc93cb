#pragma once

#include "core/base/Serialiser.h"
#include "core/session/Session.h"
#include "widgets/jobs/Job.h"

#include <any>

namespace shiftlab {

template <typename Value>
struct Cached
{
    std::shared_ptr<const Value> value; ///< Null while it is missing.
    std::string problem;                ///< Why it will stay so.
};

/// What a view computes in the background, one value at a time, and keeps in the session.
/// In each pass a view asks for all that it shows. The first value that is missing gets under way,
/// and work that the view no longer asks for is dropped.
class ViewCache : public QObject
{
    Q_OBJECT

public:
    ViewCache();

    void beginPass();
    void endPass();

    /// `inputs` spells out all that the value depends on. `work(JobContext &)` computes it on a
    /// worker thread, and must own what it uses.
    template <typename Value, typename Work>
    Cached<Value> get(const std::string &inputs, Work work)
    {
        const std::string key = ViewState::keyFor(inputs);
        if (const auto found = m_entries.find(key); found != m_entries.end()) {
            Entry &entry = found->second;
            entry.lastPass = m_pass;
            try {
                if (!entry.value.has_value())
                    entry.value = std::make_shared<const Value>(deserialised<Value>(*entry.bytes));
                return {std::any_cast<std::shared_ptr<const Value>>(entry.value)};
            } catch (const std::exception &) {
                m_entries.erase(found); // Another version saved it, so it is computed again.
            }
        }
        request(key, [work = std::move(work)](JobContext &context) {
            const auto value = std::make_shared<const Value>(work(context));
            return Entry{std::make_shared<std::string>(serialised(*value)), value};
        });
        return {.problem = m_problems.contains(key) ? m_problems.at(key) : ""};
    }

    const Job &job() const { return m_job; }
    /// Whether the last pass got a value or a problem for all that it asked for.
    bool isComplete() const { return !m_requested; }

    /// Stops the work, and starts no more until resume().
    void pause();
    void resume() { m_paused = false; }
    bool isPaused() const { return m_paused; }
    /// For when their cause may be gone.
    void forgetProblems();

    /// What the last pass used, and whatever else is small.
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    /// A value or a problem arrived.
    void changed();

private:
    struct Entry
    {
        std::shared_ptr<const std::string> bytes;
        std::any value; ///< Read from the bytes when first needed.
        int lastPass = 0;
    };

    void request(const std::string &key, const std::function<Entry(JobContext &)> &work);

    std::map<std::string, Entry> m_entries;
    std::map<std::string, std::string> m_problems;
    Job m_job;
    std::string m_jobKey;
    bool m_jobPredatesChange = false; ///< So its failure would prove nothing.
    int m_pass = 0;
    bool m_requested = false; ///< In this pass.
    bool m_paused = false;
};

} // namespace shiftlab
