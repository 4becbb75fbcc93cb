#pragma once

#include <QWidget>

class QVBoxLayout;

namespace shiftlab {

/// What the window shows with nothing open: ways to begin.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    /// A button for each action, explained by its status tip.
    explicit WelcomePage(const QList<QAction *> &actions, QWidget *parent = nullptr);

    void setRecentFiles(const QStringList &files);

Q_SIGNALS:
    void recentFileChosen(const QString &file);

private:
    QVBoxLayout *m_column;
    QWidget *m_recent = nullptr;
};

} // namespace shiftlab
