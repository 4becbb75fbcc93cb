#include "widgets/document/RunHistory.h"

#include "core/session/PendingRuns.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {
namespace {

class Edit final : public QUndoCommand
{
public:
    Edit(const std::string &text, std::function<void()> redo, std::function<void()> undo)
        : QUndoCommand(qs(text)), m_redo(std::move(redo)), m_undo(std::move(undo))
    {
    }

    void redo() override { m_redo(); }
    void undo() override { m_undo(); }

private:
    std::function<void()> m_redo;
    std::function<void()> m_undo;
};

/// Runs that can be taken out of the session and the queue, and put back as they were.
class Shelf
{
public:
    Shelf(Document &document, RunQueue &queue, std::vector<int> ids)
        : m_document(document), m_queue(queue), m_ids(std::move(ids))
    {
        std::ranges::sort(m_ids);
    }

    void takeOut()
    {
        for (const int id : m_ids) {
            if (SharedRun run = m_document.session().findRun(id))
                m_runs.push_back(std::move(run));
        }
        m_queue.discard(
            [this](const QueuedRun &run) { return std::ranges::binary_search(m_ids, run.id); });
        m_document.removeRuns(m_ids);
    }

    /// False if there was nothing to take out.
    bool putBack()
    {
        if (m_runs.empty())
            return false;
        m_document.addRuns(std::exchange(m_runs, {}));
        m_document.chooseRuns(m_ids);
        return true;
    }

private:
    Document &m_document;
    RunQueue &m_queue;
    std::vector<int> m_ids;
    std::vector<SharedRun> m_runs;
};

} // namespace

RunHistory::RunHistory(Document &document, RunQueue &queue) : m_document(document), m_queue(queue)
{
    setUndoLimit(100); // Deleted runs stay in memory for as long as they can come back.
    connect(&document, &Document::replaced, this, &QUndoStack::clear);
    connect(&document, &Document::renamed, this, &QUndoStack::clear);
    connect(&document, &Document::datasetRemoved, this, &QUndoStack::clear);
}

void RunHistory::rename(int id, const std::string &name)
{
    const SharedRun run = m_document.session().findRun(id);
    if (!run || run->name == name)
        return;
    const auto giving = [this, id](const std::string &given) {
        return [this, id, given] {
            if (m_document.session().findRun(id))
                m_document.renameRun(id, given);
        };
    };
    push(new Edit(fmt::format("renaming run {}", id), giving(name), giving(run->name)));
}

void RunHistory::label(const std::string &dataset, const Labelling &labelling,
                       const std::string &what)
{
    const Labelling &before = m_document.session().labelling(dataset);
    const auto giving = [this, dataset](const Labelling &given) {
        return [this, dataset, given] { m_document.setLabelling(dataset, given); };
    };
    if (labelling != before)
        push(new Edit(what, giving(labelling), giving(before)));
}

void RunHistory::remove(const std::vector<int> &ids)
{
    const auto shelf = std::make_shared<Shelf>(m_document, m_queue, ids);
    push(new Edit(
        "deleting " + counted(std::ssize(ids), "run"), [shelf] { shelf->takeOut(); },
        [shelf] { shelf->putBack(); }));
}

void RunHistory::insert(const SharedRun &finished)
{
    const auto shelf = std::make_shared<Shelf>(m_document, m_queue, std::vector{finished->id});
    m_document.addRun(finished);
    m_document.chooseRuns({finished->id});
    push(new Edit(
        fmt::format("adding run {}", finished->id), [shelf] { shelf->putBack(); },
        [shelf] { shelf->takeOut(); }));
}

void RunHistory::add(const SharedRun &pending)
{
    const auto shelf = std::make_shared<Shelf>(m_document, m_queue, std::vector{pending->id});
    const auto redo = [this, shelf, pending] {
        if (shelf->putBack())
            return;
        const auto workspace = m_document.workspace();
        try {
            prepareRuns({pending}, m_document.session(), *workspace);
        } catch (const InputError &) { // NOLINT(bugprone-empty-catch): the run fails, and says why
        }
        m_queue.resume({pending}, workspace);
    };
    push(new Edit(fmt::format("adding run {}", pending->id), redo, [shelf] { shelf->takeOut(); }));
}

} // namespace shiftlab
