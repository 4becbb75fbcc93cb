#include "app/gui/Workbench.h"

#include "core/data/Origin.h"
#include "core/session/Links.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace shiftlab {

Workbench::Workbench(QWidget &window) : window(window)
{
    connect(&queue, &RunQueue::finished, &document, &Document::addRun);
    connect(&document, &Document::replaced, &queue, &RunQueue::clear);
    connect(&document, &Document::replaced, &dataJobs, &JobQueue::clear);
    connect(&dataJobs.job(), &Job::failed, this, &Workbench::problem);
    connect(&exports.job(), &Job::failed, this, &Workbench::problem);
}

SharedRun Workbench::singleChosenRun() const
{
    const std::vector<int> ids = document.chosenRuns();
    return ids.size() == 1 ? document.session().findRun(ids.front()) : nullptr;
}

void Workbench::followRuns(const QObject *receiver, const std::function<void()> &update) const
{
    connect(&document, &Document::runsChanged, receiver, update);
    connect(&document, &Document::chosenRunsChanged, receiver, update);
    update();
}

bool Workbench::attempt(const std::function<void()> &action)
{
    try {
        Q_EMIT problem({});
        action();
        return true;
    } catch (const std::exception &error) {
        Q_EMIT problem(qs(messageOf(error)));
        return false;
    }
}

bool Workbench::confirm(const QString &question, const QString &verb)
{
    QMessageBox box(QMessageBox::Question, "Shiftlab", question, QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    const QPushButton *proceed = box.addButton(verb, QMessageBox::DestructiveRole);
    box.exec();
    return box.clickedButton() == proceed;
}

void Workbench::exportFile(const QString &name, const QStringList &filters,
                           const std::function<std::string(const Path &)> &contentFor)
{
    const Path file = askSavePath(window, tr("Export the %1").arg(name), name, filters);
    if (!file.empty())
        writeInBackground(file, contentFor);
}

void Workbench::writeInBackground(const Path &file,
                                  const std::function<std::string(const Path &)> &contentFor)
{
    queueExport(file, [=](JobContext &) { writeFileAtomically(file, {contentFor(file)}); });
}

void Workbench::queueExport(const Path &file, const std::function<void(JobContext &)> &write)
{
    Q_EMIT problem({});
    const auto work = [file, write, inputs = inputsOf(document.session())](JobContext &context) {
        requireSeparateOutput(file, inputs);
        context.report(0, "writing " + file.filename().string());
        write(context);
        return tr("Wrote %1").arg(qs(file));
    };
    exports.enqueue([this, work](Job &job) {
        job.start(work, [this](const QString &text) { Q_EMIT news(text); });
    });
}

void present(QDialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QAction *addMenuAction(QMenu &menu, const ActionSpec &spec, const QObject *receiver,
                       const std::function<void()> &trigger)
{
    QAction *action = menu.addAction(spec.text, spec.shortcut, receiver, trigger);
    action->setObjectName(spec.name);
    action->setStatusTip(spec.tip);
    if (!spec.shortcut.isEmpty())
        action->setToolTip(action->toolTip() + " ("
                           + spec.shortcut.toString(QKeySequence::NativeText) + ')');
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    return action;
}

} // namespace shiftlab
