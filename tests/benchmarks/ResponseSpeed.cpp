// Times how the real window answers, and prints a line of JSON for each thing that it does.
//     response-speed start | open SESSION | import DATASET | study DATASET...
//     response-speed train METHOD SOURCE TARGET
#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/data/Origin.h"
#include "core/platform/Allocator.h"
#include "widgets/panels/ProgressRow.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QTemporaryDir>
#include <QTest>
#include <QThreadPool>

using namespace shiftlab;

namespace {

using Action = std::function<void()>;

class Bench
{
public:
    Bench()
    {
        m_window.sessions().startAutosave();
        m_window.show();
        if (!QTest::qWaitForWindowExposed(&m_window))
            throw Error("the window does not show");
        QObject::connect(&m_window.workbench(), &Workbench::problem, [](const QString &problem) {
            if (!problem.isEmpty())
                qFatal("%s", qPrintable(problem));
        });
    }

    void open(const Path &file)
    {
        measure(
            "open", [&] { m_window.sessions().open(file); },
            [this] {
                return m_window.sessions().opening().isRunning() || m_window.tabs().isBusy();
            });
        SessionSaver &saver = m_window.sessions().saver();
        const Path copy = file.native() + ".copy";
        measureWithCancel("save", [&] { saver.saveTo(copy); });
        const auto loseTheFile = [&] {
            std::filesystem::rename(copy, copy.native() + ".moved");
            saver.checkFile();
        };
        measure("autosave of every run", loseTheFile, [this] { return isBusy(); });
        measure("close", [this] { m_window.document().replace({}, {}); });
    }

    void import(const std::string &dataset)
    {
        int round = 0;
        measureWithCancel("import", [&] {
            // Pictures are extracted anew each time.
            qputenv("SHIFTLAB_CACHE", m_caches.filePath(QString::number(++round)).toLocal8Bit());
            m_window.data().import({parseDatasetArgument(dataset)});
        });
    }

    void train(const std::string &method, const std::string &source, const std::string &target)
    {
        m_window.data().import({parseDatasetArgument(source), parseDatasetArgument(target)});
        wait([this] { return isBusy(); });
        measure("first figure", [this] { m_window.tabs().showTab("training"); });
        Plan plan = m_window.document().plan();
        plan.methods = {{method}};
        measureWithCancel("train", [&] {
            ++plan.seed;
            m_window.document().setPlan(plan);
            m_window.findChild<QAction *>("run")->trigger();
        });
    }

    void study(const Strings &datasets)
    {
        std::vector<DatasetOrigin> origins;
        std::ranges::transform(datasets, std::back_inserter(origins), parseDatasetArgument);
        m_window.data().import(origins);
        wait([this] { return isBusy(); });
        m_window.document().setTask(m_window.document().task(), true);
        Plan plan = m_window.document().plan();
        plan.methods = {{"source-only"}, {"coral"}, {"sa"}, {"ils"}};
        plan.conditions = {Preprocessing::Histogram, AdaptationSettings{Protocol::Sampled}};
        plan.trials = 21;
        m_window.document().setPlan(plan);
        measure("study", [this] { m_window.findChild<QAction *>("run")->trigger(); });
    }

private:
    bool isBusy() const
    {
        return m_window.isBusy() || m_window.sessions().saver().autosaver().isBusy();
    }

    /// Runs the event loop, and notes its longest stall.
    void wait(const std::function<bool()> &goOn)
    {
        QEventLoop loop;
        QTimer tick;
        tick.setTimerType(Qt::PreciseTimer);
        tick.callOnTimeout([&] {
            m_stall = std::max(m_stall, std::exchange(m_sinceTick, {}).seconds());
            if (!goOn())
                loop.quit();
        });
        tick.start(2);
        loop.exec();
    }

    void print(const char *what, double seconds) const
    {
        fmt::println(R"({{"what": "{}", "seconds": {}, "stall": {}}})", what, seconds, m_stall);
    }

    double measure(const char *what, const Action &start, const std::function<bool()> &goOn = {})
    {
        m_stall = 0;
        const Stopwatch stopwatch = m_sinceTick = {};
        start();
        wait(goOn ? goOn : [this] { return m_window.isBusy(); });
        m_window.repaint();
        const double seconds = stopwatch.seconds();
        wait([this] { return isBusy(); });
        print(what, seconds);
        return seconds;
    }

    /// Times Cancel until the window has done with the work, and until that has left its thread.
    void measureWithCancel(const char *what, const Action &start)
    {
        const double seconds = measure(what, start);
        double slowest = 0;
        double slowestThread = 0;
        for (const double share : {0.1, 0.3, 0.5, 0.7}) {
            const Stopwatch sinceStart;
            start();
            wait([&] { return sinceStart.seconds() < share * seconds; });
            const Stopwatch sinceClick;
            for (ProgressRow *row : m_window.findChildren<ProgressRow *>())
                row->findChild<QAbstractButton *>("cancel")->click();
            wait([this] { return m_window.isBusy(); });
            slowest = std::max(slowest, sinceClick.seconds());
            wait([] { return QThreadPool::globalInstance()->activeThreadCount() > 0; });
            slowestThread = std::max(slowestThread, sinceClick.seconds());
            wait([this] { return isBusy(); });
        }
        print("cancel", slowest);
        print("cancel, until the thread is free", slowestThread);
    }

    QTemporaryDir m_caches;
    MainWindow m_window;
    Stopwatch m_sinceTick;
    double m_stall = 0;
};

} // namespace

int main(int argc, char **argv)
{
    keepFreedMemory();
    prepareApplication();
    const QApplication application(argc, argv);
    const Strings words(argv + 1, argv + argc);
    Bench bench;
    if (words.at(0) == "open")
        bench.open(words.at(1));
    else if (words[0] == "import")
        bench.import(words.at(1));
    else if (words[0] == "train")
        bench.train(words.at(1), words.at(2), words.at(3));
    else if (words[0] == "study")
        bench.study({words.begin() + 1, words.end()});
    QApplication::processEvents(); // The first painting.
}
