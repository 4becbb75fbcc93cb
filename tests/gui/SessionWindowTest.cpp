#include "core/session/Pack.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/panels/NotesPanel.h"

#include <QInputDialog>
#include <QLabel>
#include <QProcess>

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

class SessionWindowTest : public QObject, WindowDriver
{
    Q_OBJECT

    void runOnNewFiles(const std::string &folder, const Strings &methods)
    {
        std::vector<DatasetOrigin> origins;
        for (const SharedDataset &dataset : blobDomains()) {
            create_directories(m_folder / folder / dataset->name);
            origins.push_back({m_folder / folder / dataset->name / (dataset->name + ".csv")});
            writeCsv(*dataset, origins.back().path);
        }
        m_window->data().import(origins);
        settle();
        run(methods);
    }

    void run(const Strings &methods)
    {
        tick(methods);
        trigger("run");
        settle();
    }

    void saveAs(const char *name)
    {
        triggerWithFile("save-as", m_folder / name);
        settle();
    }

    void reopen(const char *name)
    {
        openWindow();
        m_window->sessions().open(m_folder / name);
        settle();
    }

    std::string runList() const
    {
        return joined(runs()
                      | std::views::transform([](const SharedRun &run) { return describe(*run); }));
    }
    MessageBar *offer(const QString &topic) const { return find<MessageBar>("offer-" + topic); }

    void accept(const QString &topic, const QString &button)
    {
        QTRY_VERIFY(offer(topic));
        buttonIn(*offer(topic), button)->click();
        QTest::qWait(20);
        settle();
    }

    void awaitAutosave() const { QTRY_VERIFY(!m_window->sessions().saver().autosaver().isBusy()); }

    /// A window that is destroyed without being closed leaves what a kill leaves.
    void restart()
    {
        awaitAutosave();
        m_window.reset();
        QTest::qWait(20);
        openWindow();
        m_window->sessions().startAutosave();
    }

    Index autosaveCount() const
    {
        std::error_code ignored;
        return std::ranges::distance(
            std::filesystem::directory_iterator(m_folder / "state/shiftlab/recovery", ignored));
    }

private Q_SLOTS:
    void init()
    {
        remove_all(m_folder / "state");
        qputenv("XDG_STATE_HOME", (m_folder / "state").c_str());
        openWindow();
    }

    void cleanup() { m_window.reset(); }

    void editsOfRunsAreUndoneAndRedone()
    {
        runOnNewFiles("edits", {"coral", "sa"});
        document().chooseRuns({1});
        trigger("rename");
        inDialog<QLineEdit>()->setText("<b>mine</b>");
        find<QInputDialog>()->accept();

        document().chooseRuns({2});
        trigger("duplicate");
        auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
        dialog->accept();
        QVERIFY(inDialog<QLabel>("problem")->text().contains("Run 2 has just these settings"));
        inDialog<QLineEdit>("dimensions")->setText("3");
        dialog->accept();
        settle();

        document().chooseRuns({1, 3});
        trigger("delete");
        const Strings history{"SA", "<b>mine</b>, SA, SA (dimensions=3)", "<b>mine</b>, SA",
                              "CORAL, SA"};
        for (const std::string &state : history) {
            QCOMPARE(runList(), state);
            trigger("undo");
        }
        for (const std::string &state : history | std::views::reverse) {
            QCOMPARE(runList(), state);
            trigger("redo");
        }
    }

    void aDeletedRunKeepsItsNumberAndADuplicateCanBeStopped()
    {
        runOnNewFiles("numbers", {"coral", "sa"});
        saveAs("numbers.shiftlab");
        reopen("numbers.shiftlab");
        document().chooseRuns({2});
        trigger("delete");
        run({"gfk"});
        trigger("undo");
        QCOMPARE(runList(), "CORAL, SA, GFK");

        trigger("duplicate");
        inDialog<QLineEdit>("seed")->setText("5");
        qobject_cast<QDialog *>(QApplication::activeModalWidget())->accept();
        trigger("undo");
        settle();
        QCOMPARE(runs().size(), 3U);
        trigger("redo");
        settle();
        QCOMPARE(runs().back()->spec.seed, 5U);
    }

    void aColleagueGetsNotesAndDataAndReplays()
    {
        runOnNewFiles("mine", {"coral", "ils"});
        QTest::keyClicks(find<NotesPanel>(), "ILS wins");
        saveAs("mine.shiftlab");
        triggerWithFile("save-with-data", m_folder / "sent");
        settle();
        QCOMPARE(document().file(), m_folder / "mine.shiftlab");
        remove_all(m_folder / "mine");

        reopen("sent.shiftlab");
        QVERIFY(!offer("relink") && !m_window->isWindowModified());
        QCOMPARE(find<NotesPanel>()->toPlainText(), "ILS wins");
        run({"sa"});
        trigger("save");
        trigger("replay");
        QTRY_VERIFY(inDialog<QLabel>());
        QCOMPARE(inDialog<QLabel>()->text(), "3 of 3 runs gave the same predictions again");
        settle();
        QVERIFY(holdsData(loadSession(m_folder / "sent.shiftlab")));
    }

    void locatingOneMovedDatasetFindsTheOther()
    {
        runOnNewFiles("here", {"coral"});
        saveAs("moved.shiftlab");
        std::filesystem::rename(m_folder / "here", m_folder / "there");
        reopen("moved.shiftlab");
        QTRY_VERIFY(offer("relink"));
        QVERIFY(offer("relink")->message().contains("source, target were not found"));
        QCOMPARE(runs().size(), 1U);

        chooseFileNext(m_folder / "there/target/target.csv"); // The wrong one.
        accept("relink", "Locate…");
        QVERIFY(!document().dataset("source") && document().dataset("target"));
        reopen("moved.shiftlab");
        chooseFileNext(m_folder / "there/source/source.csv");
        accept("relink", "Locate…");
        QCOMPARE(document().loadedDatasets().size(), 2U);
        QVERIFY(!offer("relink") && m_window->isWindowModified());
    }

    void twoWindowsDoNotOverwriteEachOther()
    {
        runOnNewFiles("two", {"coral"});
        saveAs("two.shiftlab");
        auto other = std::move(m_window);
        reopen("two.shiftlab");
        run({"sa"});
        trigger("save");
        settle();

        m_window.swap(other);
        QTRY_VERIFY(offer("changed") && m_window->isWindowModified());
        run({"gfk"});
        answerNextQuestion("Save as…");
        triggerWithFile("save", m_folder / "both");
        QTRY_COMPARE(document().file(), m_folder / "both.shiftlab");
        QCOMPARE(loadSession(m_folder / "two.shiftlab").runs.back()->spec.method.id, "sa");

        m_window->sessions().saver().saveTo(m_folder / "two.shiftlab");
        settle();
        m_window.swap(other);
        accept("changed", "Open the other version");
        QCOMPARE(runList(), "CORAL, GFK");
    }

    void aWaitingSaveDoesNotWriteTheNextSession()
    {
        runOnNewFiles("waiting", {"coral"});
        saveAs("waiting.shiftlab");
        trigger("save");
        trigger("new"); // This and the next wait for the first save.
        trigger("save");
        QTRY_VERIFY_WITH_TIMEOUT(problem().contains("closed before its last save"), patience);
        QVERIFY(document().isEmpty() && document().file().empty());
        QCOMPARE(loadSession(m_folder / "waiting.shiftlab").runs.size(), 1U);
    }

    void anEditDuringTheLastSaveIsAskedAbout()
    {
        runOnNewFiles("late", {"coral"});
        saveAs("late.shiftlab");
        Plan endless = document().plan();
        endless.methods = {{"deep-coral", {{"steps", "1000000"}}}};
        document().setPlan(endless);
        trigger("run");
        answerNextQuestion(QMessageBox::Save);
        trigger("new");
        document().setNotes("during the save");
        answerNextQuestion("Save");
        QTRY_VERIFY_WITH_TIMEOUT(document().isEmpty(), patience);
        QCOMPARE(loadSession(m_folder / "late.shiftlab").notes, "during the save");
    }

    void anExportOutlastsItsSessionAndDelaysClosing()
    {
        const auto released = std::make_shared<std::atomic_flag>();
        m_window->workbench().writeInBackground(m_folder / "slow.txt", [released](const Path &) {
            released->wait(false);
            return "whole";
        });
        trigger("new");
        m_window->close();
        QTest::qWait(50);
        const bool waited = m_window->isVisible();
        released->test_and_set();
        released->notify_all();
        QVERIFY(waited);
        QTRY_VERIFY(!m_window->isVisible());
        QCOMPARE(readFile(m_folder / "slow.txt"), "whole");
    }

    void unsavedWorkIsRecoveredAndThenForgotten()
    {
        m_window->sessions().startAutosave();
        runOnNewFiles("kept", {"coral", "sa"});
        saveAs("kept.shiftlab");
        run({"gfk"});
        document().chooseRuns({1});
        trigger("delete");
        for (int kill = 0; kill < 2; ++kill) {
            restart();
            accept("recovery", "Recover");
            QCOMPARE(runList(), "SA, GFK");
            QVERIFY(document().file() == m_folder / "kept.shiftlab"
                    && m_window->isWindowModified());
        }
        trigger("save");
        settle();
        QTRY_COMPARE(autosaveCount(), 0);

        run({"tca"});
        QTRY_COMPARE(autosaveCount(), 1);
        answerNextQuestion(QMessageBox::Discard);
        m_window->close();
        QTRY_COMPARE(autosaveCount(), 0);
    }

    void theNextStartOffersTheRunsOfAKilledProgram()
    {
        QProcess program;
        program.start(SHIFTLAB_GUI, {"--example"});
        const auto keptRuns = [this] {
            std::size_t count = 0;
            try {
                for (const Path &file :
                     std::filesystem::recursive_directory_iterator(m_folder / "state"))
                    count +=
                        file.extension() == sessionExtension ? loadSession(file).runs.size() : 0;
            } catch (const std::runtime_error &) {
                count = 0; // A step was replaced meanwhile.
            }
            return count;
        };
        QTRY_COMPARE_WITH_TIMEOUT(keptRuns(), 3U, patience);
        QVERIFY(!Recovery::find()); // It is alive.
        program.kill();
        program.waitForFinished();

        m_window->sessions().startAutosave();
        accept("recovery", "Recover");
        QVERIFY(runs().size() == 3 && document().loadedDatasets().size() == 2);
    }
};

SHIFTLAB_TEST(SessionWindowTest)
#include "SessionWindowTest.moc"
