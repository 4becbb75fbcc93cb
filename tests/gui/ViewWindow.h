#pragma once

#include "app/gui/MainWindow.h"
#include "app/gui/ViewTabs.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"
#include "widgets/views/embedding/EmbeddingView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QSlider>

namespace shiftlab::testing {

/// The real window, with some runs from the first dataset to the second.
class ViewWindow : public MainWindow
{
public:
    explicit ViewWindow(const std::vector<SharedDataset> &datasets = blobDomains(),
                        const Strings &methods = {"coral", "ils"},
                        const Conditions &conditions = {})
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

} // namespace shiftlab::testing
