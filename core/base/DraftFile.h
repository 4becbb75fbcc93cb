#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// A hidden temporary file in which the next content of `file` is written. commit() renames it over
/// `file`; without a commit it is removed. If `file` is a symbolic link, its target is replaced.
class DraftFile
{
public:
    explicit DraftFile(const Path &file);
    ~DraftFile();
    DraftFile(const DraftFile &) = delete;
    DraftFile &operator=(const DraftFile &) = delete;

    const Path &path() const { return m_draft; }
    void commit();

    /// Removes the file's other drafts, which programs leave when they are killed.
    void removeStrays() const;

private:
    Path m_file;
    Path m_draft;
};

} // namespace shiftlab
