#include "widgets/style/Theme.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QIconEngine>
#include <QPainter>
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

QColor errorColour()
{
    return isDarkTheme() ? 0xFF8A65 : 0xB3400A;
}

QIcon themedIcon(const QString &name)
{
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

void styleTable(QTableView &table)
{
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
