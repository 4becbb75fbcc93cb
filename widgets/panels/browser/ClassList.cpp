#include "widgets/panels/browser/ClassList.h"

#include "widgets/style/PlainText.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace shiftlab {
namespace {

enum ClassRole { CountRole = Qt::UserRole, ShareRole };

/// The name, the count at the right, and a thin bar under both.
class BarDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, option.fontMetrics.height() + 12};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QColor ink =
            option.palette.color(selected ? QPalette::HighlightedText : QPalette::Text);
        if (selected)
            painter->fillRect(option.rect, option.palette.highlight());

        const QRect line = option.rect.adjusted(6, 2, -6, -7);
        const QString count = index.data(CountRole).toString();
        const int nameWidth = line.width() - option.fontMetrics.horizontalAdvance(count) - 8;
        painter->setPen(ink);
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, count);
        painter->drawText(
            line, Qt::AlignVCenter | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, nameWidth));
        const QRectF bar(line.left(), line.bottom() + 1,
                         line.width() * index.data(ShareRole).toDouble(), 4);
        painter->fillRect(bar, option.palette.accent());
    }
};

} // namespace

ClassList::ClassList(QWidget *parent) : QListWidget(parent)
{
    setItemDelegate(new BarDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ClassList::display(const Dataset &dataset)
{
    const QSignalBlocker quiet(this);
    clear();
    const auto add = [this](const QString &name, Index count, double share) {
        auto *item = new QListWidgetItem(name);
        item->setData(CountRole, qlonglong(count));
        item->setData(ShareRole, share);
        addItem(item);
    };
    add(dataset.hasLabels() ? tr("All classes") : tr("No labels"), dataset.size(), 0);
    const Indices sizes = dataset.classSizes();
    const auto largest = double(sizes.empty() ? 0 : std::ranges::max(sizes));
    for (int label = 0; label < dataset.classCount(); ++label)
        add(qs(dataset.classNames[label]), sizes[label], double(sizes[label]) / largest);
    setCurrentRow(0);
}

std::optional<int> ClassList::chosenLabel() const
{
    return currentRow() > 0 ? std::optional(currentRow() - 1) : std::nullopt;
}

} // namespace shiftlab
