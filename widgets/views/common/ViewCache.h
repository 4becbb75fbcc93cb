#pragma once

#include "widgets/jobs/Job.h"
#include "widgets/views/common/Fields.h"

#include <any>
#include <set>

namespace shiftlab {

template <typename Value>
struct Cached
{
    std::shared_ptr<const Value> value; ///< Null while it is missing.
    std::string problem;                ///< Why it will stay so.
};

/// What a view computes in the background, one value at a time, and keeps in the session.
/// In each pass a view asks for all that it shows; the first that is missing gets under way, and
/// work that it no longer asks for is dropped.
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
        const std::string key = keyFor(inputs);
        const auto found = m_entries.find(key);
        if (found == m_entries.end()) {
            request(key, [work = std::move(work)](JobContext &context) {
                Value value = work(context);
                Entry entry;
                Fields fields(entry.fields, Fields::Save);
                visitFields(fields, value);
                entry.value = std::make_shared<const Value>(std::move(value));
                return entry;
            });
            return {.problem = m_problems.contains(key) ? m_problems.at(key) : ""};
        }
        Entry &entry = found->second;
        entry.lastPass = m_pass;
        if (!entry.value.has_value()) {
            Value value;
            Fields fields(entry.fields, Fields::Load);
            visitFields(fields, value);
            entry.value = std::make_shared<const Value>(std::move(value));
        }
        return {std::any_cast<std::shared_ptr<const Value>>(entry.value)};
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
        ViewState fields;
        std::any value; ///< Read from the fields when first needed.
        int lastPass = 0;
    };

    static std::string keyFor(const std::string &inputs);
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
