#include "core/session/SessionFile.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/style/Theme.h"

#include <QInputDialog>
#include <QLabel>
#include <QTextBrowser>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Finding one's way: set-ups, pickers, names, findings, help and themes.
class NavigationTest : public QObject, WindowDriver
{
    Q_OBJECT

    void importAndRun(const Strings &methods, const Parameters &targetOptions = {})
    {
        m_window->data().import(
            {{m_folder / "source.csv"}, {m_folder / "target.csv", targetOptions}});
        settle();
        tick(methods);
        trigger("run");
        settle();
    }

    void saveAndReopen()
    {
        remove(m_folder / "saved.shiftlab");
        m_window->sessions().saver().saveTo(m_folder / "saved.shiftlab");
        settle();
        openWindow();
        m_window->openFiles({qs(m_folder / "saved.shiftlab")});
        settle();
    }

private Q_SLOTS:
    void initTestCase()
    {
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
    }
    void init() { openWindow(); }
    void cleanup() { m_window.reset(); }

    void eachKindKeepsItsSetUpAndRunsAreListed()
    {
        importAndRun({"coral"});
        type("coral", "ridge", "0.5");
        const Plan adaptation = document().plan();
        pick(find<QComboBox>("kind"), "Retrieval");
        pick(find<QComboBox>("adaptation-run"), "1: CORAL, source → target");
        const Plan retrieval = document().plan();
        QCOMPARE(retrieval.conditions.values().at("adaptation-run"), "1");
        pick(find<QComboBox>("kind"), "Adaptation");
        QVERIFY(document().plan() == adaptation);

        saveAndReopen();
        pick(find<QComboBox>("kind"), "Retrieval");
        QVERIFY(document().plan() == retrieval);
        QCOMPARE(find<QComboBox>("adaptation-run")->currentText(), "1: CORAL, source → target");
    }

    void viewsShareTheirTaskAndTickTheirOwnRuns()
    {
        importAndRun({"baseline", "coral", "ils", "sa", "gfk", "tca", "jda"});
        click("all-pairs");
        trigger("run");
        settle();
        document().chooseRuns({14});
        const std::string panels = figureText("embedding");
        QCOMPARE(view().figureWidget().frame().map.viewports.size(), 7U);
        VERIFY_CONTAINS(panels, "Source: source");
        QVERIFY(panels.contains("Baseline") && !panels.contains("Before adaptation"));
        toggleRuns({"1:", "2:"});
        pick(view().findChild<QComboBox *>("task"), "target → source");

        saveAndReopen();
        QVERIFY(figureText("embedding").contains("Before adaptation")
                && !figureText("embedding").contains("CORAL"));
        QCOMPARE(view().findChild<QPushButton *>("runs")->text(), "5 of 7 runs");
        VERIFY_CONTAINS(figureText("charts"), "target → source");
        VERIFY_CONTAINS(figureText("charts"), "CORAL");

        tick({"spl"});
        trigger("run");
        settle();
        VERIFY_CONTAINS(figureText("embedding"), "SPL");
        VERIFY_CONTAINS(figureText("embedding"), "Source: target");
    }

    void namesChangeAndMatchedClassesRunAgain()
    {
        importAndRun({"coral"}, {{"classes", "a=Hund"}});
        QCOMPARE_LT(*runs()[0]->accuracy(), 67);
        VERIFY_CONTAINS(find<QTextEdit>("run-notes")->toPlainText().toStdString(),
                        "which the source cannot teach: Hund");
        trigger("rename-dataset");
        inDialog<QLineEdit>()->setText("lab");
        find<QInputDialog>()->accept();

        trigger("rename-classes");
        auto *table = inDialog<QTableWidget>("classes");
        QCOMPARE(inDialog<QLabel>("outcome")->text(),
                 "That makes 4 classes, with 2 in every labelled dataset.");
        table->item(table->findItems("Hund", Qt::MatchExactly).at(0)->row(), 1)->setText("a");
        QCOMPARE(inDialog<QLabel>("outcome")->text(),
                 "That makes 3 classes, with 3 in every labelled dataset.");
        answerNextQuestion("Run again");
        qobject_cast<QDialog *>(QApplication::activeModalWidget())->accept();
        settle();

        saveAndReopen();
        QCOMPARE_GT(*runs()[0]->accuracy(), 80);
        QCOMPARE(document().dataset("target")->classNames, Strings({"a", "b", "c"}));
        VERIFY_CONTAINS(figureText("charts"), "lab → target");
    }

    void aDataFileOpensTheImportDialog()
    {
        m_window->openFiles({qs(m_folder / "source.csv")});
        QTRY_COMPARE(inDialog<QLabel>("summary")->text(), "90 samples, 12 features, 3 classes");
    }

    void aFindingLeadsToItsRows()
    {
        m_window->data().import(
            {{m_folder / "source.csv"},
             {m_folder.write("twice.csv", "x,y,label\n1,2,a\n3,5,b\n1,2,a\n4,1,b\n")}});
        settle();
        trigger("check");
        const auto *findings = inDialog<QTableView>("findings");
        QTRY_VERIFY(findings->model()->rowCount() > 0);
        const QModelIndex found =
            findings->model()
                ->match(findings->model()->index(0, 1), Qt::DisplayRole, "repeated rows")
                .at(0);
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {},
                          findings->visualRect(found.siblingAtColumn(2)).center());
        QTRY_VERIFY(!QApplication::activeModalWidget());
        const QAbstractItemModel &samples = *find<QTableView>("samples")->model();
        QCOMPARE(samples.rowCount(), 2);
        QCOMPARE(samples.index(1, 0).data().toString(), "row 2");
    }

    void helpOpensEachTabsPage()
    {
        importAndRun({"coral"});
        for (const std::string &tab : m_window->tabs().ids()) {
            m_window->tabs().showTab(tab);
            trigger("help");
            const QString anchor = m_window->tabs().manualPage().section('#', 1);
            const QString page = find<QTextBrowser>()->toHtml();
            QVERIFY2(!page.contains("cannot be read:") && page.contains("<a name=\"" + anchor),
                     tab.c_str());
        }
    }

    void aDarkWindowExportsOnWhiteWithTheSameScales()
    {
        importAndRun({"coral"});
        const FigureStyle light = FigureStyle::current();
        trigger("theme-dark");
        figureText("charts");
        QVERIFY(isDarkTheme() && chosenTheme() == Theme::Dark);
        QCOMPARE_LT(view().figureWidget().frame().image.pixelColor(0, 0).lightness(), 50);
        for (const double value : {0.0, 0.3, 1.0})
            QVERIFY(FigureStyle::current().shade(value) == light.shade(value)
                    && FigureStyle::current().ramp(value) == light.ramp(value));
        view().exportOnPaper(m_folder / "white.png", {});
        QCOMPARE(QImage(qs(m_folder / "white.png")).pixelColor(0, 0), Qt::white);
        trigger("theme-system");
    }

    void noTextIsUnderSevenPointsInOneColumn()
    {
        importAndRun({"coral", "ils"});
        for (const char *tab : {"verdict", "embedding", "geodesics", "charts", "training"}) {
            figureText(tab);
            const auto *pages = view().findChild<QComboBox *>("page");
            for (int page = 0; page < (pages ? 3 : 1); ++page) {
                if (pages)
                    pick(view().findChild<QComboBox *>("page"), pages->itemText(page));
                settle();
                const Printout printout = view().printout({.width = PageFormat::oneColumn});
                QCOMPARE_GE(
                    printout.pointsOf(printout.preview({600, 600}).second.smallestLettering), 7);
            }
        }
    }

    void theStatusBarSaysWhereNetworksCompute()
    {
        trigger("precision-float32");
        VERIFY_CONTAINS(find<QAbstractButton>("device")->text().toStdString(), "float32");
        trigger("precision-auto");
        trigger("device-cuda");
        QVERIFY(!problem().isEmpty() || !find<QAbstractButton>("device")->text().contains("CPU"));
        trigger("device-auto");
    }

    void theQueueNeedsAsLongAsItsLastRun()
    {
        importAndRun({"coral"});
        tick({"sa", "gfk", "tca"});
        type("deep-coral", "steps", "1000000");
        trigger("run");
        const RunQueue &queue = m_window->workbench().queue;
        const auto ownTime = [&] {
            return queue.runs().front().stopwatch.secondsLeft(
                queue.runs().front().progress.fraction);
        };
        QTRY_VERIFY_WITH_TIMEOUT(queue.runs().size() == 1 && ownTime(), patience);
        VERIFY_NEAR(*queue.secondsLeft() / *ownTime(), 1, 0.05);
        trigger("stop");
        settle();
    }
};

SHIFTLAB_TEST(NavigationTest)
#include "NavigationTest.moc"
