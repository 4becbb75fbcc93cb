#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/data/Example.h"
#include "core/experiment/DomainGap.h"
#include "core/experiment/Plan.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"
#include "widgets/views/embedding/EmbeddingView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QSignalSpy>
#include <QSlider>
#include <QSvgRenderer>

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

/// The real window, with some runs from the first dataset to the second.
class Window : public MainWindow
{
public:
    explicit Window(const std::vector<SharedDataset> &datasets = blobDomains(),
                    const Strings &methods = {"coral", "ils"}, const Conditions &conditions = {})
    {
        resize(1280, 720);
        document().addDatasets(datasets);
        for (const std::string &method : methods) {
            RunResult run = runMethod({method}, datasets, conditions);
            run.id = document().firstFreeRunId();
            document().addRun(std::make_shared<const RunResult>(std::move(run)));
        }
        show();
    }

    FigureView &view() const { return *qobject_cast<FigureView *>(tabs().currentWidget()); }
    FigureWidget &figure() const { return view().figureWidget(); }
    const FigureMap &map() const { return figure().frame().map; }
    const EmbeddingState &state() const { return static_cast<EmbeddingView &>(view()).state(); }
    std::string text() const { return map().texts.join('\n').toStdString(); }
    QPoint pixelOf(int panel, int point) const
    {
        return map().viewports.at(panel).pixelOf(point)->toPoint();
    }

    void settle()
    {
        QTest::qWait(1);
        QTRY_VERIFY_WITH_TIMEOUT(!isBusy(), 60000);
    }

    void open(const std::string &tab)
    {
        tabs().showTab(tab);
        settle();
    }

    void choose(const char *key, const QString &text)
    {
        auto *box = view().findChild<QComboBox *>(key);
        QVERIFY(box->isVisible() && box->findText(text) >= 0);
        box->setCurrentText(text);
        settle();
    }

    void slide(const char *key, Qt::Key press)
    {
        QTest::keyClick(view().findChild<QSlider *>(key), press);
        settle();
    }

    void press(const char *key)
    {
        QTest::mouseClick(view().findChild<QAbstractButton *>(key), Qt::LeftButton);
    }

    void moveTo(const QPoint &pixel)
    {
        QMouseEvent move(QEvent::MouseMove, pixel, figure().mapToGlobal(pixel), {}, {}, {});
        QApplication::sendEvent(&figure(), &move);
    }

    void drag(const QPolygon &trail, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mousePress(&figure(), Qt::LeftButton, modifiers, trail.front());
        for (const QPoint &pixel : trail)
            moveTo(pixel);
        QTest::mouseRelease(&figure(), Qt::LeftButton, modifiers, trail.back());
        settle();
    }

    QPoint hotspot(const std::string &kind, const std::array<int, 3> &ids) const
    {
        const auto found = std::ranges::find_if(map().hotspots, [&](const Hotspot &spot) {
            return spot.kind == kind && spot.ids == ids;
        });
        return found == map().hotspots.end() ? QPoint() : found->area.center().toPoint();
    }

    void click(const QPoint &pixel)
    {
        QTest::mouseClick(&figure(), Qt::LeftButton, {}, pixel);
        settle();
    }

    /// Where each point that can be picked is in a panel's scene.
    std::map<int, Point> points(int panel) const
    {
        std::map<int, Point> found;
        for (const Markers &markers : map().viewports.at(panel).scene->markers) {
            for (std::size_t i = 0; i < markers.ids.size(); ++i)
                found[markers.ids[i]] = markers.positions[i];
        }
        return found;
    }
};

struct Nothing
{
    friend void visitFields(Fields & /*fields*/, Nothing & /*value*/) {}
};

SharedDataset named(Dataset dataset, std::string name)
{
    dataset.name = std::move(name);
    return shared(std::move(dataset));
}

/// The share of small blocks whose brightness differs plainly.
double differingShare(const QImage &first, const QImage &second)
{
    const QImage a =
        first.scaled(first.size() / 4, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const QImage b = second.scaled(a.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += int(std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 60);
    }
    return double(count) / a.width() / a.height();
}

} // namespace

class ViewsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void hoveringAndClickingNameTheSample()
    {
        Window window({shared(drawExample(exampleSource)), shared(drawExample(exampleTarget))},
                      {"coral"});
        window.open("embedding");
        QCOMPARE(window.map().viewports.size(), 2);
        const EmbeddingPanel panel = *window.state().panels[1].panel;
        QCOMPARE(std::ssize(window.points(1)), panel.size());
        const SharedRun run = window.document().comparedRuns().front();
        VERIFY_CONTAINS(window.text(), fmt::format("CORAL\n{:.1f}", *run->accuracy()));

        const QPoint pixel = window.pixelOf(1, int(panel.size()) - 1);
        const int point = *window.map().viewports[1].pick(pixel);
        QCOMPARE_GE(point, panel.sourceSize);
        window.moveTo(pixel);
        const Card &card = window.figure().card();
        const int predicted = run->predictions.labels[point - panel.sourceSize];
        VERIFY_CONTAINS(card.lines.join('\n').toStdString(),
                        "Predicted: " + run->classNames[predicted]);
        QCOMPARE(card.rings.size(), 2);
        QTRY_VERIFY(!card.picture.isNull());

        window.click(pixel);
        QTRY_VERIFY(window.state().neighbourhood);
        window.settle();
        QCOMPARE(window.map().viewports[1].scene->lines.at(0).paths.size(), 8);
        // CORAL predicts the class of the nearest source sample.
        const auto &samples = window.view().findChild<SampleStrip *>()->samples();
        QCOMPARE(samples.at(1).caption.toStdString(), run->classNames[predicted]);
    }

    void theLassoSelectsEverywhereAndExports()
    {
        Window window;
        window.open("embedding");
        QRect half = window.map().viewports[0].area.toRect().adjusted(2, 2, -2, -2);
        half.setRight(half.center().x());
        Indices expected;
        for (const int point : window.points(0) | std::views::keys) {
            if (window.pixelOf(0, point).x() <= half.right())
                expected.push_back(point);
        }
        window.drag({half.topLeft(), half.topRight(), half.bottomRight(), half.bottomLeft()},
                    Qt::ShiftModifier);
        QVERIFY(!expected.empty());
        QCOMPARE(window.state().selected, expected);
        SampleSelection selection = window.document().selection();
        QCOMPARE(selection["source"].size() + selection["target"].size(), expected.size());
        for (const Markers &markers : window.map().viewports[2].scene->markers) {
            for (std::size_t i = 0; i < markers.ids.size(); ++i)
                QCOMPARE(qAlpha(markers.colours[i]) > 128,
                         std::ranges::contains(expected, markers.ids[i]));
        }

        const ScratchFolder folder;
        QTimer::singleShot(0, this, [&] {
            auto *dialog = window.findChild<QFileDialog *>();
            dialog->findChild<QWidget *>("fileNameEdit")
                ->setProperty("text", (folder / "picked.csv").c_str());
            static_cast<QDialog *>(dialog)->accept();
        });
        window.press("export-selection");
        const std::string csv = readFile(folder / "picked.csv");
        QCOMPARE(std::ranges::count(csv, '\n'), std::ssize(expected) + 1);
        QVERIFY(csv.contains("predicted by ILS"));
    }

    void theSliderLegendAndFilterChangeTheScene()
    {
        Window window;
        window.open("embedding");
        QVERIFY(window.points(2) != window.points(0));
        window.slide("morph", Qt::Key_Home);
        QVERIFY(window.points(2) == window.points(0));
        window.slide("morph", Qt::Key_End);

        window.click(window.hotspot("legend", {1}));
        QCOMPARE(window.points(1).size(), 120);
        QTest::mouseDClick(&window.figure(), Qt::LeftButton, {}, window.hotspot("legend", {2}));
        window.settle();
        QCOMPARE(window.points(1).size(), 60);
        QTest::mouseDClick(&window.figure(), Qt::LeftButton, {}, window.hotspot("legend", {2}));
        window.settle();
        QCOMPARE(window.points(1).size(), 180);

        window.choose("filter", "Fixed by");
        const auto fixed = double(window.points(0).size());
        window.choose("filter", "Broken by");
        const auto &panels = window.state().panels;
        VERIFY_NEAR(100 * (fixed - double(window.points(0).size())) / 90,
                    *panels[2].panel->accuracy - *panels[0].panel->accuracy, 1e-9);
    }

    void aSessionReturnsWithoutItsDatasets()
    {
        const ScratchFolder folder;
        Window window;
        window.open("geodesics");
        const QString paths = window.map().texts.join(' ');
        window.open("embedding");
        window.choose("projection", "UMAP");
        window.choose("dimensions", "3-D");
        const QPoint centre = window.map().viewports[0].area.center().toPoint();
        const Camera unturned = window.map().viewports[2].camera;
        window.drag({centre, centre + QPoint(60, 20)});
        const Camera turned = window.map().viewports[2].camera;
        VERIFY_NEAR(turned.yaw - unturned.yaw, 0.6, 1e-9);
        window.document().setSelection({{"target", {3, 4}}});
        window.sessions().saver().saveTo(folder / "views.shiftlab");
        window.settle();

        Window reopened({}, {});
        reopened.sessions().open(folder / "views.shiftlab");
        reopened.settle();
        QVERIFY(!reopened.document().dataset("source"));
        QVERIFY(reopened.points(2) == window.points(2));
        QVERIFY(reopened.map().viewports[0].camera == turned);
        QCOMPARE(reopened.state().selected, Indices({93, 94}));
        reopened.open("geodesics");
        QCOMPARE(reopened.map().texts.join(' '), paths);
    }

    void aFailureFromBeforeTheDataArrivedIsForgotten()
    {
        ViewCache cache;
        const QSignalSpy changes(&cache, &ViewCache::changed);
        const auto ask = [&] {
            cache.beginPass();
            return cache
                .get<Nothing>("key",
                              [](JobContext &) -> Nothing { throw InputError("not loaded"); })
                .problem;
        };
        ask();
        cache.forgetProblems();
        QTRY_COMPARE(changes.size(), 1);
        QVERIFY(ask().empty());
        QTRY_COMPARE(changes.size(), 2);
        VERIFY_CONTAINS(ask(), "not loaded");
    }

    void aProjectionIsDrawnAsItConvergesAndCanBeCancelled()
    {
        Window window(
            {shared(Blobs{.rowsPerClass = 1500}.make()), shared(Blobs{.name = "target"}.make())},
            {});
        window.open("embedding");
        window.view().findChild<QComboBox *>("projection")->setCurrentText("t-SNE");
        QTRY_VERIFY(window.text().contains("converging"));
        QCOMPARE(window.points(0).size(), 4590);
        window.press("cancel-view");
        window.settle();
        VERIFY_CONTAINS(window.text(), "stopped early");
        VERIFY_CONTAINS(refusalOf([&] { window.view().exportTo("unused.png", {}); }),
                        "not finished");
    }

    void geodesicsFollowTheSliderAndPlay()
    {
        Window window;
        window.open("geodesics");
        window.choose("space", "ILS");
        VERIFY_CONTAINS(window.text(), "Ridge 0.01");
        VERIFY_CONTAINS(window.text(), "Target in training");
        // A row has five fixed ellipsoids, then the slider's.
        for (const auto &[key, end] : {std::pair(Qt::Key_Home, 0), std::pair(Qt::Key_End, 4)}) {
            window.slide("t", key);
            const std::vector<Ellipsoid> &shown = window.map().viewports[0].scene->ellipsoids;
            QCOMPARE(shown.size(), 24);
            for (std::size_t row = 0; row < 4; ++row)
                QVERIFY(shown[6 * row + 5].axes.isApprox(shown[6 * row + end].axes));
        }
        const QSignalSpy moves(window.view().findChild<QSlider *>("t"), &QSlider::valueChanged);
        window.press("play");
        QTRY_COMPARE_GT(moves.size(), 3);
        window.press("play");

        window.choose("page", "Distances");
        const auto datasets = window.document().loadedDatasets();
        const DomainGap gap = domainGap(datasets[0]->features, datasets[1]->features, defaultRidge);
        VERIFY_CONTAINS(window.text(),
                        fmt::format("{:.4g}", gap.distances[SpdMetric::AffineInvariant]));
        window.choose("class", "Class b");
        VERIFY_CONTAINS(window.text(), "class b");
        window.choose("page", "Map of domains");
        QCOMPARE(window.map().viewports[0].scene->markerCount(), 2 + 6);
    }

    void aConfusionCellSelectsItsSamples()
    {
        Window window;
        window.open("charts");
        window.click(window.hotspot("cell", {2, 1, 1}));
        const RunResult &run = *window.document().comparedRuns().back();
        Indices expected;
        for (Index row = 0; row < std::ssize(run.truth); ++row) {
            if (run.classNames[run.truth[row]] == "b"
                && run.truth[row] == run.predictions.labels[row])
                expected.push_back(row);
        }
        QCOMPARE(window.document().selection()["target"], expected);
        QCOMPARE(window.view().findChild<SampleStrip *>()->samples().size(), expected.size());
        window.choose("page", "Gain by class");
        QCOMPARE(window.map().viewports.size(), 2);
        window.choose("page", "Tasks and methods");
        VERIFY_CONTAINS(window.text(), fmt::format("{:.1f}", *run.accuracy()));
    }

    void curvesGrowWhileARunTrains()
    {
        Window window({shared(drawExample(exampleSource)), shared(drawExample(exampleTarget))}, {});
        window.open("training");
        VERIFY_CONTAINS(window.text(), "Run a method");
        Plan plan = window.document().plan();
        plan.methods = {
            {"ils", {{"iterations", "5000"}, {"tolerance", "0"}, {"dimensions", "60"}}}};
        const auto workspace = window.document().workspace();
        window.workbench().queue.submit(plannedRuns(plan, *workspace), workspace, 1);
        QTRY_VERIFY_WITH_TIMEOUT(window.text().contains("(running)"), 20000);
        VERIFY_CONTAINS(window.text(), "Gradient norm");
        window.workbench().queue.cancelAll();
        window.settle();
    }

    void everyViewExportsWhatTheScreenShows()
    {
        const ScratchFolder folder;
        const std::string awkward = "=<b>$a_1$ & é";
        Window window({named(Blobs().make(), awkward), blobDomains()[1]});
        for (const std::string id : {"charts", "embedding", "geodesics", "training"}) {
            window.open(id);
            QVERIFY(window.figure().frame().usedOpenGl);
            for (const char *name : {"a.png", "a.svg", "a.pdf", "a.csv"})
                window.view().exportTo(folder / name, {});
            // VTK drew the one and Qt the other.
            const QImage exported((folder / "a.png").c_str());
            const QImage shown = window.figure().frame().image;
            QCOMPARE_LT(differingShare(exported, shown), 0.002);
            QVERIFY(QSvgRenderer(QString((folder / "a.svg").c_str())).isValid());
            VERIFY_CONTAINS(readFile(folder / "a.svg"), "=&lt;b&gt;$a_1$ &amp; é");
            QVERIFY(readFile(folder / "a.pdf").starts_with("%PDF"));
            const std::string csv = readFile(folder / "a.csv");
            QCOMPARE_GT(std::ranges::count(csv, '\n'), 5);
            QVERIFY(!csv.contains(",="));
        }
        window.view().exportTo(folder / "large.png", {3000, 700});
        QCOMPARE(QImage((folder / "large.png").c_str()).size(), QSize(3000, 700));
        VERIFY_CONTAINS(refusalOf([&] { window.view().exportTo(folder / "a.gif", {}); }), ".svg");
        VERIFY_CONTAINS(refusalOf([&] { window.view().exportTo(folder / "a.png", {99999, 9}); }),
                        "32000");
    }

    void theProgramExportsWithoutOpenGl()
    {
        const ScratchFolder folder;
        Window window;
        window.open("embedding");
        window.sessions().saver().saveTo(folder / "a.shiftlab");
        window.settle();
        const CommandResult done = runProgram(
            "/usr/bin/env", {"QT_XCB_GL_INTEGRATION=none", SHIFTLAB_GUI, folder / "a.shiftlab",
                             "--export-view", "embedding", "--out", folder / "a.csv"});
        QVERIFY2(done.status == 0, done.errors.c_str());
        QCOMPARE(std::ranges::count(readFile(folder / "a.csv"), '\n'), 1 + 3 * 180);
    }

    void degenerateDataDrawsOrSaysWhyNot()
    {
        Dataset lone{.name = "lone", .features = Matrix::Ones(1, 12)};
        Window window({blobDomains()[0], shared(lone)}, {"source-only"});
        window.open("embedding");
        QCOMPARE(window.points(0).size(), 91);
        VERIFY_CONTAINS(window.text(), "predicted class");
        window.open("geodesics");
        VERIFY_CONTAINS(window.text(), "the target has no two different samples");
        window.open("charts");
        VERIFY_CONTAINS(window.text(), "no labels");

        lone.features = Matrix::Ones(9, 1);
        Window same({named(lone, "a"), named(lone, "b")}, {});
        same.open("embedding");
        same.choose("projection", "t-SNE");
        VERIFY_CONTAINS(same.text(), "all samples coincide");

        lone.features = Vector::LinSpaced(9, 0, 1) * RowVector::Ones(4);
        Window line({named(lone, "a"), named(lone, "b")}, {});
        line.open("geodesics");
        QVERIFY(line.map().viewports.at(0).scene->ellipsoids.at(7).axes.allFinite());

        Window uneven({blobDomains()[0], shared(Blobs{.name = "wide", .width = 20}.make())},
                      {"ils"}, {.protocol = Protocol::Semi});
        uneven.open("embedding");
        VERIFY_CONTAINS(uneven.text(), "share no space before adaptation");
        QCOMPARE(uneven.points(0).size(), 180);
    }
};

SHIFTLAB_TEST(ViewsTest)
#include "ViewsTest.moc"
