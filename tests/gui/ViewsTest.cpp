#include "app/gui/SessionActions.h"
#include "core/analysis/DomainGap.h"
#include "core/data/Example.h"
#include "tests/gui/ViewWindow.h"
#include "tests/support/CommandLine.h"

#include <QSignalSpy>
#include <QSvgRenderer>

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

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
    void geodesicsFollowTheSliderAndPlay()
    {
        ViewWindow window;
        window.open("geodesics");
        window.choose("space", "ILS");
        VERIFY_CONTAINS(window.text(), "Ridge 0.01");
        VERIFY_CONTAINS(window.text(), "Target in training");
        // Of a row's five ellipsoids, the inner one that is nearest to t follows it.
        for (const auto &[key, moving, end] :
             {std::tuple(Qt::Key_Home, 1, 0), std::tuple(Qt::Key_End, 3, 4)}) {
            window.slide("t", key);
            const std::vector<Ellipsoid> &shown = window.map().viewports[0].scene->ellipsoids;
            QCOMPARE(shown.size(), 20);
            for (std::size_t row = 0; row < 4; ++row)
                QVERIFY(shown[5 * row + moving].axes.isApprox(shown[5 * row + end].axes));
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
        const Viewport &map = window.map().viewports[0];
        QList<QPointF> pixels;
        for (const Markers &markers : map.scene->markers) {
            for (const Point &position : markers.positions) {
                const QPointF pixel = map.projector()(position);
                QVERIFY(std::ranges::none_of(pixels, [&](const QPointF &other) {
                    return QLineF(pixel, other).length() < 7;
                }));
                pixels << pixel;
            }
        }
        QCOMPARE(pixels.size(), 2 + 6);
    }

    void aConfusionCellSelectsItsSamples()
    {
        ViewWindow window;
        window.open("charts");
        window.click(window.hotspot("cell", {1, 1, 1}));
        const RunResult &run = *window.document().session().runs.back();
        Indices expected;
        for (Index row = 0; row < std::ssize(run.classified()->heldOut.truth); ++row) {
            if (run.classified()->classNames[run.classified()->heldOut.truth[row]] == "b"
                && run.classified()->heldOut.truth[row]
                       == run.classified()->predictions.labels[row])
                expected.push_back(row);
        }
        QCOMPARE(window.document().selection()["target"], expected);
        QCOMPARE(window.view().findChild<SampleStrip *>()->samples().size(), expected.size());
        window.choose("page", "Gain by class");
        QCOMPARE(window.map().viewports.size(), 2);
        window.choose("page", "Tasks and methods");
        VERIFY_CONTAINS(window.text(), fmt::format("{:.1f}", *run.accuracy()));
    }

    void geodesicsThatCoincideAllShow()
    {
        // Covariances that are multiples of each other have one path in every metric.
        Dataset doubled = Blobs{.name = "target"}.make();
        doubled.features *= 2;
        ViewWindow window({blobDomains()[0], shared(doubled)}, {}, {Preprocessing::None});
        window.open("geodesics");
        const Viewport &cone = window.map().viewports.back();
        const QImage shown = window.figure().frame().image.copy(cone.area.toRect());
        for (int geodesic = 0; geodesic < 4; ++geodesic) {
            const QColor wanted = FigureStyle::current().series(geodesic);
            int count = 0;
            for (int i = 0; i < shown.width() * shown.height(); ++i) {
                const QColor seen = shown.pixelColor(i % shown.width(), i / shown.width());
                count += int(std::abs(seen.red() - wanted.red())
                                 + std::abs(seen.green() - wanted.green())
                                 + std::abs(seen.blue() - wanted.blue())
                             < 110);
            }
            QCOMPARE_GT(count, 150);
        }
    }

    void pointsFillTheirPanels()
    {
        ViewWindow window;
        window.open("embedding");
        for (const Viewport &panel : window.map().viewports) {
            QPolygonF pixels;
            for (const Point &point : window.points(panel.id) | std::views::values)
                pixels << panel.projector()(point);
            QCOMPARE_GT(pixels.boundingRect().width(), 0.9 * panel.area.width());
            QCOMPARE_GT(pixels.boundingRect().height(), 0.9 * panel.area.height());
        }
        for (int label = 0; label < 40; ++label)
            QCOMPARE_GT(FigureStyle::current().category(label).hslSaturationF(), 0.5);
    }

    void eachMethodHasItsOwnLossAxes()
    {
        ViewWindow window(blobDomains(), {"ils", "deep-coral"});
        window.open("training");
        for (const char *part : {"Cost\nILS", "Cost\nDeep CORAL", "moving averages"})
            VERIFY_CONTAINS(window.text(), part);
    }

    void curvesGrowWhileARunTrains()
    {
        ViewWindow window({shared(drawExample(exampleSource)), shared(drawExample(exampleTarget))},
                          {});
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
        ViewWindow window({named(Blobs().make(), awkward), blobDomains()[1]});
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
        ViewWindow window;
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
        ViewWindow window({blobDomains()[0], shared(lone)}, {"source-only"});
        window.open("embedding");
        QCOMPARE(window.points(0).size(), 91);
        VERIFY_CONTAINS(window.text(), "predicted class");
        window.open("geodesics");
        VERIFY_CONTAINS(window.text(), "the target has no two different samples");
        window.open("charts");
        VERIFY_CONTAINS(window.text(), "no labels");

        lone.features = Matrix::Ones(9, 1);
        ViewWindow same({named(lone, "a"), named(lone, "b")}, {});
        same.open("embedding");
        same.choose("projection", "t-SNE");
        VERIFY_CONTAINS(same.text(), "all samples coincide");

        lone.features = Vector::LinSpaced(9, 0, 1) * RowVector::Ones(4);
        ViewWindow line({named(lone, "a"), named(lone, "b")}, {});
        line.open("geodesics");
        QVERIFY(line.map().viewports.at(0).scene->ellipsoids.at(7).axes.allFinite());

        ViewWindow uneven({blobDomains()[0], shared(Blobs{.name = "wide", .width = 20}.make())},
                          {"ils"}, {.settings = AdaptationSettings{Protocol::Semi}});
        uneven.open("embedding");
        VERIFY_CONTAINS(uneven.text(), "share no space before adaptation");
        QCOMPARE(uneven.points(0).size(), 180);
    }
};

SHIFTLAB_TEST(ViewsTest)
#include "ViewsTest.moc"
