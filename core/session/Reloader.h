#pragma once

#include "core/base/RunContext.h"
#include "core/session/Session.h"

namespace shiftlab {

/// Does what reloadDataset() does for each of some records, but reads a file that holds several of
/// them only once.
class Reloader
{
public:
    explicit Reloader(const std::vector<DatasetRecord> &records);

    SharedDataset operator()(const DatasetRecord &record, RunContext &context);

private:
    struct SharedFile
    {
        int recordCount = 0;
        std::optional<std::vector<SharedDataset>> domains; ///< Once it has been read.
    };

    std::map<std::pair<Path, Parameters>, SharedFile> m_files;
};

} // namespace shiftlab
