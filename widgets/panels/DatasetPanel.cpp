#include "widgets/panels/DatasetPanel.h"

#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTreeWidget>

namespace shiftlab {
namespace {

enum Column { Roles, Name, Shape, ColumnCount };

/// A round letter, filled while its dataset has that role.
class RoleButton final : public QAbstractButton
{
public:
    explicit RoleButton(const Role &role) : m_side(role.side)
    {
        setText(qs(role.letter));
        setToolTip(tr("Use as the %1").arg(qs(role.name)));
        setAccessibleName(toolTip());
        setCheckable(true);
        setCursor(Qt::PointingHandCursor);
        setFixedSize(QSize(1, 1) * (fontMetrics().height() + 6));
    }

private:
    void nextCheckState() override {} // The document decides.

    void paintEvent(QPaintEvent * /*event*/) override
    {
        const QColor colour = m_side == Side::Source   ? sourceColour()
                              : m_side == Side::Target ? targetColour()
                                                       : auxiliaryColour();
        const QColor quiet = palette().color(QPalette::PlaceholderText);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isChecked() ? colour : quiet, hasFocus() ? 2 : 1));
        painter.setBrush(isChecked() ? colour : palette().color(QPalette::Base));
        painter.drawEllipse(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5));
        QFont bold = font();
        bold.setBold(isChecked());
        painter.setFont(bold);
        painter.setPen(isChecked() ? palette().color(QPalette::Base) : quiet);
        painter.drawText(rect(), Qt::AlignCenter, text());
    }

    Side m_side;
};

void describe(const DatasetRecord &record, const Document &document, QTreeWidgetItem &item)
{
    const QString problem = qs(document.datasetProblem(record.name));
    item.setText(Name, qs(record.name));

    item.setTextAlignment(Shape, Qt::AlignRight | Qt::AlignVCenter);
    item.setData(Shape, Qt::ForegroundRole, problem.isEmpty() ? QVariant() : errorColour());
    item.setText(Shape, !problem.isEmpty() ? DatasetPanel::tr("unavailable")
                        : !document.dataset(record.name)
                            ? DatasetPanel::tr("loading…")
                            : QString("%1 × %2").arg(record.size).arg(record.width));
    const QString place =
        record.packed ? DatasetPanel::tr("Inside the session's file") : qs(record.origin.path);
    for (const Column column : {Name, Shape})
        item.setToolTip(column, plainToolTip(problem.isEmpty() ? place : problem));
}

} // namespace

DatasetPanel::DatasetPanel(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_list(new QTreeWidget)
{
    m_list->setColumnCount(ColumnCount);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    setContextMenuPolicy(Qt::ActionsContextMenu);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(headingLabel(tr("Datasets")));
    layout->addWidget(m_list);

    connect(m_list, &QTreeWidget::currentItemChanged, this, &DatasetPanel::currentChanged);
    connect(m_list, &QTreeWidget::itemClicked, this, &DatasetPanel::browseRequested);
    connect(&document, &Document::datasetsChanged, this, &DatasetPanel::refresh);
    connect(&document, &Document::planChanged, this, [this] {
        if (m_kind != &m_document.kind())
            rebuild();
    });
    rebuild();
}

std::string DatasetPanel::currentName() const
{
    return m_list->currentItem() ? m_list->currentItem()->text(Name).toStdString() : "";
}

void DatasetPanel::setCurrent(const std::string &name)
{
    m_list->setCurrentItem(
        m_list->topLevelItem(int(std::ranges::find(m_names, name) - m_names.begin())));
}

void DatasetPanel::assign(Side side, const std::string &name)
{
    Task task = m_document.task();
    if (task.name(side) == name || name.empty())
        return;
    task.assign(side, name);
    m_document.setTask(task, m_document.runsAllPairs());
}

void DatasetPanel::toggleSource(const std::string &name)
{
    Task task = m_document.task();
    if (auto *adaptation = std::get_if<AdaptationTask>(&task); adaptation && !name.empty()) {
        adaptation->toggleSource(name);
        m_document.setTask(task, false);
    }
}

void DatasetPanel::swapRoles()
{
    Task task = m_document.task();
    const Strings sources = task.on(Side::Source);
    if (sources.empty() || task.target().empty())
        return;
    task.assign(Side::Source, task.target());
    task.assign(Side::Target, sources.front());
    m_document.setTask(task, m_document.runsAllPairs());
}

void DatasetPanel::refresh()
{
    // A session's datasets arrive one by one, and each must not cost a whole new list.
    if (m_names != m_document.session().datasetNames() || m_kind != &m_document.kind()) {
        rebuild();
        return;
    }
    for (const auto [row, record] : std::views::enumerate(m_document.session().datasets))
        describe(record, m_document, *m_list->topLevelItem(int(row)));
    Q_EMIT currentChanged();
}

void DatasetPanel::rebuild()
{
    const std::string current = currentName();
    m_kind = &m_document.kind();
    m_names = m_document.session().datasetNames();
    QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const DatasetRecord &record : m_document.session().datasets) {
        auto *item = new QTreeWidgetItem(m_list);
        describe(record, m_document, *item);
        m_list->setItemWidget(item, Roles, roleButtons(record.name));
        if (record.name == current || !m_list->currentItem())
            m_list->setCurrentItem(item);
    }
    const int rowHeight = std::max(m_list->sizeHintForRow(0), fontMetrics().height());
    m_list->setFixedHeight(std::clamp(m_list->topLevelItemCount(), 2, 6) * rowHeight + 2);
    quiet.unblock();
    Q_EMIT currentChanged();
}

QWidget *DatasetPanel::roleButtons(const std::string &name)
{
    auto *buttons = new QWidget;
    auto *layout = new QHBoxLayout(buttons);
    layout->setContentsMargins(2, 1, 2, 1);
    layout->setSpacing(1);
    for (const Role &each : m_document.kind().roles) {
        const Side side = each.side;
        auto *button = new RoleButton(each);
        button->setObjectName(button->text() + ':' + qs(name));
        const auto follow = [=, this] {
            button->setChecked(std::ranges::contains(m_document.task().on(side), name));
        };
        connect(&m_document, &Document::planChanged, button, follow);
        connect(button, &QAbstractButton::clicked, this, [=, this] {
            if (side == Side::Source
                && QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier))
                toggleSource(name);
            else
                assign(side, name);
        });
        follow();
        layout->addWidget(button);
    }
    return buttons;
}

} // namespace shiftlab
