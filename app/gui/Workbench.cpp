#include "app/gui/Workbench.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace shiftlab {
namespace {

/// "PNG image (*.png)" gives "png".
QString extensionIn(const QString &filter)
{
    return filter.section("*.", -1).remove(')');
}

} // namespace

Workbench::Workbench(QWidget &window) : window(window)
{
    connect(&queue, &RunQueue::finished, &document, &Document::addRun);
    connect(&document, &Document::replaced, &queue, &RunQueue::clear);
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

Path Workbench::askSavePath(const QString &title, const QString &suggestedName,
                            const QStringList &filters)
{
    QFileDialog dialog(&window, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(extensionIn(filters.front()));
    dialog.selectFile(suggestedName);
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString &filter) { dialog.setDefaultSuffix(extensionIn(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    rememberFolderOf(dialog.selectedFiles().constFirst());
    return pathOf(dialog.selectedFiles().constFirst());
}

QString Workbench::lastFolder()
{
    return QSettings().value("folder").toString();
}

void Workbench::rememberFolderOf(const QString &file)
{
    QSettings().setValue("folder", QFileInfo(file).absolutePath());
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
