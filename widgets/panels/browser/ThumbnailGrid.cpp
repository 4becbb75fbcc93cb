#include "widgets/panels/browser/ThumbnailGrid.h"

#include "widgets/models/SampleModel.h"
#include "widgets/style/PlainText.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace shiftlab {
namespace {

constexpr int side = 88;
constexpr int gap = 8;

} // namespace

ThumbnailGrid::ThumbnailGrid(const SampleModel &model, QWidget *parent)
    : QAbstractScrollArea(parent), m_model(model), m_thumbnails(int(side * devicePixelRatio()))
{
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&m_thumbnails, &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
    connect(&model, &SampleModel::modelReset, this, [this] {
        m_thumbnails.setImages(m_model.dataset() ? m_model.dataset()->images : nullptr);
        verticalScrollBar()->setValue(0);
        updateScrollRange();
        viewport()->update();
    });
}

void ThumbnailGrid::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setPen(palette().color(QPalette::Text));
    const QSize cell = cellSize();
    const int columns = columnCount();
    const int offset = verticalScrollBar()->value();
    const int first = offset / cell.height() * columns;
    const int end = std::min(m_model.rowCount(),
                             ((offset + viewport()->height()) / cell.height() + 1) * columns);

    // Backwards, so that the top left is the latest request and arrives first.
    m_picturesShown = 0;
    for (int sample = end - 1; sample >= first; --sample) {
        const QRect box(sample % columns * cell.width() + gap,
                        sample / columns * cell.height() + gap - offset, side, side);
        const QPixmap pixmap = m_thumbnails.of(m_model.fileRow(sample));
        if (pixmap.isNull()) {
            painter.fillRect(box, palette().alternateBase());
        } else {
            QRect fitted({}, pixmap.size().scaled(box.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(box.center());
            painter.drawPixmap(fitted, pixmap);
            ++m_picturesShown;
        }
        const QString label = m_model.index(sample, SampleModel::ClassColumn).data().toString();
        painter.drawText(box.translated(0, side), Qt::AlignHCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(label, Qt::ElideRight, side));
    }
}

void ThumbnailGrid::resizeEvent(QResizeEvent * /*event*/)
{
    updateScrollRange();
}

bool ThumbnailGrid::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QModelIndex name = m_model.index(sampleAt(help->pos()), SampleModel::NameColumn);
    QToolTip::showText(help->globalPos(), plainToolTip(name.data().toString()), this);
    return true;
}

QSize ThumbnailGrid::cellSize() const
{
    return {std::max(side + gap, (viewport()->width() - gap) / columnCount()),
            side + gap + fontMetrics().height()};
}

int ThumbnailGrid::columnCount() const
{
    return std::max(1, (viewport()->width() - gap) / (side + gap));
}

int ThumbnailGrid::sampleAt(QPoint position) const
{
    const int column = position.x() / cellSize().width();
    const int row = (position.y() + verticalScrollBar()->value()) / cellSize().height();
    return column < columnCount() ? row * columnCount() + column : -1;
}

void ThumbnailGrid::updateScrollRange()
{
    const int rows = (m_model.rowCount() + columnCount() - 1) / columnCount();
    verticalScrollBar()->setRange(
        0, std::max(0, rows * cellSize().height() + gap - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(cellSize().height() / 3);
}

} // namespace shiftlab
