#include "core/base/Error.h"

#include <new>

namespace shiftlab {

Cancelled::Cancelled() : Error("cancelled") {}

void throwIfCancelled(const std::stop_token &stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

std::string messageOf(const std::exception &exception)
{
    const bool outOfMemory = dynamic_cast<const std::bad_alloc *>(&exception) != nullptr;
    return outOfMemory ? "there is not enough memory" : exception.what();
}

} // namespace shiftlab
