#pragma once

#include "widgets/document/Document.h"
#include "widgets/jobs/RunQueue.h"

#include <QUndoStack>

namespace shiftlab {

/// The edits of runs and labels that can be undone. They are forgotten with the session, with a
/// dataset, or when names change.
class RunHistory : public QUndoStack
{
public:
    RunHistory(Document &document, RunQueue &queue);

    void rename(int id, const std::string &name);
    void remove(const std::vector<int> &ids);

    /// Queues a pending run. Undoing it stops the run, or takes its result out.
    void add(const SharedRun &pending);

    /// Adds a finished run, and chooses it.
    void insert(const SharedRun &finished);
    /// `what` follows "Undo" in the menu.
    void label(const std::string &dataset, const Labelling &labelling, const std::string &what);

private:
    Document &m_document;
    RunQueue &m_queue;
};

} // namespace shiftlab
