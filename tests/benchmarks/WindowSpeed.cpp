// Prints the seconds from a request in an open window until the window has nothing left to do.
//     window-speed run SESSION                          opens its set-up, and presses Run
//     window-speed open SESSION [TAB...]                a time for opening, and one for each tab
//     window-speed import DATASET [TAB CONTROL CHOICE]  imports, then makes that choice in a view
#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/data/Loading.h"
#include "core/platform/Allocator.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QStandardPaths>
#include <QTimer>
#include <fmt/ranges.h>
#include <ranges>

using namespace shiftlab;

namespace {

/// Until the window was last seen busy. One step's end may start the next, so it looks on a while.
double secondsFor(const MainWindow &window, const std::function<void()> &request)
{
    const Stopwatch stopwatch;
    request();
    double lastBusy = stopwatch.seconds();
    bool wasBusy = true;
    QEventLoop loop;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (std::exchange(wasBusy, window.isBusy()) || wasBusy)
            lastBusy = stopwatch.seconds();
        else if (stopwatch.seconds() > lastBusy + 0.3)
            loop.quit();
    });
    poll.start(2);
    loop.exec();
    return lastBusy;
}

double timeRuns(MainWindow &window, const Path &file)
{
    Session session = loadSession(file);
    session.runs.clear();
    saveSession(session, file);
    double seconds = secondsFor(window, [&] { window.sessions().open(file); });
    seconds += secondsFor(window, [&] { window.findChild<QAction *>("run")->trigger(); });
    const std::vector<SharedRun> &runs = window.document().session().runs;
    const auto isDone = [](const SharedRun &run) { return run->status == RunStatus::Done; };
    if (runs.empty() || !std::ranges::all_of(runs, isDone))
        throw Error("the runs did not finish");
    return seconds;
}

std::vector<double> timeTabs(MainWindow &window, const Strings &arguments)
{
    std::vector times{secondsFor(window, [&] { window.sessions().open(arguments[1]); })};
    if (window.document().isEmpty())
        throw Error("the session did not open");
    for (const std::string &tab : arguments | std::views::drop(2))
        times.push_back(secondsFor(window, [&] { window.tabs().showTab(tab); }));
    return times;
}

double timeImport(MainWindow &window, const Strings &arguments)
{
    double seconds =
        secondsFor(window, [&] { window.data().import({parseDatasetArgument(arguments[1])}); });
    if (window.document().isEmpty())
        throw Error("the dataset did not load");
    if (arguments.size() == 5) {
        seconds += secondsFor(window, [&] {
            window.tabs().showTab(arguments[2]);
            window.tabs()
                .currentWidget()
                ->findChild<QComboBox *>(QString::fromStdString(arguments[3]))
                ->setCurrentText(QString::fromStdString(arguments[4]));
        });
    }
    return seconds;
}

} // namespace

int main(int argc, char **argv)
{
    keepFreedMemory();
    prepareApplication();
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    try {
        const Strings arguments(argv + 1, argv + argc);
        const Path input = arguments.at(1);
        MainWindow window;
        secondsFor(window, [&] { window.show(); });
        if (arguments[0] == "open")
            fmt::println("{}", fmt::join(timeTabs(window, arguments), " "));
        else
            fmt::println("{}", arguments[0] == "run" ? timeRuns(window, input)
                                                     : timeImport(window, arguments));
        return 0;
    } catch (const std::exception &error) {
        fmt::println(stderr, "{}", error.what());
        return 1;
    }
}
