#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/session/Reloader.h"
#include "core/session/Rename.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {

namespace {

std::pair<std::string, std::string>
oldAndNew(std::string_view option, const std::string &text,
          const std::function<bool(const std::string &)> &exists)
{
    // Either name may hold an equals sign, so the old one is the first that exists.
    std::size_t at = text.find('=');
    if (at == std::string::npos)
        throw InputError("{} takes OLD=NEW, not '{}'", option, text);
    for (std::size_t next = at; next != std::string::npos && !exists(text.substr(0, at));
         next = text.find('=', next + 1))
        at = exists(text.substr(0, next)) ? next : at;
    return {text.substr(0, at), std::string(trimmed(text.substr(at + 1)))};
}

class RenameCommand final : public Command
{
    std::string name() const override { return "rename"; }
    std::string description() const override
    {
        return "Rename a session's datasets, or rename, merge and match its classes";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--dataset", &m_datasets, "OLD=NEW"},
                {"--class", &m_classes, "OLD=NEW; classes that get one name are one class"},
                {"--in", &m_only, "The one dataset whose classes are meant; all by default"},
                {"--reset-runs", &m_resets, "Give up the results that a merge or a match outdates"},
                {"--save", &m_output, "Where to write the session; in its place by default"}};
    }

    ExitStatus run() override
    {
        if (m_datasets.empty() && m_classes.empty())
            throw InputError("give --dataset or --class");
        SessionFile output(m_output.empty() ? m_session : m_output);
        Session session = loadSession(m_session);
        requireSafeOutputs({.session = m_output}, session);
        std::vector<int> outdated;
        if (!m_classes.empty()) {
            Renamed renamed = withNewClasses(session);
            session = std::move(renamed.session);
            outdated = std::move(renamed.outdatedRuns);
        }
        const std::string count = counted(std::ssize(outdated), "run");
        if (!outdated.empty() && !m_resets)
            throw InputError("that changes which classes are the same for {}; add --reset-runs to "
                             "give up those results",
                             count);
        for (const std::string &text : m_datasets) {
            const auto [from, to] = oldAndNew("--dataset", text, [&](const std::string &name) {
                return session.findDataset(name) != nullptr;
            });
            session = withDatasetRenamed(session, {}, from, to).session;
        }
        output.save(session);
        printRuns(session.runs, json);
        if (!outdated.empty())
            printMessage(fmt::format("`continue` brings {} up to date", count));
        return Success;
    }

    Renamed withNewClasses(const Session &session) const
    {
        Reloader reload(session.datasets);
        std::vector<SharedDataset> datasets;
        Strings known;
        for (const DatasetRecord &record : session.datasets)
            known.append_range(
                datasets.emplace_back(reload(record, ProgressBar().context()))->classNames);
        ClassNames names;
        for (const std::string &text : m_classes) {
            const auto [entry, isNew] =
                names.insert(oldAndNew("--class", text, [&](const std::string &name) {
                    return std::ranges::contains(known, name);
                }));
            if (!isNew)
                throw InputError("--class renames '{}' twice", entry->first);
        }
        return withClassesRenamed(session, datasets, names, m_only);
    }

    std::string m_session;
    Strings m_datasets;
    Strings m_classes;
    std::string m_only;
    bool m_resets = false;
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> renameCommand()
{
    return std::make_unique<RenameCommand>();
}

} // namespace shiftlab::cli
