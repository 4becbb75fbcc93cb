#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// A hidden name beside a file, for its next content. The draft replaces the file on commit(),
/// and is removed otherwise. A link stays a link.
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
