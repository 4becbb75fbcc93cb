#include "core/session/Archive.h"

#include "core/base/Serialiser.h"
#include "core/session/Consistency.h"
#include "core/session/Pack.h"
#include "core/session/migration/Migration.h"

namespace shiftlab {

/// A dataset's pictures are stored only if they are packed.
template <typename Archive>
void serialiseWith(Serialiser<Archive> &serialiser, std::shared_ptr<const ImageSet> &images)
{
    auto packed = std::dynamic_pointer_cast<const PackedPictures>(images);
    serialiser(packed);
    if constexpr (Archive::is_loading::value)
        images = packed;
}

template <typename Archive>
void serialiseWith(Serialiser<Archive> &serialiser, PackedPictures &pictures)
{
    serialiser(pictures.files);
}

void encodeSession(const StoredSession &stored, std::streambuf &output)
{
    serialiseTo(output, stored);
}

std::string encodeSession(const StoredSession &stored)
{
    return serialised(stored);
}

StoredSession decodeSession(std::string_view bytes, std::uint64_t format)
{
    StoredSession stored =
        format < 3 ? migratedFromFormat2(bytes) : deserialised<StoredSession>(bytes);
    requireConsistent(stored.session);
    return stored;
}

} // namespace shiftlab
