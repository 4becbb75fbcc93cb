#include "core/base/Version.h"

namespace shiftlab {

std::string_view version()
{
    return SHIFTLAB_VERSION;
}

} // namespace shiftlab
