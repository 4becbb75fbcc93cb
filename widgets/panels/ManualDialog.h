#pragma once

#include "core/base/Files.h"

#include <QDialog>

class QTextBrowser;

namespace shiftlab {

/// Shows the manual, which is installed beside the program, and follows its links.
class ManualDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ManualDialog(QWidget *parent);

    /// Takes a link from the manual's folder, such as "views.md#embedding".
    void showPage(const QString &link);

private:
    void follow(const QUrl &url);

    QTextBrowser *m_browser;
    QList<QUrl> m_trail;
};

} // namespace shiftlab
