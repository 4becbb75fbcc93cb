#include "widgets/panels/ClassDialog.h"

#include "core/base/Error.h"
#include "core/data/NameIndex.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/ProblemLabel.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableWidget>

#include <QPainter>
#include <set>

namespace shiftlab {

namespace {

enum ClassColumn { PresentName, NewName, FirstSize };

/// Looks like a field, and offers the other classes' names, to merge or match with one of them.
class NameOffer final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        QStyleOptionViewItem field = option;
        field.rect.adjust(0, 1, 0, -1);
        option.widget->style()->drawPrimitive(QStyle::PE_PanelButtonCommand, &field, painter);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(option.rect.adjusted(6, 0, -6, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                          index.data().toString());
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                          const QModelIndex &index) const override
    {
        auto *box = new QComboBox(parent);
        box->setEditable(true);
        box->setCompleter(nullptr);
        box->addItem({});
        for (int row = 0; row < index.model()->rowCount(); ++row)
            box->addItem(index.sibling(row, PresentName).data().toString());
        return box;
    }
};

} // namespace

ClassDialog::ClassDialog(std::vector<SharedDataset> datasets, Apply apply, QWidget *parent)
    : QDialog(parent),
      m_datasets(std::move(datasets)),
      m_apply(std::move(apply)),
      m_scope(new QComboBox),
      m_table(new QTableWidget),
      m_outcome(plainLabel()),
      m_problem(new ProblemLabel)
{
    setWindowTitle(tr("Rename, merge or match classes"));
    std::erase_if(m_datasets, [](const SharedDataset &dataset) { return !dataset->hasLabels(); });
    m_scope->setObjectName("scope");
    m_scope->setAccessibleName(tr("Where the new names apply"));
    m_scope->addItem(tr("In every dataset"));
    for (const SharedDataset &dataset : m_datasets)
        m_scope->addItem(tr("Only in %1").arg(qs(dataset->name)), qs(dataset->name));
    m_outcome->setObjectName("outcome");
    m_table->setObjectName("classes");
    styleTable(*m_table);
    m_table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    m_table->setItemDelegateForColumn(NewName, new NameOffer(this));
    m_table->verticalHeader()->setDefaultSectionSize(m_scope->sizeHint().height());
    fillTable();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Rename"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_table, &QTableWidget::itemChanged, this, &ClassDialog::describeOutcome);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &ClassDialog::describeOutcome);
    describeOutcome();

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        hintLabel(tr("Type a new name, or pick another class's. Classes with one name are one "
                     "class, in one dataset or across several. Your files are not changed.")));
    layout->addWidget(m_scope, 0, Qt::AlignLeft);
    for (QWidget *widget : QWidgetList{m_table, m_outcome, m_problem, buttons})
        layout->addWidget(widget);
    resize(680, 520);
}

void ClassDialog::fillTable()
{
    std::map<std::string, Indices, decltype(&naturalLess)> sizes(naturalLess);
    QStringList headers{tr("Class"), tr("New name")};
    for (const auto [column, dataset] : std::views::enumerate(m_datasets)) {
        headers << qs(dataset->name);
        for (const auto &[name, size] : std::views::zip(dataset->classNames, dataset->classSizes()))
            sizes.try_emplace(name, m_datasets.size()).first->second[column] = size;
    }
    m_table->setColumnCount(int(headers.size()));
    m_table->setHorizontalHeaderLabels(headers);
    m_table->setRowCount(int(sizes.size()));
    // The classes that some dataset lacks are the ones to match, so they come first.
    auto rows = sizes | std::ranges::to<std::vector<std::pair<std::string, Indices>>>();
    std::ranges::stable_partition(
        rows, [](const auto &row) { return std::ranges::contains(row.second, 0); });
    for (int row = 0; const auto &[name, counts] : rows) {
        QStringList texts{qs(name), {}};
        for (const Index count : counts)
            texts << (count > 0 ? QString::number(count) : tr("none"));
        for (int column = 0; column < texts.size(); ++column) {
            auto *item = new QTableWidgetItem(texts[column]);
            item->setFlags(column == NewName ? Qt::ItemIsEnabled | Qt::ItemIsEditable
                                             : Qt::ItemIsEnabled);
            item->setTextAlignment((column >= FirstSize ? Qt::AlignRight : Qt::AlignLeft)
                                   | Qt::AlignVCenter);
            if (column >= FirstSize && counts[column - FirstSize] == 0)
                item->setForeground(errorColour());
            m_table->setItem(row, column, item);
            m_table->horizontalHeaderItem(column)->setTextAlignment(
                Qt::Alignment(item->textAlignment()));
        }
        ++row;
    }
    m_table->resizeColumnsToContents();
    for (const int column : {PresentName, NewName})
        m_table->setColumnWidth(column, std::max(170, m_table->columnWidth(column)));
}

std::string ClassDialog::scope() const
{
    return m_scope->currentData().toString().toStdString();
}

ClassNames ClassDialog::newNames() const
{
    ClassNames names;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (const QString name = m_table->item(row, NewName)->text().trimmed(); !name.isEmpty())
            names[m_table->item(row, PresentName)->text().toStdString()] = name.toStdString();
    }
    return names;
}

void ClassDialog::describeOutcome()
{
    const ClassNames names = newNames();
    std::map<std::string, std::set<const Dataset *>> holders;
    for (const SharedDataset &dataset : m_datasets) {
        for (const std::string &name : dataset->classNames)
            holders[nameKey(scope().empty() || scope() == dataset->name ? newNameOf(name, names)
                                                                        : name)]
                .insert(dataset.get());
    }
    const auto everywhere = std::ranges::count(holders | std::views::values, m_datasets.size(),
                                               &std::set<const Dataset *>::size);
    m_outcome->setText(tr("That makes %1, with %2 in every labelled dataset.")
                           .arg(qs(counted(std::ssize(holders), "class")))
                           .arg(everywhere));
}

void ClassDialog::accept()
{
    m_scope->setFocus(); // Ends an edit that is under way.
    try {
        if (newNames().empty() || m_apply(newNames(), scope()))
            QDialog::accept();
    } catch (const std::exception &error) {
        m_problem->report(qs(messageOf(error)));
    }
}

} // namespace shiftlab
