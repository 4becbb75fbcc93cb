#include "core/session/Reloader.h"

#include "core/session/Import.h"

namespace shiftlab {

namespace {

std::pair<Path, Parameters> wholeFileOf(const DatasetRecord &record)
{
    Parameters options = record.origin.options;
    options.erase("domain");
    return {record.origin.path, options};
}

} // namespace

Reloader::Reloader(const std::vector<DatasetRecord> &records)
{
    // Pictures are left out, since a domain of them that is not wanted would cost an extraction.
    for (const DatasetRecord &record : records) {
        if (!record.packed && record.origin.options.contains("domain")
            && !record.origin.options.contains("backbone"))
            ++m_files[wholeFileOf(record)].recordCount;
    }
}

SharedDataset Reloader::operator()(const DatasetRecord &record, RunContext &context)
{
    const auto key = wholeFileOf(record);
    SharedFile &file = m_files[key];
    if (record.packed || file.recordCount < 2)
        return reloadDataset(record, context);
    try {
        if (!file.domains)
            file.domains = importDatasets({{key.first, key.second}}, {}, context);
    } catch (const InputError &) {
        file.domains.emplace(); // The fault may lie in another domain.
    }
    for (const SharedDataset &domain : *file.domains) {
        if (domain->origin != record.origin || !record.describes(*domain))
            continue;
        if (domain->name == record.name)
            return domain;
        const auto named = std::make_shared<Dataset>(*domain);
        named->name = record.name;
        return named;
    }
    return reloadDataset(record, context);
}

} // namespace shiftlab
