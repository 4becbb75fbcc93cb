// libFuzzer's entry. SHIFTLAB_PARSER names the parser, which works under TMPDIR.
#include "core/base/Environment.h"
#include "core/base/Threads.h"
#include "tests/fuzz/Parsers.h"

#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming): the linker and libFuzzer choose these names.
extern "C" {

long __real_sysconf(int name);

/// The readers see a computer with 256 MB, so any larger allocation is one that they failed to
/// check.
long __wrap_sysconf(int name)
{
    return name == _SC_PHYS_PAGES ? (256L << 20) / __real_sysconf(_SC_PAGESIZE)
                                  : __real_sysconf(name);
}

int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    using namespace shiftlab;
    static const ThreadBudget budget(1);
    testing::parseBytes(environmentVariable("SHIFTLAB_PARSER"), {data, size},
                        std::filesystem::temp_directory_path());
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
