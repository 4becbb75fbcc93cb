#pragma once

#include "core/base/Files.h"

#include <QObject>

class QMenu;

namespace shiftlab {

/// The sessions that were last opened or saved, in any window.
class RecentFiles : public QObject
{
    Q_OBJECT

public:
    static QStringList list();
    void add(const Path &file);

    /// Keeps the menu up to date.
    void listIn(QMenu &menu);

Q_SIGNALS:
    void changed();
    void chosen(const QString &file);
};

} // namespace shiftlab
