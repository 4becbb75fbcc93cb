#include "widgets/views/review/PictureGrid.h"

#include "widgets/style/Theme.h"
#include "widgets/views/review/ReviewModel.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace shiftlab {

namespace {

constexpr int margin = 6;

} // namespace

class PictureGrid::Delegate final : public QStyledItemDelegate
{
public:
    explicit Delegate(PictureGrid &grid) : QStyledItemDelegate(&grid), m_grid(grid) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return QSize(m_grid.m_side, m_grid.m_side + 2 * option.fontMetrics.height())
               + 2 * QSize(margin, margin);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        if (option.state.testFlag(QStyle::State_Selected)) {
            QColor fill = option.palette.color(QPalette::Accent);
            painter->setPen(QPen(fill, 2));
            fill.setAlphaF(0.16F);
            painter->setBrush(fill);
            painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 5, 5);
        }
        const QRect box(option.rect.topLeft() + QPoint(margin, margin),
                        QSize(m_grid.m_side, m_grid.m_side));
        const QPixmap picture = m_grid.m_thumbnails->of(m_grid.m_model.rows()[index.row()]);
        QRect fitted({}, picture.size().scaled(box.size(), Qt::KeepAspectRatio));
        fitted.moveCenter(box.center());
        painter->fillRect(box, option.palette.alternateBase());
        painter->drawPixmap(fitted, picture);
        paintCaption(
            *painter, option, index,
            {box.bottomLeft() + QPoint(0, 2), QSize(box.width(), option.fontMetrics.height())});
        painter->restore();
    }

private:
    /// The label or else the prediction, and under it what the model makes of the sample.
    static void paintCaption(QPainter &painter, const QStyleOptionViewItem &option,
                             const QModelIndex &index, QRect line)
    {
        const auto field = [&](ReviewModel::Field column) {
            return index.siblingAtColumn(column).data().toString();
        };
        const auto write = [&](const QString &text, const QColor &colour, bool bold) {
            QFont font = option.font;
            font.setBold(bold);
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(line, Qt::AlignHCenter | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height());
        };
        const QString label = field(ReviewModel::Label);
        const QString predicted = field(ReviewModel::Predicted);
        const QColor quiet = option.palette.color(QPalette::PlaceholderText);
        if (!label.isEmpty()) {
            write("✓ " + label, sourceColour(), true);
            write(label == predicted ? QString() : tr("not %1").arg(predicted), quiet, false);
            return;
        }
        const QString unfamiliar = field(ReviewModel::Unfamiliarity);
        write(predicted.isEmpty() ? "?" : predicted, option.palette.color(QPalette::Text), false);
        write(unfamiliar.isEmpty() ? field(ReviewModel::Probability) : unfamiliar,
              unfamiliar.isEmpty() ? quiet : errorColour(), false);
    }

    PictureGrid &m_grid;
};

PictureGrid::PictureGrid(ReviewModel &model) : m_model(model)
{
    setModel(&model);
    setItemDelegate(new Delegate(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setSelectionBehavior(SelectRows);
    setSelectionRectVisible(true);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFrameShape(NoFrame);
    setSide(2 * smallestSide);
    connect(&model, &ReviewModel::modelReset, this, [this] {
        const SharedDataset &dataset = m_model.samples().dataset;
        m_thumbnails->setImages(dataset ? dataset->images : nullptr);
    });
}

void PictureGrid::setSide(int side)
{
    if (std::exchange(m_wantedSide, side) == side)
        return;
    // Two sizes of thumbnail serve every zoom.
    const int decodedSide = side > largestSide / 2 ? largestSide : largestSide / 2;
    if (std::exchange(m_decodedSide, decodedSide) != decodedSide) {
        m_thumbnails = std::make_unique<Thumbnails>(int(decodedSide * devicePixelRatio()));
        if (const SharedDataset &dataset = m_model.samples().dataset)
            m_thumbnails->setImages(dataset->images);
        connect(m_thumbnails.get(), &Thumbnails::arrived, viewport(),
                qOverload<>(&QWidget::update));
    }
    fitCells();
}

void PictureGrid::resizeEvent(QResizeEvent *event)
{
    fitCells();
    QListView::resizeEvent(event);
}

void PictureGrid::fitCells()
{
    const int width = viewport()->width() - 2 * margin;
    const int columns = std::max(1, int(std::lround(double(width) / (m_wantedSide + 2 * margin))));
    const int side = std::max(smallestSide / 2, width / columns - 2 * margin);
    if (std::exchange(m_side, side) == side)
        return;
    setUniformItemSizes(false); // This drops the size that the view has kept.
    setUniformItemSizes(true);
    doItemsLayout();
    verticalScrollBar()->setSingleStep(side / 3);
}

void PictureGrid::dataChanged(const QModelIndex & /*first*/, const QModelIndex & /*last*/,
                              const QList<int> & /*roles*/)
{
    viewport()->update();
}

} // namespace shiftlab
