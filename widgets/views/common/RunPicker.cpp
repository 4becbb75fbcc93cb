#include "widgets/views/common/RunPicker.h"

#include "core/analysis/Comparison.h"
#include "core/analysis/Summary.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

namespace shiftlab {

RunPicker::RunPicker(const Document &document) : m_document(document), m_list(new QListWidget)
{
    setObjectName("runs");
    setToolTip(tr("Choose the runs that this view shows"));
    m_list->setObjectName("run-list");
    m_list->setFrameShape(QFrame::NoFrame);

    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto *buttons = new QHBoxLayout;
    const auto addButton = [&](const QString &text, const std::optional<std::vector<int>> &ids) {
        auto *button = new QToolButton;
        button->setText(text);
        buttons->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, ids] {
            setTicks(ids);
            fillList();
        });
    };
    addButton(tr("Latest of each method"), std::nullopt);
    addButton(tr("None"), std::vector<int>());
    buttons->addStretch();

    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_list);
    layout->addLayout(buttons);
    setMenu(new QMenu(this));
    auto *entry = new QWidgetAction(this);
    entry->setDefaultWidget(content);
    menu()->addAction(entry);

    connect(menu(), &QMenu::aboutToShow, this, [this, entry] {
        fillList();
        menu()->removeAction(entry); // So that the menu measures the list again.
        menu()->addAction(entry);
        m_list->setFocus();
    });
    connect(m_list, &QListWidget::itemChanged, this, [this] {
        std::vector<int> ids;
        for (int row = 0; row < m_list->count(); ++row) {
            if (m_list->item(row)->checkState() == Qt::Checked)
                ids.push_back(m_list->item(row)->data(Qt::UserRole).toInt());
        }
        setTicks(ids);
    });
    // The whole row is the target, and not only its box.
    connect(m_list, &QListWidget::itemPressed, this, [](QListWidgetItem *item) {
        item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
    auto *space = new QAction(m_list);
    space->setShortcut(Qt::Key_Space);
    space->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(space);
    connect(space, &QAction::triggered, this, [this] {
        if (m_list->currentItem())
            Q_EMIT m_list->itemPressed(m_list->currentItem());
    });
}

std::vector<SharedRun> RunPicker::tickedAmong(std::vector<SharedRun> offered)
{
    m_offered = std::move(offered);
    std::vector<SharedRun> runs = ticked();
    const QString all = qs(counted(std::ssize(m_offered), "run"));
    setText(m_offered.empty()                 ? tr("No runs")
            : runs.size() == m_offered.size() ? all
                                              : tr("%1 of %2").arg(runs.size()).arg(all));
    setEnabled(!m_offered.empty());
    return runs;
}

std::vector<SharedRun> RunPicker::ticked() const
{
    std::vector<SharedRun> usual = usualRunsAmong(m_offered);
    if (!m_ticks)
        return usual;
    std::vector<SharedRun> chosen;
    for (const int id : m_ticks->ids) {
        if (SharedRun run = m_document.session().findRun(id))
            chosen.push_back(std::move(run));
    }
    const auto isTicked = [&](const SharedRun &run) {
        return (run->id >= m_ticks->firstUnseenId && std::ranges::contains(usual, run))
               || std::ranges::any_of(
                   chosen, [&](const SharedRun &other) { return areCounterparts(*run, *other); });
    };
    auto runs = m_offered | std::views::filter(isTicked) | std::ranges::to<std::vector>();
    return runs.empty() && !m_ticks->ids.empty() ? usual : runs;
}

void RunPicker::fillList()
{
    const QSignalBlocker quiet(m_list);
    const std::vector<SharedRun> runs = ticked();
    m_list->clear();
    for (const SharedRun &run : m_offered) {
        const QString outcome =
            run->status == RunStatus::Done ? scoreTextOf(*run) : qs(nameOf(run->status));
        auto *item = new QListWidgetItem(
            tr("%1: %2   %3").arg(run->id).arg(qs(titleOf(*run, m_offered.back()->spec)), outcome),
            m_list);
        item->setFlags(Qt::ItemIsEnabled);
        item->setData(Qt::UserRole, run->id);
        item->setCheckState(std::ranges::contains(runs, run) ? Qt::Checked : Qt::Unchecked);
    }

    m_list->setFixedSize(std::clamp(m_list->sizeHintForColumn(0) + 24, 260, 640),
                         std::min(m_list->count(), 16) * m_list->sizeHintForRow(0) + 2);
}

void RunPicker::setTicks(std::optional<std::vector<int>> ids)
{
    m_ticks.reset();
    if (ids)
        m_ticks = {std::move(*ids), m_document.firstFreeRunId()};
    Q_EMIT changed();
}

void RunPicker::save(Parameters &settings) const
{
    if (!m_ticks)
        return;
    settings["ticked runs"] = joined(m_ticks->ids | std::views::transform(formatReal), " ");
    settings["first unseen run"] = std::to_string(m_ticks->firstUnseenId);
}

void RunPicker::restore(const Parameters &settings)
{
    m_ticks.reset();
    m_offered.clear();
    if (!settings.contains("ticked runs") || !settings.contains("first unseen run"))
        return;
    m_ticks = {{}, qs(settings.at("first unseen run")).toInt()};
    for (const QString &id : qs(settings.at("ticked runs")).split(' ', Qt::SkipEmptyParts))
        m_ticks->ids.push_back(id.toInt());
}

} // namespace shiftlab
