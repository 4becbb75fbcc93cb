#include "widgets/views/common/TaskPicker.h"

#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"

#include <QAbstractItemView>

namespace shiftlab {

TaskPicker::TaskPicker(Document &document, const KindInfo *kind)
    : m_document(document), m_kind(kind)
{
    setObjectName("task");
    setAccessibleName(tr("Task"));
    setToolTip(tr("The task that the views show"));
    setSizeAdjustPolicy(AdjustToContents);
    setMinimumWidth(110);
    setMaximumWidth(250);
    setMaxVisibleItems(24);
    connect(this, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_document.showTask(m_tasks.at(index)); });
}

Task TaskPicker::refresh()
{
    const KindInfo &kind = m_kind ? *m_kind : m_document.kind();
    const QSignalBlocker quiet(this);
    if (std::vector<Task> tasks = m_document.tasksToShow(kind); tasks != m_tasks) {
        m_tasks = std::move(tasks);
        std::map<std::string, int> namesakes;
        for (const Task &task : m_tasks)
            ++namesakes[task.title()];
        clear();
        for (const Task &task : m_tasks) {
            const std::string third = namesakes[task.title()] > 1 ? task.name(Side::Auxiliary) : "";
            addItem(qs(task.title() + (third.empty() ? "" : ", with " + third)));
        }
        view()->setMinimumWidth(std::min(600, view()->sizeHintForColumn(0) + 24));
    }
    Task shown = m_document.shownTask(kind);
    setCurrentIndex(int(std::ranges::find(m_tasks, shown) - m_tasks.begin()));
    setVisible(!m_tasks.empty());
    return shown;
}

} // namespace shiftlab
