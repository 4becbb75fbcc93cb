#pragma once

#include "widgets/document/Document.h"
#include "widgets/jobs/RunQueue.h"

#include <QKeySequence>

class QAction;
class QMenu;
class QWidget;

namespace shiftlab {

/// What the window's groups of actions share: the state, and ways to speak to the user.
class Workbench : public QObject
{
    Q_OBJECT

public:
    explicit Workbench(QWidget &window);

    QWidget &window;
    Document document;
    RunQueue queue;

    /// Runs `action`. If it throws, the user sees why and the result is false.
    bool attempt(const std::function<void()> &action);

    /// Asks before something that cannot be taken back; `verb` is on the button.
    bool confirm(const QString &question, const QString &verb);

    /// An empty path if the user cancels. The first filter gives the default extension.
    Path askSavePath(const QString &title, const QString &suggestedName,
                     const QStringList &filters);

    /// The folder where file dialogs start.
    static QString lastFolder();
    static void rememberFolderOf(const QString &file);

Q_SIGNALS:
    /// For the message bar; an empty text clears it.
    void problem(const QString &message);

    /// For the status bar.
    void news(const QString &message);

    /// Asks for the tab with this id.
    void tabWanted(const std::string &id);
};

struct ActionSpec
{
    const char *name = "";
    QString text;
    QKeySequence shortcut;
    QString icon;
    QString tip;
};

QAction *addMenuAction(QMenu &menu, const ActionSpec &spec, const QObject *receiver,
                       const std::function<void()> &trigger);

} // namespace shiftlab
