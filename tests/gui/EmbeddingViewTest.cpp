#include "app/gui/SessionActions.h"
#include "core/data/Example.h"
#include "tests/gui/ViewWindow.h"

#include <QFileDialog>
#include <QSignalSpy>

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

struct Nothing
{
    int unused = 0;
};

} // namespace

class EmbeddingViewTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void hoveringAndClickingNameTheSample()
    {
        ViewWindow window({shared(drawExample(exampleSource)), shared(drawExample(exampleTarget))},
                          {"coral"});
        window.open("embedding");
        QCOMPARE(window.map().viewports.size(), 2);
        const EmbeddingPanel panel = *window.state().panels[1].panel;
        QCOMPARE(std::ssize(window.points(1)), panel.size());
        const SharedRun run = window.document().session().runs.front();
        VERIFY_CONTAINS(window.text(), "Before adaptation\n \n");
        VERIFY_CONTAINS(window.text(),
                        fmt::format("CORAL\n{:.1f}\u00A0% (n = 600)", *run->accuracy()));

        const QPoint pixel = window.pixelOf(1, int(panel.size()) - 1);
        const int point = *window.map().viewports[1].pick(pixel);
        QCOMPARE_GE(point, panel.sourceSize);
        window.moveTo(pixel);
        const Card &card = window.figure().card();
        const int predicted = run->classified()->predictions.labels[point - panel.sourceSize];
        VERIFY_CONTAINS(card.lines.join('\n').toStdString(),
                        "Predicted: " + run->classified()->classNames[predicted]);
        QCOMPARE(card.rings.size(), 2);
        QTRY_VERIFY(!card.picture.isNull());

        window.click(pixel);
        QTRY_VERIFY(window.state().neighbourhood);
        window.settle();
        QCOMPARE(window.map().viewports[1].scene->lines.at(0).paths.size(), 8);
        // CORAL predicts the class of the nearest source sample.
        const auto &samples = window.view().findChild<SampleStrip *>()->samples();
        QCOMPARE(samples.at(1).caption.toStdString(), run->classified()->classNames[predicted]);
    }

    void theLassoSelectsEverywhereAndExports()
    {
        ViewWindow window;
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
        ViewWindow window;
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
        ViewWindow window;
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

        ViewWindow reopened({}, {});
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
        ViewWindow window(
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
};

SHIFTLAB_TEST(EmbeddingViewTest)
#include "EmbeddingViewTest.moc"
