#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "core/base/Download.h"
#include "core/experiment/Split.h"
#include "tests/support/DataFiles.h"
#include "tests/support/LoopbackServer.h"
#include "widgets/style/PlainText.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>
#include <QTimer>

using namespace shiftlab;
using namespace shiftlab::testing;

class ImportTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;
    std::unique_ptr<MainWindow> m_window;

    template <typename Widget>
    static Widget *inDialog(const char *name)
    {
        return QApplication::activeModalWidget()->findChild<Widget *>(name);
    }

    static QString label(const char *name) { return inDialog<QLabel>(name)->text(); }
    void trigger(const char *name) { m_window->findChild<QAction *>(name)->trigger(); }
    std::vector<SharedDataset> datasets() { return m_window->document().loadedDatasets(); }

    /// Triggers an action that asks for a file, and types its path.
    void triggerWithFile(const char *name, const Path &file)
    {
        QTimer::singleShot(0, this, [file] {
            inDialog<QLineEdit>("fileNameEdit")->setText(qs(file));
            qobject_cast<QDialog *>(QApplication::activeModalWidget())->accept();
        });
        trigger(name);
    }

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("SHIFTLAB_CACHE", (m_scratch / "cache").string());
        qputenv("XDG_CONFIG_HOME", (m_scratch / "config").string());
    }

    void init()
    {
        m_window = std::make_unique<MainWindow>();
        m_window->show();
    }

    void cleanup() { m_window.reset(); }

    void theDialogPreviewsAndCorrects()
    {
        const Path file = m_scratch.write("survey.csv", "domain;a;b;c\ns;1;5;3\ns;;5;7\nt;2;4;3\n");
        m_window->data().importFiles({qs(file)});
        QTRY_VERIFY(label("problem").contains("column 2 (a) is empty"));
        QVERIFY(!inDialog<QPushButton>("import")->isEnabled());
        inDialog<QComboBox>("missing")->setCurrentText("zero");
        QTRY_COMPARE(label("summary"), "2 samples, 3 features, no labels");
        QCOMPARE(inDialog<QComboBox>("separator")->currentText(), "auto (semicolon)");
        QTest::keyClicks(inDialog<QComboBox>("labels"), "c");
        QTRY_COMPARE(label("summary"), "2 samples, 2 features, 2 classes");
        QCOMPARE(inDialog<QTableView>("classes")->model()->rowCount(), 2);
        QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Return);
        QTRY_COMPARE(datasets().size(), 2);
        QCOMPARE(m_window->document().task().target, "survey:t");
        QCOMPARE(classesOf(*datasets()[0]), "3 7");

        trigger("check");
        QTRY_VERIFY(label("summary").endsWith("findings to look at"));
        const QAbstractItemModel *findings = inDialog<QTableView>("findings")->model();
        QCOMPARE(findings->index(0, 1).data().toString(), "constant columns");
    }

    void imagesAreImportedReadAgainAndExported()
    {
        m_scratch.write("photos/red/1.ppm", plainImage(250, 0, 0));
        m_scratch.write("photos/blue/1.ppm", plainImage(0, 0, 250));
        m_window->data().importFiles({qs(m_scratch / "photos")});
        for (const char *backbone : {"hog", "colour-histogram"}) {
            QTRY_COMPARE(label("summary"), "2 images, 2 classes");
            inDialog<QComboBox>("backbone")->setEditText(backbone);
            QTRY_VERIFY(inDialog<QPushButton>("import")->isEnabled());
            inDialog<QPushButton>("import")->click();
            QTRY_VERIFY(datasets().size() == 1 && datasets()[0]->representation == backbone);
            trigger("reread");
        }
        QApplication::activeModalWidget()->close();
        triggerWithFile("export-features", m_scratch / "photos.mat");
        QTRY_VERIFY(exists(m_scratch / "photos.mat"));
        QCOMPARE(largestGap(loadFile(m_scratch / "photos.mat").features, datasets()[0]->features),
                 0);
    }

    void theCatalogueOpensABenchmark()
    {
        LoopbackServer server;
        const std::string table = "domain,w,label\ns,1,a\ns,9,b\nt,2,a\nt,8,b\n";
        const std::string catalogue =
            fmt::format(R"([{{"id": "toy", "name": "Toy", "preprocess": "l2", "url": "{}",
                             "parts": [{{"path": "toy.csv", "sha256": "{}"}}]}}])",
                        server.serve("/", {}), sha256Of(table));
        qputenv("SHIFTLAB_CATALOGUE", m_scratch.write("catalogue.json", catalogue).string());
        server.serve("/toy.csv", {"something else"});
        trigger("benchmarks");
        inDialog<QPushButton>("fetch")->click();
        QTRY_VERIFY(label("problem").contains("wrong checksum"));
        server.serve("/toy.csv", {table});
        inDialog<QPushButton>("fetch")->click();
        QTRY_COMPARE(datasets().size(), 2);
        QVERIFY(m_window->document().plan().conditions.preprocessing == Preprocessing::L2);
    }

    void publishedSplitsEnterThePlan()
    {
        SKIP_WITHOUT_DATA();
        const Path folder = dataPath("office-caltech10-surf");
        m_window->data().import({{folder / "dslr_SURF_L10.mat"}, {folder / "webcam_SURF_L10.mat"}});
        QTRY_COMPARE(datasets().size(), 2);
        triggerWithFile("splits",
                        folder / "splits/SameCategory_dslr-webcam_20RandomTrials_10Categories.mat");
        const Plan &plan = m_window->document().plan();
        QTRY_COMPARE(plan.trials, 20);
        QCOMPARE(describe(plan.conditions), "published splits, semi");
        trigger("splits");
        QVERIFY(!plan.conditions.details.contains(splitsDetail));
    }
};

SHIFTLAB_TEST(ImportTest)
#include "ImportTest.moc"
