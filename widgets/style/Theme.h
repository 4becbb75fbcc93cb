#pragma once

#include <QColor>
#include <QIcon>

class QAbstractButton;
class QTableView;

namespace shiftlab {

bool isDarkTheme();

// Blue and orange stay apart under every common colour blindness.
QColor sourceColour();
QColor targetColour();
QColor auxiliaryColour();
QColor errorColour();

/// resources/icons/NAME.svg in the palette's text colour, whenever it is drawn.
QIcon themedIcon(const QString &name);

/// Makes a button stand out as the thing to do next.
void makePrimary(QAbstractButton &button);

/// The look that all tables share: whole-row selection, compact rows, no grid.
void styleTable(QTableView &table);

} // namespace shiftlab
