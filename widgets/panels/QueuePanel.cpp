#include "widgets/panels/QueuePanel.h"

#include "widgets/jobs/RunQueue.h"
#include "widgets/models/ResultTables.h"
#include "widgets/panels/ProgressRow.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>

namespace shiftlab {
namespace {

void display(ProgressRow &row, const QueuedRun &run)
{
    const QString title = qs(describe(run.spec.method)) + ", " + taskText(run.spec.task);
    if (run.state == QueuedRun::State::Running)
        row.display(title, run.progress, run.stopwatch.secondsLeft(run.progress.fraction));
    else
        row.display(title, {run.progress.fraction, run.job ? "stopping" : "waiting"}, {});
}

} // namespace

QueuePanel::QueuePanel(RunQueue &queue, QWidget *parent)
    : QWidget(parent), m_queue(queue), m_total(new ProgressRow)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->setSpacing(0);
    layout->addWidget(m_total);
    QFont bold = font();
    bold.setBold(true);
    m_total->setFont(bold);
    connect(m_total, &ProgressRow::cancelRequested, &queue, &RunQueue::cancelAll);
    for (Slot &slot : m_slots) {
        slot.row = new ProgressRow;
        layout->addWidget(slot.row);
        connect(slot.row, &ProgressRow::cancelRequested, this,
                [this, &slot] { m_queue.cancel(slot.runId); });
    }
    connect(&queue, &RunQueue::changed, &m_refreshSoon, &Debounce::request);
    connect(&queue, &RunQueue::progressed, &m_refreshSoon, &Debounce::request);
    hide();
}

void QueuePanel::refresh()
{
    const std::deque<QueuedRun> &runs = m_queue.runs();
    if (runs.empty()) {
        m_showSoon.stop();
        hide();
        return;
    }
    m_showSoon.request();
    const int finished = m_queue.finishedCount();
    m_total->display(tr("%1 of %2 runs finished").arg(finished).arg(finished + runs.size()),
                     {m_queue.fractionDone()}, m_queue.secondsLeft());
    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        Slot &slot = m_slots[i];
        slot.runId = i < runs.size() ? runs[i].id : 0;
        slot.row->setObjectName(QString("run-%1").arg(slot.runId));
        slot.row->setVisible(i < runs.size());
        if (i < runs.size())
            display(*slot.row, runs[i]);
    }
}

} // namespace shiftlab
