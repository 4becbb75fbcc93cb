#pragma once

#include "core/session/migration/Format2.h"

namespace shiftlab {

/// Gives a session whose runs and datasets are migrated the old one's selection, controls, cameras
/// and embeddings of adaptation runs. Whatever else the views had computed, they compute again.
void migrateViews(const format2::Session &old, Session &session);

} // namespace shiftlab
