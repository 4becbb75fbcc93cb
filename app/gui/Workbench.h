#pragma once

#include "widgets/document/RunHistory.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/jobs/JobQueue.h"
#include "widgets/panels/OfferBar.h"

#include <QKeySequence>

class QAction;
class QDialog;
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
    RunHistory history{document, queue};
    JobQueue dataJobs; ///< Reading datasets.
    JobQueue exports;  ///< These outlast their session.

    /// The run that is chosen, if just one is.
    SharedRun singleChosenRun() const;

    /// Calls `update` now, and whenever the runs or the choice among them change.
    void followRuns(const QObject *receiver, const std::function<void()> &update) const;

    /// Runs `action`. If it throws, the user sees why and the result is false.
    bool attempt(const std::function<void()> &action);

    /// Asks before something that cannot be taken back; `verb` is on the button.
    bool confirm(const QString &question, const QString &verb);

    /// Asks where, and writes what `contentFor` makes of that path. It runs in the background, so
    /// it must own what it uses.
    void exportFile(const QString &name, const QStringList &filters,
                    const std::function<std::string(const Path &)> &contentFor);

    /// The same for a file that is chosen already.
    void writeInBackground(const Path &file,
                           const std::function<std::string(const Path &)> &contentFor);

    /// Queues `write`, which makes `file`, unless that is one of the session's inputs.
    void queueExport(const Path &file, const std::function<void(JobContext &)> &write);

Q_SIGNALS:
    /// For the message bar; an empty text clears it.
    void problem(const QString &message);

    void offer(const shiftlab::Offer &offer);

    /// For the status bar.
    void news(const QString &message);
};

struct ActionSpec
{
    const char *name = "";
    QString text;
    QKeySequence shortcut;
    QString icon;
    QString tip;
};

/// Opens a dialog that deletes itself when it is closed.
void present(QDialog *dialog);

QAction *addMenuAction(QMenu &menu, const ActionSpec &spec, const QObject *receiver,
                       const std::function<void()> &trigger);

} // namespace shiftlab
