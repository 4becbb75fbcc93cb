#pragma once

#include "core/run/Run.h"
#include "core/session/Session.h"

namespace shiftlab::testing {

/// Gaussian classes named "a", "b", ... whose centres depend on `classes` and `width` alone.
struct Blobs
{
    std::string name = "source";
    int classes = 3;
    Index rowsPerClass = 30;
    Index width = 12;
    double shift = 0; ///< How far the whole domain is moved and stretched.
    std::uint64_t seed = 1;

    Dataset make() const;
};

/// The source and a shifted target, named so.
std::vector<SharedDataset> blobDomains();

SharedDataset shared(Dataset dataset);

/// The dataset's rows for which `keeps(row)` holds.
SharedDataset rowsWhere(const Dataset &dataset, const std::function<bool(Index)> &keeps);

/// Executes one method from the first dataset to the second.
RunResult runMethod(const MethodChoice &method, const std::vector<SharedDataset> &datasets,
                    const Conditions &conditions = {});

/// Writes a header, then the features and a last column `label`.
void writeCsv(const Dataset &dataset, const Path &path);

} // namespace shiftlab::testing
