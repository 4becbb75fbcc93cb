#include "core/analysis/Comparison.h"
#include "core/base/Csv.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/views/review/ReviewView.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QScrollBar>
#include <QTextEdit>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Three kinds of user, each from an empty window to what they came for.
class JourneyTest : public QObject, WindowDriver
{
    Q_OBJECT

    /// The cell of the summary in a method's row, under the header that starts with `heading`.
    QString summaryCell(const QString &method, const QString &heading) const
    {
        const QAbstractItemModel &model = *find<QTableView>("summary")->model();
        const QModelIndexList rows =
            model.match(model.index(0, 0), Qt::DisplayRole, method, 1, Qt::MatchExactly);
        for (int column = 0; !rows.isEmpty() && column < model.columnCount(); ++column) {
            if (model.headerData(column, Qt::Horizontal).toString().startsWith(heading))
                return rows.front().siblingAtColumn(column).data().toString();
        }
        return "missing";
    }

    void exportFigure(const QString &size, const char *name) const
    {
        trigger("export-view");
        pick(inDialog<QComboBox>("columns"), size);
        QTRY_VERIFY_WITH_TIMEOUT(!inDialog<QLabel>("preview")->pixmap().isNull(), patience);
        QCOMPARE(inDialog<QLabel>("facts")->text().section('\n', 0, 0),
                 "The smallest text is 7.3 pt.");
        chooseFileNext(m_folder / name);
        inDialog<QDialogButtonBox>()->button(QDialogButtonBox::Save)->click();
        QTRY_VERIFY(exists(m_folder / name));
    }

    /// Predictions as another program might write them: right for two rows in five.
    void addOutsideRun() const
    {
        const Dataset &webcam = *document().dataset("webcam_SURF_L10");
        std::string text = "row,predicted\n";
        for (Index row = 0; row < webcam.size(); ++row)
            text += csvLine({std::to_string(row),
                             webcam.classNames[(webcam.labels[row] + (row % 5 < 2 ? 0 : 1)) % 10]});
        trigger("add-run");
        inDialog<QLineEdit>("name")->setText("Mine");
        inDialog<QLineEdit>("predictions")->setText(qs(m_folder.write("mine.csv", text)));
        pick(inDialog<QComboBox>("task"), "amazon_SURF_L10 → webcam_SURF_L10");
        inDialog<QAbstractButton>("add")->click();
        QTRY_VERIFY(runs().back()->name == "Mine");
        settle();
    }

private Q_SLOTS:
    void init()
    {
        openWindow();
        m_window->resize(1280, 720);
        QVERIFY(find<QWidget>("welcome-import")->isVisible());
    }
    void cleanup() { m_window.reset(); }

    void anEngineerClassifiesAnUnlabelledTable()
    {
        const Dataset truth = Blobs{.rowsPerClass = 60, .shift = 3, .seed = 2}.make();
        std::string table = "id";
        writeCsv(Blobs{.rowsPerClass = 60}.make(), m_folder / "old.csv");
        const std::string header = readFile(m_folder / "old.csv");
        table += ',' + header.substr(0, header.find(",label")) + '\n';
        for (Index row = 0; row < truth.size(); ++row)
            table += fmt::format("part-{},{}\n", row,
                                 joined(std::span(truth.features.row(row).data(), truth.width())
                                            | std::views::transform(formatReal),
                                        ","));
        m_folder.write("new.csv", table);

        importFile("old.csv");
        importFile("new.csv");
        QCOMPARE(visibleTabs(),
                 "Data Verdict Review Results Embedding Geodesics Charts Training Notes");
        trigger("run");
        settle();
        QCOMPARE(m_window->tabs().currentId(), "verdict");
        QCOMPARE(view().findChild<QComboBox *>("task")->currentText(), "old → new");
        for (const char *part :
             {"Use Auto", "Expect about", "180 unlabelled samples", "The shift is"})
            VERIFY_CONTAINS(figureText("verdict"), part);

        m_window->tabs().showTab("review");
        settle();
        click("suggest");
        const Indices asked = find<ReviewView>()->model().rows();
        QCOMPARE(asked.size(), 30U);
        for (const Index row : asked)
            QTest::keyClick(find<QTableView>("review-table"),
                            Qt::Key(Qt::Key_1 + truth.labels[row]));
        VERIFY_CONTAINS(find<QLabel>("review-status")->text().toStdString(),
                        "30 labels to learn from");
        click("refit");
        VERIFY_CONTAINS(figureText("verdict"), "after learning from 30 labels");
        QVERIFY(!figureText("embedding").contains("(n ="));

        m_window->tabs().showTab("verdict");
        settle();
        exportRecommendedPredictions(m_folder / "predictions.csv");
        const std::string predictions = readFile(m_folder / "predictions.csv");
        Index right = 0;
        for (Index row = 0; row < truth.size(); ++row)
            right +=
                predictions.contains(fmt::format("\n{0},{1},part-{0},", row, truth.classOf(row)))
                    ? 1
                    : 0;
        QCOMPARE_GT(right, 170);
    }

    void aStudentComparesMethodsForAPaper()
    {
        SKIP_WITHOUT_DATA();
        QStringList files;
        for (const char *domain : {"amazon", "Caltech10", "dslr", "webcam"})
            files << qs(dataPath(fmt::format("office-caltech10-surf/{}_SURF_L10.mat", domain)));
        m_window->openFiles(files);
        QTRY_VERIFY(inDialog<QAbstractButton>("import")
                    && inDialog<QAbstractButton>("import")->isEnabled());
        inDialog<QAbstractButton>("import")->click();
        QTRY_COMPARE(document().loadedDatasets().size(), 4U);
        pick(find<QComboBox>("preprocess"), "histogram");
        click("all-pairs");
        for (const char *method : {"Auto", "ILS", "Deep LogCORAL", "Source only",
                                   "Deep source only", "CORAL", "SA", "GFK", "TCA"})
            toggleMethod(method);
        trigger("run");
        QTRY_COMPARE_WITH_TIMEOUT(runs().size(), 108U, 4 * patience);
        addOutsideRun();

        const auto *summary = find<QTableView>("summary");
        QVERIFY(summary->isVisible());
        QCOMPARE(m_window->size(), QSize(1280, 720));
        QCOMPARE(summary->model()->rowCount(), 10);
        QCOMPARE(
            summary->horizontalScrollBar()->maximum() + summary->verticalScrollBar()->maximum(), 0);
        QCOMPARE(summaryCell("Mine", "A→W\n295"), "40.0");
        QCOMPARE(summaryCell("Mine", "Mean"), "");
        QCOMPARE(summaryCell("Deep LogCORAL", "Over"), "Deep source only");
        QVERIFY(summaryCell("GFK", "Gain").startsWith("▲ +"));
        QCOMPARE_GT(summaryCell("ILS", "Mean").toDouble(),
                    summaryCell("Source only", "Mean").toDouble() + 10);
        triggerWithFile("export-view", m_folder / "table");
        settle();
        for (const char *part : {"\\toprule", "A$\\rightarrow$W", "\\textbf{", "\nMine & --"})
            VERIFY_CONTAINS(readFile(m_folder / "table.tex"), part);

        figureText("charts");
        pick(view().findChild<QComboBox *>("task"), "amazon_SURF_L10 → webcam_SURF_L10");
        settle();
        VERIFY_CONTAINS(figureText("charts"), "Mine\n40.0\u00A0% (n = 295)");
        figureText("embedding");
        QCOMPARE(view().figureWidget().frame().map.viewports.size(), 10U);
        QStringList unwanted;
        for (const SharedRun &run : runsOfTask(runs(), document().shownTask(Adaptation::info()))) {
            if (!std::ranges::contains(names("source-only", "ils"), run->spec.method.id))
                unwanted << QString("%1:").arg(run->id);
        }
        toggleRuns(unwanted);
        pick(view().findChild<QComboBox *>("projection"), "t-SNE");
        settle();
        QCOMPARE(view().findChild<QPushButton *>("runs")->text(), "2 of 10 runs");
        exportFigure("One column", "tsne.png");
        const QImage picture(qs(m_folder / "tsne.png"));
        QCOMPARE(picture.width(), 974); // 8.25 cm at 300 dpi.

        VERIFY_CONTAINS(figureText("geodesics"), "amazon_SURF_L10 → webcam_SURF_L10");
        exportFigure("Two columns", "geodesics.pdf");
        VERIFY_CONTAINS(readFile(m_folder / "geodesics.pdf"), "/MediaBox [0 0 496.");
    }

    void aResearcherSearchesWithTransferredFeatures()
    {
        m_window->data().import({{"example:printed"}, {"example:sketched"}});
        settle();
        pick(find<QComboBox>("kind"), "Transfer");
        QCOMPARE(visibleTabs(),
                 "Data Hierarchy Results Transfer Embedding Geodesics Charts Training Notes");
        type("mucale", "epochs", "1");
        trigger("run");
        QTRY_COMPARE_WITH_TIMEOUT(runs().size(), 1U, 3 * patience);
        VERIFY_CONTAINS(figureText("transfer"), "MuCaLe");
        chooseFileNext(m_folder / "m.safetensors");
        click("use-model");

        pick(find<QComboBox>("kind"), "Retrieval");
        QCOMPARE(visibleTabs(), "Data Results Retrieval Embedding Notes");
        for (const char *role : {"D:sketched (m)", "Q:sketched (m)", "N:printed (m)"})
            click(role);
        trigger("run");
        settle();
        QCOMPARE_GT(summaryCell("SLEM", "sketched (m)").toDouble(), 10);
        for (const char *part :
             {"Query", "Cosine\naverage precision", "SLEM\naverage precision", "from sketched (m)"})
            VERIFY_CONTAINS(figureText("retrieval"), part);
        QRectF pictured;
        for (const Hotspot &tile : view().figureWidget().frame().map.hotspots)
            pictured |= tile.area;
        QCOMPARE_GT(pictured.height(), 0.8 * view().figureWidget().height());

        pick(find<QComboBox>("kind"), "Transfer");
        QCOMPARE(find<ParameterForm>("mucale")->values(), Parameters({{"epochs", "1"}}));
    }
};

SHIFTLAB_TEST(JourneyTest)
#include "JourneyTest.moc"
