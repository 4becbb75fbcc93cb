#pragma once

#include "tests/support/DataFiles.h"

namespace shiftlab::testing {

/// A base for tests that read tables which they spell out as CSV.
class TableFixture
{
protected:
    Dataset read(std::string_view text, const Parameters &options = {})
    {
        return loadFile(m_scratch.write("table.csv", text), options);
    }

    std::string refusal(std::string_view text, const Parameters &options = {})
    {
        return whyRefused(m_scratch.write("table.csv", text), options);
    }

    ScratchFolder m_scratch;
};

} // namespace shiftlab::testing
