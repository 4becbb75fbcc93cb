#pragma once

#include "core/base/RunContext.h"
#include "core/session/Session.h"

// A session that is saved with its data needs no other file.
namespace shiftlab {

/// Pictures as the bytes of their files, so that they decode to the same pixels.
struct PackedPictures final : ImageSet
{
    Strings files; ///< Empty for a row with no picture.

    Index size() const override { return std::ssize(files); }
    Picture picture(Index row, int shorterSide) const override;
};

/// Puts the datasets and side files into the session; datasets that are not among `loaded` are
/// read. Returns why any of them had to be left out.
Strings packData(Session &session, const std::vector<SharedDataset> &loaded, RunContext &context);

bool holdsData(const Session &session);

/// Gives `session` whatever `packed` holds of its datasets and side files.
void adoptData(Session &session, const Session &packed);

/// Writes the side files that a session holds to the cache folder, where readers can open them,
/// and points the session there.
void unpackSideFiles(Session &session);

} // namespace shiftlab
