#include "tests/gui/WindowDriver.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/panels/browser/ClassList.h"
#include "widgets/panels/browser/ThumbnailGrid.h"

#include <QLabel>

using namespace shiftlab;
using namespace shiftlab::testing;

class WorkflowTest : public QObject, WindowDriver
{
    Q_OBJECT

    /// How many points the embedding view draws, by its own export.
    Index embeddedPoints() const
    {
        m_window->tabs().showTab("embedding");
        QTest::qWait(50);
        settle();
        m_window->tabs().exportCurrent(m_folder / "points.csv");
        return std::ranges::count(readFile(m_folder / "points.csv"), '\n') - 1;
    }

private Q_SLOTS:
    void initTestCase()
    {
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
        writeCsv(Blobs{.width = 20}.make(), m_folder / "wide.csv");
    }

    void init() { openWindow(); }
    void cleanup() { m_window.reset(); }

    void importRunCancelLookSaveAndReopen()
    {
        importFile("target.csv");
        importFile("source.csv");
        QTest::mouseClick(find<QAbstractButton>("S:source"), Qt::LeftButton);
        QCOMPARE(m_window->document().task().target(), "target");

        tick({"coral", "ils"});
        type("deep-coral", "steps", "1000000");
        trigger("run");
        QTRY_COMPARE_WITH_TIMEOUT(runs().size(), 2U, patience);
        QTRY_VERIFY(find<QWidget>("run-3") && find<QWidget>("run-3")->isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->workbench().queue.runs().front().curves.empty(),
                                 patience);
        QTest::mouseClick(find<QWidget>("run-3")->findChild<QAbstractButton *>("cancel"),
                          Qt::LeftButton);
        settle();
        QVERIFY(runs()[2]->status == RunStatus::Cancelled && !runs()[2]->log.checkpoint.empty());
        QCOMPARE_GT(runs()[1]->accuracy().value(), 90);
        QCOMPARE(embeddedPoints(), 3 * 180); // No adaptation, CORAL and ILS.

        const std::string results = m_window->tabs().results().runsCsv();
        triggerWithFile("save", m_folder / "work");
        settle();
        QVERIFY(!m_window->isWindowModified());

        openWindow();
        QCOMPARE(RecentFiles::list().value(0), qs(m_folder / "work.shiftlab"));
        triggerWithFile("open", m_folder / "work.shiftlab");
        settle();
        QCOMPARE(m_window->tabs().results().runsCsv(), results);
        QCOMPARE(find<QTableView>("runs")->model()->rowCount(), 3);
        QCOMPARE(find<ParameterForm>("deep-coral")->values(), Parameters({{"steps", "1000000"}}));
        QCOMPARE(embeddedPoints(), 3 * 180);
        QVERIFY(!m_window->isWindowModified());
    }

    void oneClickRunsTheExample()
    {
        QTest::mouseClick(find<QAbstractButton>("welcome-example"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(runs().size() >= 3, patience);
        settle();
        QCOMPARE(m_window->tabs().currentId(), "verdict");
        QVERIFY(find<QAbstractButton>("next-step")->isVisible());

        m_window->tabs().showTab("data");
        QTRY_VERIFY(find<ThumbnailGrid>()->picturesShown() > 10);
        find<ClassList>()->setCurrentRow(1);
        QCOMPARE(find<QTableView>("samples")->model()->rowCount(), 60);
        m_window->document().setSelection({{"printed", {0, 1, 10}}});
        QCOMPARE(find<QTableView>("samples")->model()->rowCount(), 2);
    }

    void aFileIsImportedAfterARun()
    {
        QTest::mouseClick(find<QAbstractButton>("welcome-example"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!runs().empty(), patience);
        settle();
        writeCsv(Blobs().make(), m_folder / "later.csv");
        importFile("later.csv");
        QCOMPARE(problem(), "");
    }

    void badInputLeavesTheSessionAsItWas()
    {
        m_window->data().import({{m_folder / "source.csv"}, {m_folder / "wide.csv"}});
        settle();
        tick({"coral"});
        triggerWithFile("save", m_folder / "kept");
        settle();
        const auto refused = [&](const char *cause) {
            settle();
            return problem().contains(cause) && runs().empty()
                   && m_window->document().session().datasets.size() == 2;
        };
        m_window->data().import({{m_folder / "target.csv"}, {m_folder / "gone.mat"}});
        QVERIFY(refused("gone.mat: cannot read"));
        m_window->sessions().open(
            m_folder.write("cut.shiftlab", readFile(m_folder / "kept.shiftlab", 60)));
        QVERIFY(refused("cut short"));
        trigger("run");
        QVERIFY(refused("12 features and wide has 20"));
        QVERIFY(!m_window->isWindowModified());

        type("coral", "ridge", "-1");
        QVERIFY(find<QLabel>("ridge-problem")->text().contains("must be a number from"));
        trigger("run");
        QVERIFY(refused("coral.ridge must be"));
    }

    void aFailedRunDoesNotStopTheOthers()
    {
        m_window->data().import({{m_folder / "source.csv"}, {m_folder / "wide.csv"}});
        settle();
        tick({"coral", "ils"});
        Plan plan = m_window->document().plan();
        plan.conditions.adaptation()->protocol = Protocol::Semi;
        m_window->document().setPlan(plan);
        trigger("run");
        settle();
        QVERIFY(runs()[0]->status == RunStatus::Failed && runs()[1]->status == RunStatus::Done);
    }

    void cancelledRunsCanBeContinued()
    {
        m_window->data().import({{m_folder / "source.csv"}, {m_folder / "target.csv"}});
        settle();
        tick({});
        type("deep-coral", "steps", "12000");
        trigger("run");
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->workbench().queue.runs().front().curves.empty(),
                                 patience);
        trigger("stop");
        settle();
        QVERIFY(runs()[0]->status == RunStatus::Cancelled);
        m_window->document().chooseRuns({1});
        trigger("continue");
        settle();
        QVERIFY(runs().size() == 1 && runs()[0]->status == RunStatus::Done);
        QCOMPARE(runs()[0]->log.curves.front().values.size(), 12000U);
    }

    void aStudyRunsFromItsFileAndExportsItsReport()
    {
        const Path study = m_folder.write(
            "study.toml",
            "datasets = ['source.csv', 'target.csv']\n[methods.sa]\ndimensions = [2, 4]\n");
        triggerWithFile("open-study", study);
        QTRY_COMPARE_WITH_TIMEOUT(runs().size(), 6U, patience);
        QTRY_COMPARE(find<QTableView>("summary")->model()->rowCount(),
                     5); // With the control and both picks.
        triggerWithFile("export-report", m_folder / "report");
        settle();
        VERIFY_CONTAINS(readFile(m_folder / "report.html"), "SA: oracle");
        m_window->tabs().showTab("results");
        triggerWithFile("export-view", m_folder / "tab.html");
        settle();
        VERIFY_CONTAINS(readFile(m_folder / "tab.html"), "SA: oracle");

        type("sa", "dimensions", "[2, 4, 6]");
        trigger("run");
        settle();
        QCOMPARE(runs().size(), 8U); // Only the new value is run.
    }

    void closingWithUnsavedWorkAsksFirst()
    {
        m_window->data().import({{m_folder / "source.csv"}});
        settle();
        triggerWithFile("save", m_folder / "closing");
        m_window->data().import({{m_folder / "target.csv"}});
        settle();

        answerNextQuestion(QMessageBox::Cancel);
        m_window->close();
        QTest::qWait(50);
        QVERIFY(m_window->isVisible());
        answerNextQuestion(QMessageBox::Save);
        m_window->close();
        QTRY_VERIFY(!m_window->isVisible());
        QCOMPARE(loadSession(m_folder / "closing.shiftlab").datasets.size(), 2U);
    }
};

SHIFTLAB_TEST(WorkflowTest)
#include "WorkflowTest.moc"
