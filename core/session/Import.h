#pragma once

#include "core/base/RunContext.h"
#include "core/session/Session.h"

namespace shiftlab {

/// Loads datasets under names that differ from each other's and from those taken. An origin
/// with several domains gives a dataset for each or, with `oneEach`, an InputError. Tables are
/// read to agree with each other and with those `beside` them.
std::vector<SharedDataset> importDatasets(const std::vector<DatasetOrigin> &origins,
                                          std::vector<DatasetRecord> taken, RunContext &context,
                                          bool oneEach = false,
                                          const std::vector<SharedDataset> &beside = {});

/// A session's dataset, with a MuCaLe model's file for its backbone.
Dataset throughFusedModel(const DatasetRecord &record, const Path &model, RunContext &context);

/// The pretrained networks, then the descriptors.
Strings backboneNames();

/// Loads a session's dataset again. Throws an InputError if it is gone or has changed, since the
/// session's results would then no longer describe it.
SharedDataset reloadDataset(const DatasetRecord &record, RunContext &context);

/// The same for each dataset that one of the runs uses.
std::vector<SharedDataset> reloadDatasetsOf(const std::vector<SharedRun> &runs,
                                            const Session &session, RunContext &context);

} // namespace shiftlab
