#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>
#include <typeindex>

namespace shiftlab {

/// Values computed once and shared between threads. A thread that needs a value under way waits
/// for it; if that computation throws, the next thread tries again.
class Memo
{
public:
    /// The result's type is part of the key.
    template <typename Compute, typename Value = std::invoke_result_t<Compute>>
    std::shared_ptr<const Value> get(const std::string &key, Compute compute) const
    {
        Entry &entry = entryFor({typeid(Value), key});
        const std::scoped_lock lock(entry.mutex);
        if (!entry.value)
            entry.value = std::make_shared<const Value>(compute());
        return std::static_pointer_cast<const Value>(entry.value);
    }

    /// Null unless get() has computed it.
    template <typename Value>
    std::shared_ptr<const Value> find(const std::string &key) const
    {
        Entry &entry = entryFor({typeid(Value), key});
        const std::scoped_lock lock(entry.mutex);
        return std::static_pointer_cast<const Value>(entry.value);
    }

private:
    using Key = std::pair<std::type_index, std::string>;
    struct Entry
    {
        std::mutex mutex;
        std::shared_ptr<const void> value;
    };
    struct Table
    {
        std::mutex mutex;
        std::map<Key, Entry> entries;
    };

    Entry &entryFor(const Key &key) const
    {
        const std::scoped_lock lock(m_table->mutex);
        return m_table->entries[key];
    }

    std::unique_ptr<Table> m_table = std::make_unique<Table>();
};

} // namespace shiftlab
