#include "widgets/style/Theme.h"

#include "widgets/style/FlatStyle.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QIconEngine>
#include <QPainter>
#include <QSettings>
#include <QStyleHints>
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
        const QColor ink = QGuiApplication::palette().color(group, QPalette::ButtonText);
        painter.fillRect(pixmap.rect(), mode == QIcon::Selected ? Qt::white : ink);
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

void setPalette()
{
    const Theme theme = chosenTheme();
    const bool dark = theme == Theme::System
                          ? QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark
                          : theme == Theme::Dark;
    const ThemeColours &colours = themeColours(dark);
    QPalette palette(colours.window, colours.window);
    const auto set = [&](const QColor &colour, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, colour);
    };
    set(colours.page, {QPalette::Base, QPalette::ToolTipBase});
    set(dark ? colours.page.lighter(116) : colours.page.darker(102), {QPalette::AlternateBase});
    set(colours.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                       QPalette::HighlightedText, QPalette::ToolTipText});
    set(colours.quiet, {QPalette::PlaceholderText});
    set(colours.border, {QPalette::Mid});
    set(colours.accent, {QPalette::Accent});
    set(colours.source, {QPalette::Link, QPalette::LinkVisited});
    set(colours.selection, {QPalette::Highlight});
    set(colours.error, {errorRole});
    QColor faint = colours.quiet;
    faint.setAlphaF(0.55F);
    palette.setColor(QPalette::Disabled, QPalette::Text, colours.quiet);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, faint);
    QApplication::setPalette(palette);
}

} // namespace

const ThemeColours &themeColours(bool dark)
{
    static const ThemeColours onLight{0xF3F5F8, 0xFFFFFF, 0x1B2430, 0x5F6B7A, 0xD9DEE5, 0x0B6BCB,
                                      0xD6E7FA, 0x0072B2, 0xC77700, 0x007A59, 0xB3400A};
    static const ThemeColours onDark{0x22272F, 0x171B21, 0xE6EAF0, 0x9AA5B4, 0x39414D, 0x2478D4,
                                     0x23446B, 0x56B4E9, 0xE69F00, 0x2FC49B, 0xFF8A65};
    return dark ? onDark : onLight;
}

void applyTheme()
{
    static std::once_flag once;
    std::call_once(once, [] {
        QApplication::setStyle(new FlatStyle);
        QFont font = QApplication::font();
        font.setFamilies({"Ubuntu", font.family()}); // It comes with the environment's Qt.
        font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
        QApplication::setFont(font);
        QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp,
                         setPalette);
    });
    setPalette();
}

Theme chosenTheme()
{
    const std::string name = QSettings().value("theme").toString().toStdString();
    return name == nameOf(Theme::Light)  ? Theme::Light
           : name == nameOf(Theme::Dark) ? Theme::Dark
                                         : Theme::System;
}

void chooseTheme(Theme theme)
{
    QSettings().setValue("theme", QString::fromStdString(nameOf(theme)));
    setPalette();
}

bool isDarkTheme()
{
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor sourceColour()
{
    return themeColours(isDarkTheme()).source;
}

QColor targetColour()
{
    return themeColours(isDarkTheme()).target;
}

QColor auxiliaryColour()
{
    return themeColours(isDarkTheme()).auxiliary;
}

QColor errorColour()
{
    return themeColours(isDarkTheme()).error;
}

QIcon themedIcon(const QString &name)
{
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

void makePrimary(QAbstractButton &button)
{
    button.setProperty(FlatStyle::primary, true);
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
