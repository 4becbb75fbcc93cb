#pragma once

#include "core/run/Run.h"

#include <QComboBox>

namespace shiftlab {

class Document;

/// Names the task that a view shows, and changes it. All views show the same one.
class TaskPicker : public QComboBox
{
public:
    /// With no kind, it follows the experiment being set up.
    TaskPicker(Document &document, const KindInfo *kind);

    /// Brings the list up to date, and returns the task to show.
    Task refresh();

private:
    Document &m_document;
    const KindInfo *m_kind;
    std::vector<Task> m_tasks;
};

} // namespace shiftlab
