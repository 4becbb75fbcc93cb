#include "widgets/views/review/ClassPalette.h"

#include "core/data/NameIndex.h"
#include "widgets/style/PlainText.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QStringListModel>
#include <QTreeWidget>

#include <ranges>

namespace shiftlab {

namespace {

enum Field { Key, ClassName, Count, FieldCount };

} // namespace

ClassPalette::ClassPalette() : m_list(new QTreeWidget), m_field(new QLineEdit)
{
    m_list->setObjectName("label-classes");
    m_list->setHeaderLabels({tr("Key"), tr("Class"), tr("Labels")});
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(ClassName, QHeaderView::Stretch);
    m_field->setObjectName("label-field");
    m_field->setPlaceholderText(tr("Type a class, or a new one"));
    m_field->setAccessibleName(m_field->placeholderText());
    auto *completer = new QCompleter(new QStringListModel(this), this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setCompletionMode(QCompleter::InlineCompletion);
    m_field->setCompleter(completer);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 8);
    layout->addWidget(m_field);
    layout->addWidget(m_list, 1);
    layout->addWidget(hintLabel(tr("Enter accepts the prediction, a digit or a click sets that "
                                   "class, L types one, and Delete clears. Ctrl+Z undoes.")));
    setFixedWidth(36 * fontMetrics().averageCharWidth());

    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem *item) {
        Q_EMIT chosen(std::string(m_classes.at(m_list->indexOfTopLevelItem(item))));
    });
    connect(m_field, &QLineEdit::returnPressed, this, &ClassPalette::takeTyped);
}

void ClassPalette::setClasses(const Strings &known, const Labelling &labelling)
{
    if (!std::ranges::equal(known, m_classes | std::views::take(m_knownCount)))
        m_classes = known;
    m_knownCount = known.size();
    std::map<std::string, int> counts;
    for (const std::string &name : labelling.labels | std::views::values)
        ++counts[name];
    const auto isUnused = [&](const std::string &name) { return !counts.contains(name); };
    m_classes.erase(
        std::remove_if(m_classes.begin() + std::ssize(known), m_classes.end(), isUnused),
        m_classes.end());
    for (const std::string &name : counts | std::views::keys) {
        if (!std::ranges::contains(m_classes, name))
            m_classes.push_back(name);
    }

    QStringList names;
    for (const auto [i, name] : std::views::enumerate(m_classes)) {
        QTreeWidgetItem *item = i < m_list->topLevelItemCount() ? m_list->topLevelItem(int(i))
                                                                : new QTreeWidgetItem(m_list);
        item->setText(Key, i < 10 ? QString::number((i + 1) % 10) : QString());
        item->setText(ClassName, names.emplace_back(qs(name)));
        item->setText(Count, isUnused(name) ? QString() : QString::number(counts.at(name)));
        item->setTextAlignment(Count, Qt::AlignRight | Qt::AlignVCenter);
    }
    while (m_list->topLevelItemCount() > names.size())
        delete m_list->topLevelItem(int(names.size()));
    static_cast<QStringListModel *>(m_field->completer()->model())->setStringList(names);
}

std::string ClassPalette::classOfDigit(int digit) const
{
    const std::size_t place = (digit + 9) % 10;
    return place < m_classes.size() ? m_classes[place] : "";
}

void ClassPalette::startTyping()
{
    m_field->setFocus();
}

void ClassPalette::takeTyped()
{
    const std::string typed = m_field->text().simplified().toStdString();
    m_field->clear();
    const std::optional<Index> known = NameIndex(m_classes).find(typed);
    Q_EMIT chosen(known ? std::string(m_classes[*known]) : typed);
}

} // namespace shiftlab
