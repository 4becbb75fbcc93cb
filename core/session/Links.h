#pragma once

#include "core/session/Session.h"

#include <set>

// A session's links to files: its datasets, and its side files, which are the published splits,
// ground truth and weights that its runs and its plan name.
namespace shiftlab {

using PathChange = std::function<Path(const Path &)>;

std::set<Path> sideFilesOf(const Session &session);

/// Every file and folder that the session reads, which no export may replace.
std::vector<Path> inputsOf(const Session &session);

void changeSideFiles(Session &session, const PathChange &change);

/// Follows whatever moved along with the session's file.
void followSession(Session &session, const Path &oldFolder, const Path &newFolder);

/// Whether the dataset has to be read from a file or a folder that is not there.
bool isMissing(const DatasetRecord &record);
std::vector<Path> missingSideFiles(const Session &session);

/// Looks for each missing path in `place` and in the three folders above it, by the longest ending
/// of that path that fits: given /new/amazon/images, /old/dslr/images is /new/dslr/images.
PathChange searchNear(const Path &place);

/// The record of a dataset that is near `place` or, if `exactly`, is `place` itself.
DatasetRecord relinked(DatasetRecord record, const Path &place, bool exactly);

} // namespace shiftlab
