#include "widgets/panels/MethodPanel.h"

#include "core/run/Registry.h"
#include "widgets/document/Document.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

namespace shiftlab {

namespace {

enum class MethodGroup { Recommended, Papers, Others, Controls };
constexpr std::array groupTitles{"Recommended", "From the papers", "Other methods",
                                 "Controls, which do not adapt"};

MethodGroup groupOf(std::string_view id)
{
    if (std::ranges::contains(names("auto", "baseline"), id))
        return MethodGroup::Recommended;
    if (std::ranges::contains(names("ils", "deep-logcoral", "slem", "mucale"), id))
        return MethodGroup::Papers;
    return std::ranges::contains(names("source-only", "deep-source-only", "cosine"), id)
               ? MethodGroup::Controls
               : MethodGroup::Others;
}

} // namespace

MethodPanel::MethodPanel(Document &document, QWidget *parent)
    : QWidget(parent),
      m_document(document),
      m_table(new QTableWidget(0, 2)),
      m_description(hintLabel())
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    QLabel *heading = headingLabel(tr("Methods"));
    heading->setToolTip(tr("To sweep a parameter, type a list: [10, 20, 40] or [0.1 to 10 in 5]"));
    layout->addWidget(heading);
    layout->addWidget(m_table);
    layout->addWidget(m_description);

    m_table->setObjectName("methods");
    m_table->setAccessibleName(heading->text());
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setStretchLastSection(true);

    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(1);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);

    connect(m_table, &QTableWidget::currentItemChanged, this, &MethodPanel::showMethod);
    connect(m_table, &QTableWidget::itemChanged, this, [this](QTableWidgetItem *item) {
        if (item->checkState() == Qt::Checked)
            m_table->setCurrentItem(item); // Its settings are the ones wanted next.
        writePlan();
    });
    connect(&document, &Document::planChanged, this, &MethodPanel::readPlan);
    readPlan();
}

void MethodPanel::listMethods()
{
    m_kind = &m_document.kind();
    m_items.clear();
    m_table->setRowCount(0);
    qDeleteAll(std::exchange(m_forms, {}));
    for (const MethodInfo &method : m_kind->methods) {
        auto *item = m_items.emplace_back(new QTableWidgetItem(qs(method.name)));
        item->setToolTip(plainToolTip(qs(method.description)));
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable);
        item->setCheckState(Qt::Unchecked);

        auto *form = m_forms.emplace_back(new ParameterForm(method.schema));
        form->setObjectName(qs(method.id));
        layout()->addWidget(form);
        // Whoever sets a method's parameters means to run it.
        connect(form, &ParameterForm::edited, this, [this, item] {
            item->setCheckState(Qt::Checked);
            writePlan();
        });
    }
    layOutGroups();
    const auto starting =
        std::ranges::find(m_kind->methods, m_kind->startingMethods.back().id, &MethodInfo::id);
    m_table->setCurrentItem(m_items.at(starting - m_kind->methods.begin()));
    showMethod(m_table->currentItem());
}

void MethodPanel::layOutGroups()
{
    int widestOnLeft = 0;
    for (const auto [group, title] : std::views::enumerate(groupTitles)) {
        std::vector<QTableWidgetItem *> members;
        for (const auto &[method, item] : std::views::zip(m_kind->methods, m_items)) {
            if (groupOf(method.id) == MethodGroup(group))
                members.push_back(item);
        }
        if (members.empty())
            continue;
        const int first = m_table->rowCount();
        m_table->setRowCount(first + 1 + (int(members.size()) + 1) / 2);
        auto *heading = new QTableWidgetItem(tr(title));
        heading->setFlags(Qt::NoItemFlags);
        heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
        QFont small = font();
        small.setPointSizeF(0.88 * small.pointSizeF());
        heading->setFont(small);
        m_table->setItem(first, 0, heading);
        m_table->setSpan(first, 0, 1, 2);
        if (members.size() % 2 == 1)
            members.emplace_back(new QTableWidgetItem)->setFlags(Qt::NoItemFlags);
        for (const auto [place, item] : std::views::enumerate(members)) {
            m_table->setItem(first + 1 + int(place / 2), int(place % 2), item);
            if (place % 2 == 0)
                widestOnLeft =
                    std::max(widestOnLeft, fontMetrics().horizontalAdvance(item->text()));
        }
    }
    m_table->setColumnWidth(0, widestOnLeft + 44); // With the box and the margins.
    m_table->setFixedHeight(m_table->verticalHeader()->length() + 6);
}

void MethodPanel::readPlan()
{
    const std::vector<MethodChoice> &chosen = m_document.plan().methods;
    const QSignalBlocker quiet(m_table);
    if (m_kind != &m_document.kind())
        listMethods();
    for (const auto &[method, item, form] : std::views::zip(m_kind->methods, m_items, m_forms)) {
        const auto choice = std::ranges::find(chosen, method.id, &MethodChoice::id);
        item->setCheckState(choice == chosen.end() ? Qt::Unchecked : Qt::Checked);
        if (choice != chosen.end())
            form->setValues(choice->parameters);
    }
}

void MethodPanel::writePlan()
{
    Plan plan = m_document.plan();
    plan.methods.clear();
    for (const auto &[method, item, form] : std::views::zip(m_kind->methods, m_items, m_forms)) {
        if (item->checkState() == Qt::Checked)
            plan.methods.push_back({method.id, form->values()});
    }
    m_document.setPlan(std::move(plan));
}

void MethodPanel::showMethod(const QTableWidgetItem *item)
{
    const auto place = std::ranges::find(m_items, item) - m_items.begin();
    if (place == std::ssize(m_items))
        return;
    m_description->setText(qs(m_kind->methods[place].description));
    for (ParameterForm *form : m_forms)
        form->setVisible(form == m_forms[place]);
}

} // namespace shiftlab
