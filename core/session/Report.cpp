#include "core/session/Report.h"

#include "core/report/Report.h"

namespace shiftlab {

std::string reportFor(const Session &session, const Path &file)
{
    CellRows datasets{{"Dataset", "Samples", "Features", "File", "Options", "Content hash"}};
    for (const DatasetRecord &record : session.datasets) {
        // A report goes to other people, to whom this computer's folders mean nothing.
        Parameters options = record.origin.options;
        std::erase_if(options, [](const auto &option) {
            return option.first == "anchor" || option.first == "expect";
        });
        for (auto &[key, value] : options) {
            if (Path(value).is_absolute())
                value = Path(value).filename();
        }
        datasets.push_back({record.name, std::to_string(record.size), std::to_string(record.width),
                            record.origin.path.filename(), formatParameters(options),
                            fmt::format("#{:016x}", record.contentHash)});
    }
    return reportOf({session.runs, datasets, session.notes}, file);
}

} // namespace shiftlab
