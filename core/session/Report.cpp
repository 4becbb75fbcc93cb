#include "core/session/Report.h"

#include "core/base/Environment.h"
#include "core/report/Report.h"
#include "core/report/VerdictHtml.h"
#include "core/session/Import.h"
#include "core/session/Links.h"
#include "core/session/Refit.h"

namespace shiftlab {

namespace {

/// A report goes to other people, to whom this computer's folders mean nothing. Runs name them in a
/// file of weights, and in their messages and notes.
Session withoutFolders(Session session)
{
    std::set<std::string, std::greater<>> folders; // Each comes before those that hold it.
    std::vector<Path> inputs = inputsOf(session);
    inputs.push_back(cacheFolder());
    for (const Path &input : inputs) {
        if (input.is_absolute() && input.parent_path().has_relative_path())
            folders.insert(input.parent_path().string() + '/');
    }
    const auto shorten = [&](std::string &text) {
        for (const std::string &folder : folders) {
            while (text.contains(folder))
                text.erase(text.find(folder), folder.size());
        }
    };
    for (SharedRun &run : session.runs) {
        const auto copy = std::make_shared<RunResult>(*run);
        std::ranges::for_each(copy->spec.method.parameters | std::views::values, shorten);
        std::ranges::for_each(copy->log.notes, shorten);
        shorten(copy->message);
        run = copy;
    }
    return session;
}

std::string verdictSection(const Session &session)
{
    const auto isFinished = [](const SharedRun &run) {
        return run->status == RunStatus::Done && run->spec.is<Adaptation>();
    };
    if (std::ranges::none_of(session.runs, isFinished))
        return {};
    try {
        RunContext context;
        const SharedRun lead = adaptationRunOf(session);
        const Workspace workspace(reloadDatasetsOf({lead}, session, context));
        return verdictHtml(judge(runsOnTask(session.runs, lead->spec.task),
                                 session.labelling(lead->spec.task.target()), workspace, context),
                           workspace, lead->accuracy().has_value());
    } catch (const InputError &) {
        return "<p>There is no verdict, because the datasets could not be read.</p>\n";
    }
}

} // namespace

std::string reportFor(const Session &whole, const Path &file)
{
    const Session session = withoutFolders(whole);
    CellRows datasets{{"Dataset", "Samples", "Features", "File", "Options", "Content hash"}};
    for (const DatasetRecord &record : session.datasets) {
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
    const bool isPage = lowerCase(file.extension().string()) == ".html";
    return reportOf({session.runs, datasets, session.notes, isPage ? verdictSection(session) : ""},
                    file);
}

} // namespace shiftlab
