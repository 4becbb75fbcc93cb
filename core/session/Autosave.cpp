#include "core/session/Autosave.h"

#include "core/base/Environment.h"
#include "core/base/Hash.h"
#include "core/data/ClassNames.h"
#include "core/session/Pack.h"

#include <random>
#include <ranges>
#include <set>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

/// The view of a step that says what the whole session holds: `file`, its `stamp`, and `runs`.
const std::string contentsKey = "autosave";
constexpr std::string_view lockName = "lock";
constexpr std::string_view dataName = "data";

Path recoveryFolder()
{
    const Path state = environmentVariable("XDG_STATE_HOME");
    return (state.empty() ? Path(environmentVariable("HOME")) / ".local/state" : state)
           / "shiftlab/recovery";
}

Path stepFile(const Path &folder, int step)
{
    return folder / fmt::format("{:09}{}", step, sessionExtension);
}

/// Oldest first.
std::vector<Path> stepsIn(const Path &folder)
{
    std::vector<Path> steps;
    std::error_code ignored;
    for (const Path &file : fs::directory_iterator(folder, ignored)) {
        if (file.extension() == sessionExtension)
            steps.push_back(file);
    }
    std::ranges::sort(steps);
    return steps;
}

std::string stampText(const SessionFile &file)
{
    return std::to_string(hashOf(file.stamp()));
}

void removeFolder(const Path &folder)
{
    // Without its lock, a folder that is half removed is offered to no one.
    std::error_code ignored;
    fs::remove(folder / lockName, ignored);
    fs::remove_all(folder, ignored);
}

/// adoptData() for the datasets that were renamed, or whose classes were, since `packed` was saved.
void adoptRenamedData(Session &session, const Session &packed)
{
    for (DatasetRecord &record : session.datasets) {
        for (const DatasetRecord &earlier : packed.datasets) {
            if (record.packed || !earlier.packed || earlier.origin.path != record.origin.path
                || earlier.size != record.size)
                continue;
            const auto dataset = std::make_shared<Dataset>(*earlier.packed);
            dataset->name = record.name;
            applyClassesOption(*dataset, record.origin);
            record.packed = dataset->contentHash == record.contentHash ? dataset : nullptr;
        }
    }
}

} // namespace

Autosave::Autosave(SessionFile file, const std::vector<SharedRun> &saved)
    : m_file(std::move(file)),
      m_folder(recoveryFolder() / fmt::format("{:x}", std::random_device()()))
{
    for (const SharedRun &run : saved)
        m_kept[run->id] = {run};
}

void Autosave::keep(const Session &session, const std::stop_token &stop)
{
    const std::scoped_lock lock(m_mutex);
    if (m_discarded)
        return;
    if (!m_lock) {
        fs::create_directories(m_folder);
        fs::permissions(m_folder, fs::perms::owner_all);
        writeFileAtomically(m_folder / lockName, {});
        m_lock.emplace(m_folder / lockName, FileLock::Wait);
    }
    // Packed data stays in the session's file, and is written here once if that file is lost.
    if (m_file.path().empty() && holdsData(session) && !exists(m_folder / dataName))
        SessionFile(m_folder / dataName)
            .save({.datasets = session.datasets, .sideFiles = session.sideFiles}, stop);
    Session step{.datasets = session.datasets,
                 .plan = session.plan,
                 .notes = session.notes,
                 .labels = session.labels,
                 .idlePlans = session.idlePlans};
    for (DatasetRecord &record : step.datasets)
        record.packed = nullptr;
    Strings ids;
    for (const SharedRun &run : session.runs) {
        ids.push_back(std::to_string(run->id));
        if (m_kept[run->id].run.lock() != run)
            step.runs.push_back(run);
    }
    step.views[contentsKey].settings = {
        {"file", m_file.path()}, {"stamp", stampText(m_file)}, {"runs", joined(ids, " ")}};
    const int number = m_steps.empty() ? 1 : m_steps.back() + 1;
    SessionFile(stepFile(m_folder, number)).save(step, stop);
    for (const SharedRun &run : step.runs)
        m_kept[run->id] = {run, number};
    removeUnusedSteps();
    m_steps.push_back(number);
}

void Autosave::removeUnusedSteps()
{
    std::erase_if(m_kept, [](const auto &entry) { return entry.second.run.expired(); });
    const auto used = m_kept | std::views::values | std::views::transform(&Kept::step)
                      | std::ranges::to<std::set>();
    std::erase_if(m_steps, [&](int step) {
        std::error_code ignored;
        return !used.contains(step) && fs::remove(stepFile(m_folder, step), ignored);
    });
}

void Autosave::discard()
{
    const std::scoped_lock lock(m_mutex);
    m_discarded = true;
    removeFolder(m_folder);
}

std::shared_ptr<Recovery> Recovery::find()
{
    std::multimap<fs::file_time_type, Path, std::greater<>> folders;
    std::error_code ignored;
    for (const Path &folder : fs::directory_iterator(recoveryFolder(), ignored))
        folders.emplace(fs::last_write_time(folder, ignored), folder);
    for (const Path &folder : folders | std::views::values) {
        auto recovery = std::make_shared<Recovery>(folder);
        if (!recovery->m_contents.empty())
            return recovery;
    }
    return nullptr;
}

Recovery::Recovery(Path folder)
    : m_folder(std::move(folder)), m_lock(m_folder / lockName, FileLock::Try)
{
    if (!m_lock.isHeld())
        return;
    for (const Path &step : stepsIn(m_folder) | std::views::reverse) {
        try {
            m_contents = loadSession(step).views[contentsKey].settings;
            return;
        } catch (const InputError &) { // NOLINT(bugprone-empty-catch): load() reports it
        }
    }
}

std::string Recovery::description() const
{
    Parameters contents = m_contents;
    const std::string &ids = contents["runs"];
    const std::string name = Path(contents["file"]).stem();
    std::error_code ignored;
    const std::chrono::duration<double> age =
        fs::file_time_type::clock::now() - fs::last_write_time(m_folder, ignored);
    return fmt::format("{} with {}, from {} ago", name.empty() ? "an untitled session" : name,
                       counted(ids.empty() ? 0 : std::ssize(split(ids, ' ')), "run"),
                       formatDuration(age.count()));
}

Recovery::Work Recovery::load() const
{
    Parameters contents = m_contents;
    Work work;
    Session base;
    try {
        if (exists(m_folder / dataName)) {
            base = loadSession(m_folder / dataName);
        } else if (SessionFile file(contents["file"]); !file.path().empty()) {
            if (stampText(file) != contents["stamp"])
                throw InputError("{} has changed or gone since, so only the unsaved runs are here",
                                 contents["file"]);
            base = file.load();
            work.file = file;
        }
    } catch (const InputError &error) {
        work.problems.emplace_back(error.what());
    }
    work.saved = base.runs;
    std::map<std::string, SharedRun, std::less<>> runs;
    for (const SharedRun &run : base.runs)
        runs[std::to_string(run->id)] = run;
    for (const Path &step : stepsIn(m_folder)) {
        try {
            work.session = loadSession(step);
            for (const SharedRun &run : std::exchange(work.session.runs, {}))
                runs[std::to_string(run->id)] = run;
        } catch (const InputError &error) {
            work.problems.emplace_back(error.what());
        }
    }
    for (const std::string_view id : split(contents["runs"], ' ')) {
        if (const auto found = runs.find(id); found != runs.end())
            work.session.putRun(found->second);
    }
    work.session.views = base.views;
    work.session.selection = base.selection;
    work.session.chosenRuns = base.chosenRuns;
    adoptData(work.session, base);
    adoptRenamedData(work.session, base);
    return work;
}

void Recovery::discard() const
{
    removeFolder(m_folder);
}

} // namespace shiftlab
