#pragma once

#include "core/base/Files.h"

#include <QString>

class QLabel;

// Qt takes text that looks like HTML for HTML. Names from users' files go through these.
namespace shiftlab {

QString qs(std::string_view utf8);
QString qs(const std::string &utf8);
QString qs(const Path &path);
Path pathOf(const QString &text);
QString capitalised(const QString &text);

/// A wrapping label that shows its text as it is.
QLabel *plainLabel(const QString &text = {}, QWidget *parent = nullptr);

/// The same in the palette's quieter colour.
QLabel *hintLabel(const QString &text = {}, QWidget *parent = nullptr);
QLabel *headingLabel(const QString &text, QWidget *parent = nullptr);

QString plainToolTip(const QString &text);

/// For buttons, menus and tabs, where & marks a shortcut.
QString plainMenuText(QString text);

} // namespace shiftlab
