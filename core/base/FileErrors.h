#pragma once

#include "core/base/Error.h"
#include "core/base/Files.h"

namespace shiftlab {

/// Calls `action`, and puts the path before the message of any InputError.
auto namingFile(const Path &path, const auto &action)
{
    try {
        return action();
    } catch (const InputError &error) {
        throw InputError("{}: {}", path.string(), error.what());
    }
}

[[noreturn]] void throwChangedWhileRead(const Path &path);

/// Remembers a file's size and time of change.
class FileWatch
{
public:
    explicit FileWatch(Path path);

    /// Throws an InputError that names the file, if either differs by now.
    void requireUnchanged() const;

private:
    using State = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
    State state() const;

    Path m_path;
    State m_state;
};

/// Like namingFile(), for an action that reads the file. If another program changes the file
/// meanwhile, an InputError says so, in place of whatever the action returned or threw.
auto readingFile(const Path &path, const auto &action)
{
    const FileWatch watch(path);
    auto result = [&] {
        try {
            return namingFile(path, action);
        } catch (const InputError &) {
            watch.requireUnchanged();
            throw;
        }
    }();
    watch.requireUnchanged();
    return result;
}

} // namespace shiftlab
