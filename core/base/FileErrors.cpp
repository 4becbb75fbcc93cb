#include "core/base/FileErrors.h"

namespace shiftlab {

void throwChangedWhileRead(const Path &path)
{
    throw InputError("{}: it was cut short or changed while it was being read", path.string());
}

FileWatch::FileWatch(Path path) : m_path(std::move(path)), m_state(state()) {}

void FileWatch::requireUnchanged() const
{
    if (state() != m_state)
        throwChangedWhileRead(m_path);
}

FileWatch::State FileWatch::state() const
{
    std::error_code ignored;
    if (!is_regular_file(m_path, ignored))
        return {};
    return {file_size(m_path, ignored), last_write_time(m_path, ignored)};
}

} // namespace shiftlab
