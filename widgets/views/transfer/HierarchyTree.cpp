#include "widgets/views/transfer/HierarchyTree.h"

#include "core/linalg/Statistics.h"
#include "widgets/style/PlainText.h"

#include <QDropEvent>
#include <QMenu>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace shiftlab {
namespace {

enum TreeColumn { Name, Classes, Samples, Pictures };

constexpr int pictureSide = 32;
constexpr Index mostPictures = 12;

class Item : public QTreeWidgetItem
{
public:
    using QTreeWidgetItem::QTreeWidgetItem;

    /// A group and its ancestors, or a class's ancestors.
    Strings line;
    std::optional<std::size_t> specific;
};

const Item &itemOf(const QTreeWidgetItem *item)
{
    return *static_cast<const Item *>(item);
}

bool liesUnder(const Strings &line, const Strings &group)
{
    return line.size() >= group.size() && std::equal(group.rbegin(), group.rend(), line.rbegin());
}

/// Paints the pictures of the rows that an item lists.
class PictureStrip final : public QStyledItemDelegate
{
public:
    PictureStrip(Thumbnails &thumbnails, QObject *parent)
        : QStyledItemDelegate(parent), m_thumbnails(thumbnails)
    {
    }

private:
    QSize sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex &index) const override
    {
        return {0, index.data(Qt::UserRole).toList().isEmpty() ? 22 : pictureSide + 4};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        QRect square(option.rect.topLeft() + QPoint(12, 2), QSize(pictureSide, pictureSide));
        for (const QVariant &row : index.data(Qt::UserRole).toList()) {
            if (square.right() > option.rect.right())
                break;
            const QPixmap picture = m_thumbnails.of(row.toLongLong());
            QRect shown({}, picture.size().scaled(square.size(), Qt::KeepAspectRatio));
            shown.moveCenter(square.center());
            painter->setRenderHint(QPainter::SmoothPixmapTransform);
            painter->drawPixmap(shown, picture);
            square.translate(pictureSide + 3, 0);
        }
    }

    Thumbnails &m_thumbnails;
};

void addTo(QTreeWidgetItem &item, TreeColumn column, Index count)
{
    item.setData(column, Qt::DisplayRole, item.data(column, Qt::DisplayRole).toLongLong() + count);
    item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void addPictures(QTreeWidgetItem &item, std::span<const Index> rows)
{
    QVariantList shown = item.data(Pictures, Qt::UserRole).toList();
    for (const Index row : rows | std::views::take(mostPictures - shown.size()))
        shown << qlonglong(row);
    item.setData(Pictures, Qt::UserRole, shown);
}

} // namespace

HierarchyTree::HierarchyTree()
{
    setHeaderLabels({tr("Class"), tr("Classes"), tr("Samples"), QString()});
    setColumnWidth(Name, 260);
    setColumnWidth(Classes, 70);
    setColumnWidth(Samples, 70);
    for (const TreeColumn column : {Classes, Samples})
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    setItemDelegateForColumn(Pictures, new PictureStrip(m_thumbnails, this));
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragDrop);
    setEditTriggers(NoEditTriggers);
    setExpandsOnDoubleClick(false);
    connect(&m_thumbnails, &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem *item) { editItem(item, Name); });
    connect(this, &QTreeWidget::itemChanged, this, &HierarchyTree::rename);
}

QTreeWidgetItem *HierarchyTree::groupFor(const Strings &line)
{
    if (const auto found = m_groups.find(line); found != m_groups.end())
        return found->second;
    auto *group =
        new Item(line.size() > 1 ? groupFor({line.begin() + 1, line.end()}) : invisibleRootItem());
    group->line = line;
    group->setText(Name, line.empty() ? tr("In no group") : qs(line.front()));
    QFont font = this->font();
    line.empty() ? font.setItalic(true) : font.setBold(true);
    group->setFont(Name, font);
    group->setFlags(line.empty() ? Qt::ItemIsEnabled | Qt::ItemIsDropEnabled
                                 : group->flags() | Qt::ItemIsEditable);
    return m_groups[line] = group;
}

void HierarchyTree::setClasses(const SpecificClasses &classes,
                               std::shared_ptr<const ImageSet> images)
{
    const QSignalBlocker quiet(this);
    std::set<Strings> folded;
    for (const auto &[line, group] : std::exchange(m_groups, {})) {
        if (!group->isExpanded())
            folded.insert(line);
    }
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_hierarchy = classes.hierarchy;
    const bool hasPictures = images != nullptr;
    m_thumbnails.setImages(std::move(images));

    // Groups stand in order of name, whichever classes they hold.
    for (const Strings &line : std::set(m_hierarchy.ancestors.begin(), m_hierarchy.ancestors.end()))
        groupFor(line);
    const std::vector<Indices> rows = rowsByClass(classes.labels, int(m_hierarchy.classes.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        auto *leaf = new Item(groupFor(m_hierarchy.ancestors[i]));
        leaf->line = m_hierarchy.ancestors[i];
        leaf->specific = i;
        leaf->setText(Name, qs(m_hierarchy.classes[i]));
        for (QTreeWidgetItem *item = leaf; item; item = item->parent()) {
            addTo(*item, Samples, std::ssize(rows[i]));
            if (item != leaf)
                addTo(*item, Classes, 1);
            if (hasPictures)
                addPictures(*item, std::span(rows[i]).first(item == leaf ? rows[i].size() : 1));
        }
    }
    for (const auto &[line, group] : m_groups)
        group->setExpanded(!folded.contains(line));
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void HierarchyTree::moveSelection(const Strings &line)
{
    Hierarchy moved = m_hierarchy;
    for (const QTreeWidgetItem *selected : selectedItems()) {
        const Item &item = itemOf(selected);
        if (selected->parent() && selected->parent()->isSelected())
            continue;
        if (item.specific) {
            moved.ancestors[*item.specific] = line;
            continue;
        }
        if (liesUnder(line, item.line)) // A group cannot go inside itself.
            continue;
        for (auto [before, after] : std::views::zip(m_hierarchy.ancestors, moved.ancestors)) {
            if (liesUnder(before, item.line)) {
                after.assign(before.begin(), before.end() - std::ssize(item.line) + 1);
                after.append_range(line);
            }
        }
    }
    if (moved.ancestors != m_hierarchy.ancestors)
        Q_EMIT edited(moved);
}

void HierarchyTree::moveSelectionTo(const QTreeWidgetItem *target)
{
    moveSelection(target ? itemOf(target).line : Strings());
}

void HierarchyTree::groupSelection()
{
    if (selectedItems().isEmpty())
        return;
    const auto isTaken = [&](const std::string &name) {
        return std::ranges::contains(m_hierarchy.ancestors | std::views::join, name);
    };
    std::string name = "new group";
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("new group {}", number);
    // Classes get a sibling of their group, and groups a new parent.
    Strings line{name};
    line.append_range(itemOf(selectedItems().constFirst()).line | std::views::drop(1));
    moveSelection(line);
}

void HierarchyTree::rename(QTreeWidgetItem *group)
{
    const Strings &line = itemOf(group).line;
    const std::string name = group->text(Name).simplified().toStdString();
    Hierarchy renamed = m_hierarchy;
    for (Strings &each : renamed.ancestors) {
        if (!name.empty() && !line.empty() && liesUnder(each, line))
            each[each.size() - line.size()] = name;
    }
    Q_EMIT edited(renamed);
}

void HierarchyTree::dropEvent(QDropEvent *event)
{
    // A copy, so that Qt removes no rows: the tree is filled anew from the edited hierarchy.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->source() == this);
    stopAutoScroll();
    setState(NoState);
    if (event->isAccepted())
        moveSelectionTo(itemAt(event->position().toPoint()));
}

void HierarchyTree::contextMenuEvent(QContextMenuEvent *event)
{
    if (selectedItems().isEmpty())
        return;
    QMenu menu;
    menu.addAction(tr("New group of these"), this, &HierarchyTree::groupSelection);
    QMenu *groups = menu.addMenu(tr("Move to"));
    groups->addAction(tr("No group"), this, [this] { moveSelection({}); });
    for (const Strings &line : std::views::keys(m_groups)) {
        if (!line.empty())
            groups->addAction(plainMenuText(qs(line.front())), this,
                              [this, line] { moveSelection(line); });
    }
    menu.exec(event->globalPos());
}

} // namespace shiftlab
