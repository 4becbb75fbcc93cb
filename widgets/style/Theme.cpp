#include "widgets/style/Theme.h"

#include <QAbstractButton>
#include <QGuiApplication>
#include <QHeaderView>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>
#include <QTableView>

namespace shiftlab {
namespace {

class TintedIcon final : public QIconEngine
{
public:
    explicit TintedIcon(QString file) : m_file(std::move(file)) {}

    QIconEngine *clone() const override { return new TintedIcon(m_file); }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(m_file).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        painter.fillRect(pixmap.rect(),
                         QGuiApplication::palette().color(group, QPalette::ButtonText));
        return pixmap;
    }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(
            rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_file;
};

/// Keeps a column set right apart from a neighbour set left.
class PaddedCells final : public QProxyStyle
{
    int pixelMetric(PixelMetric metric, const QStyleOption *option,
                    const QWidget *widget) const override
    {
        return metric == PM_FocusFrameHMargin ? 6
                                              : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override
    {
        const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
        if (element != CE_HeaderLabel || !header) {
            QProxyStyle::drawControl(element, option, painter, widget);
            return;
        }
        QStyleOptionHeader label = *header;
        label.rect.adjust(headerPadding, 0, -headerPadding, 0);
        QProxyStyle::drawControl(element, &label, painter, widget);
    }

    /// Qt would leave as much room for the sort arrow as the header is high.
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override
    {
        const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
        if (type != CT_HeaderSection || !header)
            return QProxyStyle::sizeFromContents(type, option, size, widget);
        QStyleOptionHeader unsorted = *header;
        unsorted.sortIndicator = QStyleOptionHeader::None;
        return QProxyStyle::sizeFromContents(type, &unsorted, size, widget)
               + QSize(2 * headerPadding + 12, 4);
    }

    static constexpr int headerPadding = 5;
};

} // namespace

bool isDarkTheme()
{
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor sourceColour()
{
    return isDarkTheme() ? 0x56B4E9 : 0x0072B2;
}

QColor targetColour()
{
    return isDarkTheme() ? 0xE69F00 : 0xC77700;
}

QColor auxiliaryColour()
{
    return isDarkTheme() ? 0x2FC49B : 0x007A59;
}

QColor errorColour()
{
    return isDarkTheme() ? 0xFF8A65 : 0xB3400A;
}

QIcon themedIcon(const QString &name)
{
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

void makePrimary(QAbstractButton &button)
{
    button.setStyleSheet(
        "QPushButton:enabled { background: #0a66b7; color: white; font-weight: bold; border: none; "
        "border-radius: 4px; padding: 5px 16px; }"
        "QPushButton:enabled:hover, QPushButton:enabled:focus { background: #1479d1; }"
        "QPushButton:enabled:pressed { background: #08508f; }");
}

void styleTable(QTableView &table)
{
    auto *style = new PaddedCells;
    style->setParent(&table);
    table.setStyle(style);
    table.horizontalHeader()->setStyle(style);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setAlternatingRowColors(true);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 8);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setResizeContentsPrecision(100);
}

} // namespace shiftlab
