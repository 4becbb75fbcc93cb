#pragma once

#include "widgets/jobs/Debounce.h"

#include <QWidget>

namespace shiftlab {

class ProgressRow;
class RunQueue;

/// The runs under way and the next few, under the progress of them all. It appears once the queue
/// has been busy for a moment, so that quick runs do not shake the layout.
class QueuePanel : public QWidget
{
    Q_OBJECT

public:
    explicit QueuePanel(RunQueue &queue, QWidget *parent = nullptr);

private:
    struct Slot
    {
        ProgressRow *row = nullptr;
        int runId = 0;
    };

    void refresh();

    RunQueue &m_queue;
    ProgressRow *m_total;
    std::array<Slot, 4> m_slots;
    Debounce m_refreshSoon{50, [this] { refresh(); }};
    Debounce m_showSoon{400, [this] { show(); }};
};

} // namespace shiftlab
