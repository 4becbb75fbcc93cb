#pragma once

#include "core/deep/mucale/Hierarchy.h"
#include "widgets/jobs/Thumbnails.h"

#include <QTreeWidget>

namespace shiftlab {

/// Generic classes with the specific ones inside, each with its count and some of its pictures.
/// It changes nothing itself: each edit is offered through edited().
class HierarchyTree : public QTreeWidget
{
    Q_OBJECT

public:
    HierarchyTree();

    void setClasses(const SpecificClasses &classes, std::shared_ptr<const ImageSet> images);
    const Hierarchy &hierarchy() const { return m_hierarchy; }
    bool isBusy() const { return m_thumbnails.isBusy(); }

    /// Into a group, or that of a class; with no item, to the top.
    void moveSelectionTo(const QTreeWidgetItem *target);
    void groupSelection();

Q_SIGNALS:
    void edited(const shiftlab::Hierarchy &hierarchy);

private:
    void dropEvent(QDropEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

    /// `line` is the new parent and its ancestors.
    void moveSelection(const Strings &line);
    void rename(QTreeWidgetItem *group);
    QTreeWidgetItem *groupFor(const Strings &line);

    Hierarchy m_hierarchy;
    std::map<Strings, QTreeWidgetItem *> m_groups; ///< By their lines; none for the ungrouped.
    Thumbnails m_thumbnails{64};
};

} // namespace shiftlab
