#pragma once

#include "core/session/migration/Format2.h"

namespace shiftlab {

/// The encoders of old models, by their width. Those models took plain numbers by position.
using EncoderShelf = std::map<Index, SharedEncoder>;

/// What a finished run of format 1 or 2 kept by name, as its kind's outcome. It takes the run's
/// checkpoint. Throws an InputError if something is missing.
Outcome outcomeOf(format2::Run &run, const KindInfo &kind, const format2::Session &session,
                  EncoderShelf &encoders);

} // namespace shiftlab
