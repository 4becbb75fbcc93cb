// Turns and hovers over 100,000 points in the real window, and prints the times as JSON.
#include "app/gui/MainWindow.h"
#include "app/gui/ViewTabs.h"
#include "tests/support/Blobs.h"
#include "widgets/views/common/FigureView.h"

#include <QApplication>
#include <QComboBox>
#include <QTest>

using namespace shiftlab;

namespace {

void moveTo(QWidget &widget, const QPointF &pixel)
{
    QMouseEvent move(QEvent::MouseMove, pixel, widget.mapToGlobal(pixel), {}, {}, {});
    QApplication::sendEvent(&widget, &move);
}

void settle(const MainWindow &window)
{
    do {
        QTest::qWait(50);
    } while (window.isBusy());
}

/// With the pointer always a step ahead of the screen.
double framesPerSecond(FigureWidget &figure)
{
    constexpr int frameCount = 120;
    const QPoint start = figure.frame().map.viewports.front().area.center().toPoint();
    QEventLoop loop;
    int frames = 0;
    QObject::connect(&figure, &FigureWidget::frameShown, &loop, [&] {
        figure.repaint();
        moveTo(figure, start + QPoint(10 + ++frames, 0));
        if (frames == frameCount)
            loop.quit();
    });
    QTest::mousePress(&figure, Qt::LeftButton, {}, start);
    const Stopwatch stopwatch;
    moveTo(figure, start + QPoint(10, 0));
    loop.exec();
    const double seconds = stopwatch.seconds();
    QTest::mouseRelease(&figure, Qt::LeftButton, {}, start);
    return frameCount / seconds;
}

/// From the pointer's move until its card is painted.
double slowestHover(FigureWidget &figure)
{
    double slowest = 0;
    for (int point = 0; point < 100000; point += 999) {
        const QPointF pixel = *figure.frame().map.viewports.front().pixelOf(point);
        const Stopwatch stopwatch;
        moveTo(figure, pixel);
        figure.repaint();
        slowest = std::max(slowest, stopwatch.seconds());
        if (figure.card().lines.isEmpty())
            throw Error("point {} shows no card", point);
    }
    return slowest;
}

} // namespace

int main(int argc, char **argv)
{
    prepareApplication();
    const QApplication application(argc, argv);
    const std::vector datasets{
        testing::shared(testing::Blobs{"source", 10, 5000}.make()),
        testing::shared(testing::Blobs{"target", 10, 5000, 12, 1, 2}.make())};
    MainWindow window;
    window.resize(1280, 720);
    window.document().addDatasets(datasets);
    for (const QString &method : QApplication::arguments().mid(1)) {
        RunResult run = testing::runMethod({method.toStdString()}, datasets);
        run.id = window.document().firstFreeRunId();
        window.document().addRun(std::make_shared<const RunResult>(std::move(run)));
    }
    window.show();
    window.tabs().showTab("embedding");
    auto &view = *qobject_cast<FigureView *>(window.tabs().currentWidget());
    view.findChild<QComboBox *>("dimensions")->setCurrentText("3-D");
    settle(window);

    FigureWidget &figure = view.figureWidget();
    const double rate = framesPerSecond(figure);
    settle(window);
    fmt::println(R"({{"panels": {}, "opengl": {}, "frames": {}, "hover": {}}})",
                 figure.frame().map.viewports.size(), figure.frame().usedOpenGl, rate,
                 slowestHover(figure));
}
