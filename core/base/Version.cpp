#include "core/base/Version.h"

namespace shiftlab {

std::string_view version()
{
    return
#include "version.inc"
        ;
}

} // namespace shiftlab
