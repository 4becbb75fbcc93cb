#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// Reads new samples for a model that takes these columns, as the session's dataset `like` was
/// read: through the same backbone, and with the same columns as features.
SharedDataset loadNewRows(DatasetOrigin origin, const Session &session, const std::string &like,
                          const Backbone &backbone, const ColumnEncoder &columns,
                          RunContext &context);

/// New samples of a run's target domain, and what its model makes of them.
struct NewPredictions
{
    SharedDataset dataset;
    Predictions predictions;
};

/// Throws an InputError if the run has no model, or the samples do not suit it.
NewPredictions predictNewRows(const DatasetOrigin &origin, const Session &session,
                              const RunResult &run, RunContext &context);

} // namespace shiftlab
