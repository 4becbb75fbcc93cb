#include "app/gui/RecentFiles.h"

#include "widgets/style/PlainText.h"

#include <QMenu>
#include <QSettings>

namespace shiftlab {
namespace {

const char *const settingsKey = "recent";
constexpr int mostFiles = 8;

} // namespace

QStringList RecentFiles::list()
{
    return QSettings().value(settingsKey).toStringList();
}

void RecentFiles::add(const Path &file)
{
    QStringList files = list();
    files.prepend(qs(file));
    files.removeDuplicates();
    QSettings().setValue(settingsKey, files.mid(0, mostFiles));
    Q_EMIT changed();
}

void RecentFiles::listIn(QMenu &menu)
{
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        menu.clear();
        for (const QString &file : list())
            menu.addAction(plainMenuText(file), this, [this, file] { Q_EMIT chosen(file); });
        if (menu.isEmpty())
            menu.addAction(tr("None yet"))->setEnabled(false);
    });
}

} // namespace shiftlab
