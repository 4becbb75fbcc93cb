#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "core/base/Download.h"
#include "core/kinds/adaptation/Split.h"
#include "tests/support/DataFiles.h"
#include "tests/support/LoopbackServer.h"
#include "widgets/models/SampleModel.h"
#include "widgets/panels/import/ColumnEditor.h"
#include "widgets/style/PlainText.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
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
        QTRY_COMPARE(label("summary"), "2 samples, 3 features, no labels");
        inDialog<QComboBox>("missing")->setCurrentText("refuse");
        QTRY_VERIFY(label("problem").contains("column 2 (a) is missing"));
        QVERIFY(!inDialog<QPushButton>("import")->isEnabled());
        inDialog<QComboBox>("missing")->setCurrentText("zero");
        QTRY_COMPARE(label("summary"), "2 samples, 3 features, no labels");
        QCOMPARE(inDialog<QComboBox>("separator")->currentText(), "auto (semicolon)");
        QTest::keyClicks(inDialog<QComboBox>("labels"), "c");
        QTRY_COMPARE(label("summary"), "2 samples, 2 features, 2 classes");
        QCOMPARE(inDialog<QTableView>("classes")->model()->rowCount(), 2);
        QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Return);
        QTRY_COMPARE(datasets().size(), 2);
        QCOMPARE(m_window->document().task().target(), "survey:t");
        QCOMPARE(classesOf(*datasets()[0]), "3 7");

        trigger("check");
        QTRY_VERIFY(label("summary").endsWith("findings to look at"));
        const QAbstractItemModel *findings = inDialog<QTableView>("findings")->model();
        QCOMPARE(findings->index(0, 1).data().toString(), "constant columns");
    }

    void theDialogShowsAndChangesRolesAndTypes()
    {
        const Path file = m_scratch.write("visits.csv", "ward,seen,cost,label\n3,2024-01-05,1.5,a\n"
                                                        "7,2024-02-06,,b\n3,2024-03-07,2.5,a\n");
        m_window->data().importFiles({qs(file)});
        QTRY_COMPARE(label("summary"), "3 samples, 3 features, 2 classes");
        const auto box = [](int row, int field) {
            return qobject_cast<QComboBox *>(
                inDialog<QTableWidget>("columns")->cellWidget(row, field));
        };
        QCOMPARE(box(1, ColumnEditor::TypeField)->currentText(), "Date");
        QCOMPARE(box(3, ColumnEditor::RoleField)->currentText(), "Labels");
        box(0, ColumnEditor::TypeField)->setCurrentText("Category");
        QTRY_COMPARE(inDialog<QTableWidget>("columns")->item(0, ColumnEditor::RemarkField)->text(),
                     "3, 7");
        box(1, ColumnEditor::RoleField)->setCurrentText("Names");
        QTRY_COMPARE(label("summary"), "3 samples, 2 features, 2 classes");
        inDialog<QPushButton>("import")->click();
        QTRY_COMPARE(datasets().size(), 1);
        QCOMPARE(datasets()[0]->origin.options,
                 (Parameters{{"category", "ward"}, {"names", "seen"}}));

        SampleModel samples;
        samples.show(datasets()[0], {0, 1, 2});
        constexpr int ward = SampleModel::FirstFeatureColumn;
        QCOMPARE(samples.headerData(ward, Qt::Horizontal, Qt::DisplayRole).toString(), "ward");
        QCOMPARE(samples.index(1, ward).data().toString(), "7");
        QCOMPARE(samples.index(1, ward + 1).data().toString(), "");
    }

    void aTargetImportedFirstIsReadAgainBesideItsSource()
    {
        m_window->data().import(
            {{m_scratch.write("new.csv", "w,colour\n1.5,red\n2.5,red\n3.5,blue\n")}});
        QTRY_VERIFY(datasets().size() == 1 && datasets()[0]->hasLabels());
        m_window->data().import(
            {{m_scratch.write("old.csv", "w,colour,label\n1.5,red,a\n2.5,blue,b\n")}});
        const auto target = [&] { return m_window->document().dataset("new"); };
        QTRY_VERIFY(target() && !target()->hasLabels());
        QCOMPARE(target()->width(), 2);
    }

    void readingDifferentlyDropsTheOldRules()
    {
        const Path file =
            m_scratch.write("dated.csv", "date,w,label\n2024-01-05,1.5,a\n2024-01-06,2.5,b\n");
        m_window->data().import({{file, {{"rules", "0.2"}}}});
        QTRY_VERIFY(datasets().size() == 1 && datasets()[0]->width() == 1);
        trigger("reread");
        QTRY_COMPARE(label("summary"), "2 samples, 2 features, 2 classes");
        inDialog<QPushButton>("import")->click();
        QTRY_VERIFY(datasets().size() == 1 && datasets()[0]->origin.options.empty());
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
        QVERIFY(plan.conditions.adaptation()->splits.empty());
    }
};

SHIFTLAB_TEST(ImportTest)
#include "ImportTest.moc"
