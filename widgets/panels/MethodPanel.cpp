#include "widgets/panels/MethodPanel.h"

#include "core/run/Registry.h"
#include "widgets/document/Document.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>

namespace shiftlab {

MethodPanel::MethodPanel(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_list(new QListWidget), m_description(hintLabel())
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    QLabel *heading = headingLabel(tr("Methods"));
    heading->setToolTip(tr("To sweep a parameter, type a list: [10, 20, 40] or [0.1 to 10 in 5]"));
    layout->addWidget(heading);
    layout->addWidget(m_list);
    layout->addWidget(m_description);
    m_list->setObjectName("methods");
    m_list->setWrapping(true); // In two columns, every ticked method stays in sight.
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    connect(m_list, &QListWidget::currentRowChanged, this, &MethodPanel::showMethod);
    connect(m_list, &QListWidget::itemChanged, this, [this](QListWidgetItem *item) {
        if (item->checkState() == Qt::Checked)
            m_list->setCurrentItem(item); // Its settings are the ones wanted next.
        writePlan();
    });
    connect(&document, &Document::planChanged, this, &MethodPanel::readPlan);
    readPlan();
}

void MethodPanel::listMethods()
{
    m_kind = &m_document.kind();
    m_list->clear();
    qDeleteAll(std::exchange(m_forms, {}));
    for (const MethodInfo &method : m_kind->methods) {
        auto *item = new QListWidgetItem(qs(method.name), m_list);
        item->setToolTip(plainToolTip(qs(method.description)));
        item->setCheckState(Qt::Unchecked);
        auto *form = m_forms.emplace_back(new ParameterForm(method.schema));
        form->setObjectName(qs(method.id));
        layout()->addWidget(form);
        // Whoever sets a method's parameters means to run it.
        connect(form, &ParameterForm::edited, this, [this, item] {
            item->setCheckState(Qt::Checked);
            writePlan();
        });
        if (method.id == m_kind->startingMethods.back().id)
            m_list->setCurrentItem(item);
    }
    const int rows = m_list->count() > 6 ? (m_list->count() + 1) / 2 : m_list->count();
    m_list->setFixedHeight((rows + 1) * m_list->sizeHintForRow(0) - 2);
    showMethod(m_list->currentRow());
}

void MethodPanel::readPlan()
{
    const std::vector<MethodChoice> &chosen = m_document.plan().methods;
    const QSignalBlocker quiet(m_list);
    if (m_kind != &m_document.kind())
        listMethods();
    for (int row = 0; row < m_list->count(); ++row) {
        const auto choice = std::ranges::find(chosen, m_kind->methods[row].id, &MethodChoice::id);
        m_list->item(row)->setCheckState(choice == chosen.end() ? Qt::Unchecked : Qt::Checked);
        if (choice != chosen.end())
            m_forms[row]->setValues(choice->parameters);
    }
}

void MethodPanel::writePlan()
{
    Plan plan = m_document.plan();
    plan.methods.clear();
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            plan.methods.push_back({m_kind->methods[row].id, m_forms[row]->values()});
    }
    m_document.setPlan(std::move(plan));
}

void MethodPanel::showMethod(int row)
{
    if (row < 0)
        return;
    m_description->setText(qs(m_kind->methods[row].description));
    for (ParameterForm *form : m_forms)
        form->setVisible(form == m_forms[row]);
}

} // namespace shiftlab
