#pragma once

#include "core/base/Choice.h"

#include <QColor>
#include <QIcon>
#include <QPalette>

class QAbstractButton;
class QTableView;

namespace shiftlab {

enum class Theme { System, Light, Dark };

constexpr auto choiceNames(Theme /*unused*/)
{
    return names("system", "light", "dark");
}

struct ThemeColours
{
    QColor window; ///< Around the work: the toolbar, the set-up, dialogs.
    QColor page;   ///< Under the work: tabs, tables, figures.
    QColor text;
    QColor quiet;
    QColor border;
    QColor accent;
    QColor selection;
    // Blue and orange stay apart under every common colour blindness.
    QColor source;
    QColor target;
    QColor auxiliary;
    QColor error;
};

const ThemeColours &themeColours(bool dark);

/// Gives the application its style, its font and the theme that the user last chose.
void applyTheme();
Theme chosenTheme();
void chooseTheme(Theme theme);
bool isDarkTheme();

QColor sourceColour();
QColor targetColour();
QColor auxiliaryColour();
QColor errorColour();

/// The role that holds errorColour(), so that a label follows a change of theme.
inline constexpr QPalette::ColorRole errorRole = QPalette::BrightText;

/// resources/icons/NAME.svg in the palette's text colour, whenever it is drawn.
QIcon themedIcon(const QString &name);

/// Makes a button stand out as the thing to do next.
void makePrimary(QAbstractButton &button);

/// The look that all tables share: whole-row selection, compact rows, no grid.
void styleTable(QTableView &table);

} // namespace shiftlab
