#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// A hidden name beside a file, for output that is streamed or that a library writes. The draft
/// replaces the file on commit(), and is removed otherwise.
class DraftFile
{
public:
    explicit DraftFile(const Path &file);
    ~DraftFile();
    DraftFile(const DraftFile &) = delete;
    DraftFile &operator=(const DraftFile &) = delete;

    const Path &path() const { return m_draft; }
    void commit();

private:
    Path m_file;
    Path m_draft;
};

} // namespace shiftlab
