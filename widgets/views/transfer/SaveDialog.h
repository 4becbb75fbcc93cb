#pragma once

#include "core/data/Origin.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"

#include <QFileDialog>

namespace shiftlab {

/// Asks where to save a file with the extension of the suggested name. Empty if the user cancels.
inline Path askWhereToSave(QWidget *parent, const QString &title, const QString &suggestedName)
{
    const QString extension = QFileInfo(suggestedName).suffix();
    QFileDialog dialog(parent, title, {}, "*." + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(suggestedName);
    return dialog.exec() == QDialog::Accepted ? pathOf(dialog.selectedFiles().constFirst())
                                              : Path();
}

/// Throws an InputError if one of the session's datasets is made from this file.
inline void requireNoInputOf(const Document &document, const Path &file)
{
    for (const DatasetRecord &record : document.session().datasets)
        requireSeparateOutput(file, inputsOf(record.origin));
}

} // namespace shiftlab
