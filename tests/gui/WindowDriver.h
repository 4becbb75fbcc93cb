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
#include "widgets/views/common/FigureView.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>
#include <QTableWidget>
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

    void click(const QString &button) const
    {
        QVERIFY2(find<QAbstractButton>(button)->isVisible(), qPrintable(button));
        QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
        settle();
    }

    /// Picks an entry as the pointer would.
    static void pick(QComboBox *list, const QString &text)
    {
        QVERIFY2(list && list->isVisible() && list->findText(text) >= 0, qPrintable(text));
        list->setCurrentText(text);
        Q_EMIT list->activated(list->currentIndex());
    }

    /// Clicks the box beside a method's name.
    void toggleMethod(const QString &name) const
    {
        const auto *table = find<QTableWidget>("methods");
        const QRect cell = table->visualItemRect(table->findItems(name, Qt::MatchExactly).at(0));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          {cell.left() + 10, cell.center().y()});
    }

    FigureView &view() const
    {
        return *qobject_cast<FigureView *>(m_window->tabs().currentWidget());
    }

    /// All the lettering in a tab's figure, a line for each piece.
    std::string figureText(const std::string &tab) const
    {
        m_window->tabs().showTab(tab);
        settle();
        return view().figureWidget().frame().map.texts.join('\n').toStdString();
    }

    /// Clicks runs in the list of the view in front, by the start of their entries.
    void toggleRuns(const QStringList &starts) const
    {
        QMenu *menu = view().findChild<QPushButton *>("runs")->menu();
        menu->popup(m_window->geometry().center());
        const auto *list = menu->findChild<QListWidget *>();
        for (const QString &start : starts)
            QTest::mouseClick(
                list->viewport(), Qt::LeftButton, {},
                list->visualItemRect(list->findItems(start, Qt::MatchStartsWith).at(0)).center());
        menu->close();
        settle();
    }

    /// From the Verdict tab.
    void exportRecommendedPredictions(const Path &file) const
    {
        click(find<QAbstractButton>("export-recommended")->isVisible() ? "export-recommended"
                                                                       : "next-step");
        inDialog<QAbstractButton>("predictions")->click();
        chooseFileNext(file);
        inDialog<QAbstractButton>("export")->click();
        QTRY_VERIFY_WITH_TIMEOUT(exists(file), patience);
    }

    QString visibleTabs() const
    {
        QStringList titles;
        for (int tab = 0; tab < m_window->tabs().count(); ++tab) {
            if (m_window->tabs().isTabVisible(tab))
                titles << m_window->tabs().tabText(tab);
        }
        return titles.join(' ');
    }

protected:
    const ScratchFolder m_folder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace shiftlab::testing
