#pragma once

#include "core/base/Files.h"

#include <QStringList>

class QWidget;

// Each gives nothing if the user cancels. Data and the user's own work each have a folder where
// their dialogs start, so that exports do not land among the datasets.
namespace shiftlab {

enum class FileKind { Data, Work };

Path askOpenPath(QWidget &parent, FileKind kind, const QString &title, const QString &filter = {});
QStringList askDataFiles(QWidget &parent, const QString &title, const QString &filter);
Path askDataFolder(QWidget &parent, const QString &title);

/// The chosen filter gives the default extension.
Path askSavePath(QWidget &parent, const QString &title, const QString &suggestedName,
                 const QStringList &filters);

void rememberFolderOf(const Path &file, FileKind kind);

} // namespace shiftlab
