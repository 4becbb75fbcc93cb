#pragma once

#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/panels/MessageBar.h"
#include "widgets/style/PlainText.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QTableView>
#include <QTimer>

namespace shiftlab::testing {

/// Drives the real window as a user would.
class WindowDriver
{
public:
    static constexpr int patience = 60000;

    template <typename Widget>
    Widget *find(const QString &name = {}) const
    {
        return m_window->findChild<Widget *>(name);
    }

    template <typename Widget>
    static Widget *inDialog(const QString &name = {})
    {
        const QWidget *dialog = QApplication::activeModalWidget();
        return dialog ? dialog->findChild<Widget *>(name) : nullptr;
    }

    Document &document() const { return m_window->document(); }
    const std::vector<SharedRun> &runs() const { return m_window->document().session().runs; }
    void trigger(const char *action) const { find<QAction>(action)->trigger(); }
    void settle() const { QTRY_VERIFY_WITH_TIMEOUT(!m_window->isBusy(), patience); }

    void openWindow()
    {
        m_window = std::make_unique<MainWindow>();
        for (const QTableView *table : m_window->findChildren<QTableView *>())
            new QAbstractItemModelTester(table->model(), m_window.get());
        m_window->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_window.get()));
    }

    /// Types a path into the file dialog that opens next.
    void chooseFileNext(const Path &file) const
    {
        auto *poll = new QTimer(m_window.get());
        poll->callOnTimeout([poll, file] {
            if (auto *field = inDialog<QLineEdit>("fileNameEdit")) {
                poll->deleteLater();
                poll->stop();
                field->setText(qs(file));
                qobject_cast<QDialog *>(QApplication::activeModalWidget())->accept();
            }
        });
        poll->start(0);
    }

    void triggerWithFile(const char *action, const Path &file) const
    {
        chooseFileNext(file);
        trigger(action);
    }

    static void answerNextQuestion(QMessageBox::StandardButton button)
    {
        QTimer::singleShot(0, [button] {
            qobject_cast<QMessageBox *>(QApplication::activeModalWidget())->button(button)->click();
        });
    }

    /// Clicks the button with this text in the next message box, whenever that comes.
    void answerNextQuestion(const QString &text) const
    {
        auto *poll = new QTimer(m_window.get());
        poll->callOnTimeout([poll, text] {
            if (const auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget())) {
                poll->deleteLater();
                poll->stop();
                buttonIn(*box, text)->click();
            }
        });
        poll->start(5);
    }

    static QAbstractButton *buttonIn(const QWidget &widget, const QString &text)
    {
        const auto buttons = widget.findChildren<QAbstractButton *>();
        const auto found = std::ranges::find_if(buttons, [&](const QAbstractButton *button) {
            return button->text().remove('&') == text;
        });
        return found == buttons.end() ? nullptr : *found;
    }

    QString problem() const { return find<MessageBar>("problems")->message(); }

    void importFile(const char *name)
    {
        triggerWithFile("import", m_folder / name);
        QTRY_VERIFY(inDialog<QAbstractButton>("import")
                    && inDialog<QAbstractButton>("import")->isEnabled());
        inDialog<QAbstractButton>("import")->click();
        QTRY_VERIFY(m_window->document().dataset(Path(name).stem()));
    }

    void type(const char *method, const char *key, const char *text) const
    {
        auto *field = find<ParameterForm>(method)->findChild<QLineEdit *>(key);
        field->selectAll();
        QTest::keyClicks(field, text);
    }

    void tick(const Strings &methods) const
    {
        Plan plan = m_window->document().plan();
        plan.methods.clear();
        for (const std::string &id : methods)
            plan.methods.push_back({id});
        m_window->document().setPlan(plan);
    }

protected:
    const ScratchFolder m_folder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace shiftlab::testing
