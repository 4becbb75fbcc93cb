#include "widgets/panels/import/ColumnEditor.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QWheelEvent>

namespace shiftlab {
namespace {

/// Of a wider table, the columns at both ends are listed, with those that are not plain numbers.
constexpr int mostRows = 200;

/// The wheel scrolls the table, and changes no choice on the way.
class ChoiceBox final : public QComboBox
{
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

QComboBox *roleBox(FieldRole role)
{
    auto *box = new ChoiceBox;
    box->addItem(ColumnEditor::tr("Feature"), int(FieldRole::Features));
    box->addItem(ColumnEditor::tr("Labels"), int(FieldRole::Labels));
    box->addItem(ColumnEditor::tr("Names"), int(FieldRole::Names));
    box->addItem(ColumnEditor::tr("Domains"), int(FieldRole::Domains));
    box->addItem(ColumnEditor::tr("Left out"), int(FieldRole::Unknown));
    if (role == FieldRole::Queries)
        box->addItem(ColumnEditor::tr("Query marks"), int(role));
    box->setCurrentIndex(box->findData(int(role)));
    return box;
}

QComboBox *typeBox(ColumnType type)
{
    auto *box = new ChoiceBox;
    box->addItems({ColumnEditor::tr("Number"), ColumnEditor::tr("Category"),
                   ColumnEditor::tr("Yes or no"), ColumnEditor::tr("Date")});
    box->setCurrentIndex(int(type));
    return box;
}

QTableWidgetItem *textItem(const std::string &text)
{
    auto *item = new QTableWidgetItem(qs(text));
    item->setToolTip(plainToolTip(qs(text)));
    return item;
}

} // namespace

ColumnEditor::ColumnEditor(QWidget *parent) : QTableWidget(0, RemarkField + 1, parent)
{
    setObjectName("columns");
    styleTable(*this);
    setSortingEnabled(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setHorizontalHeaderLabels({tr("Column"), tr("Role"), tr("Type"), tr("Values")});
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->setDefaultSectionSize(QComboBox().sizeHint().height());
}

void ColumnEditor::display(const Preview &preview)
{
    const int top = verticalScrollBar()->value();
    setRowCount(0);
    const std::vector<Column> none;
    const auto &features = preview.domains.empty() ? none : preview.domains.front().head.columns;
    const int count = int(preview.columns.size());
    std::size_t nextFeature = 0;
    for (int column = 0; column < count; ++column) {
        const FileColumn &read = preview.columns[column];
        const bool isFeature = read.role == FieldRole::Features;
        const Column *feature =
            isFeature && nextFeature < features.size() ? &features[nextFeature++] : nullptr;
        const bool plain =
            isFeature && read.type == ColumnType::Number && !(feature && feature->restatesLabels);
        const bool atAnEnd = std::min(column, count - 1 - column) < mostRows / 2;
        if (atAnEnd || (!plain && rowCount() < 2 * mostRows))
            addRow(column, read, feature);
    }
    resizeColumnToContents(NameField);
    setColumnWidth(NameField,
                   std::min(columnWidth(NameField), 32 * fontMetrics().averageCharWidth()));
    for (const Field field : {RoleField, TypeField})
        setColumnWidth(field, 18 * fontMetrics().averageCharWidth());
    updateGeometries();
    verticalScrollBar()->setValue(top);
}

void ColumnEditor::addRow(int column, const FileColumn &read, const Column *feature)
{
    const int row = rowCount();
    insertRow(row);
    const bool restates = feature && feature->restatesLabels;
    const FieldRole role = restates ? FieldRole::Unknown : read.role;
    setItem(row, NameField, textItem(read.name));
    setItem(row, RemarkField,
            textItem(restates  ? "restates the labels"
                     : feature ? abridged(feature->categories, 4)
                               : read.reason));

    QComboBox *roles = roleBox(role);
    roles->setAccessibleName(tr("Role of %1").arg(qs(read.name)));
    setCellWidget(row, RoleField, roles);
    connect(roles, &QComboBox::currentIndexChanged, this, [this, roles, column] {
        Q_EMIT roleChosen(column, FieldRole(roles->currentData().toInt()));
    });
    if (role != FieldRole::Features)
        return;
    QComboBox *types = typeBox(read.type);
    types->setAccessibleName(tr("Type of %1").arg(qs(read.name)));
    setCellWidget(row, TypeField, types);
    connect(types, &QComboBox::currentIndexChanged, this,
            [this, column](int type) { Q_EMIT typeChosen(column, ColumnType(type)); });
}

} // namespace shiftlab
