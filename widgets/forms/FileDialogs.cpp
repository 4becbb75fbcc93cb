#include "widgets/forms/FileDialogs.h"

#include "widgets/style/PlainText.h"

#include <QFileDialog>
#include <QSettings>

namespace shiftlab {
namespace {

const char *settingsKey(FileKind kind)
{
    return kind == FileKind::Data ? "folder" : "work-folder";
}

QString lastFolder(FileKind kind)
{
    return QSettings().value(settingsKey(kind), QDir::currentPath()).toString();
}

Path remembered(const QString &chosen, FileKind kind)
{
    if (!chosen.isEmpty())
        rememberFolderOf(pathOf(chosen), kind);
    return pathOf(chosen);
}

/// "PNG image (*.png)" gives "png".
QString extensionIn(const QString &filter)
{
    return filter.section("*.", -1).remove(')');
}

} // namespace

Path askOpenPath(QWidget &parent, FileKind kind, const QString &title, const QString &filter)
{
    return remembered(QFileDialog::getOpenFileName(&parent, title, lastFolder(kind), filter), kind);
}

QStringList askDataFiles(QWidget &parent, const QString &title, const QString &filter)
{
    QStringList files =
        QFileDialog::getOpenFileNames(&parent, title, lastFolder(FileKind::Data), filter);
    remembered(files.value(0), FileKind::Data);
    return files;
}

Path askDataFolder(QWidget &parent, const QString &title)
{
    return remembered(QFileDialog::getExistingDirectory(&parent, title, lastFolder(FileKind::Data)),
                      FileKind::Data);
}

Path askSavePath(QWidget &parent, const QString &title, const QString &suggestedName,
                 const QStringList &filters)
{
    QFileDialog dialog(&parent, title, lastFolder(FileKind::Work));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(extensionIn(filters.front()));
    dialog.selectFile(suggestedName);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString &filter) { dialog.setDefaultSuffix(extensionIn(filter)); });
    return dialog.exec() == QDialog::Accepted
               ? remembered(dialog.selectedFiles().constFirst(), FileKind::Work)
               : Path();
}

void rememberFolderOf(const Path &file, FileKind kind)
{
    QSettings().setValue(settingsKey(kind), qs(file.parent_path()));
}

} // namespace shiftlab
