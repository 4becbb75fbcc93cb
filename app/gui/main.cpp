#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/base/Threads.h"
#include "core/data/Loading.h"
#include "core/platform/Allocator.h"
#include "widgets/style/PlainText.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

using namespace shiftlab;

namespace {

constexpr int badInput = 2;

void addOptions(QCommandLineParser &parser)
{
    parser.setApplicationDescription("A workbench for domain adaptation.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("SESSION", "A .shiftlab file to open.", "[SESSION]");
    parser.addOptions({{"example", "Run the built-in example."},
                       {"source", "A dataset to learn from.", "DATASET"},
                       {"target", "A dataset to classify.", "DATASET"},
                       {"export-view", "Write a tab, or `window`, to --out and exit.", "VIEW"},
                       {"out", "A .png, .svg, .pdf or .csv file.", "FILE"},
                       {"size", "The size of the export, in pixels.", "WIDTHxHEIGHT"}});
}

QSize sizeOption(const QCommandLineParser &parser)
{
    const QStringList sides = parser.value("size").split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (parser.isSet("size") && size.isEmpty())
        throw InputError("--size takes WIDTHxHEIGHT, such as 1600x900");
    return parser.isSet("size") ? size : QSize();
}

void openWhatIsAsked(MainWindow &window, const QCommandLineParser &parser)
{
    std::vector<DatasetOrigin> origins;
    for (const char *role : {"source", "target"}) {
        if (parser.isSet(role))
            origins.push_back(parseDatasetArgument(parser.value(role).toStdString()));
    }
    const QStringList sessions = parser.positionalArguments();
    if (sessions.size() + int(parser.isSet("example")) + int(!origins.empty()) > 1)
        throw InputError("give one of a session, --example, or --source and --target");
    if (!sessions.isEmpty())
        window.sessions().open(pathOf(sessions.front()));
    else if (parser.isSet("example"))
        window.openExample();
    else if (!origins.empty())
        window.data().import(origins);
}

/// Until nothing has been under way for a moment, since one step's end may start the next.
void waitUntilIdle(const MainWindow &window)
{
    QEventLoop loop;
    QTimer poll;
    int idleTicks = 0;
    poll.callOnTimeout([&] {
        idleTicks = window.isBusy() ? 0 : idleTicks + 1;
        if (idleTicks > 10)
            loop.quit();
    });
    poll.start(10);
    loop.exec();
}

void exportView(MainWindow &window, const QCommandLineParser &parser)
{
    const std::string view = parser.value("export-view").toStdString();
    const Path file = pathOf(parser.value("out"));
    const QSize size = sizeOption(parser);
    if (view != "window" && !std::ranges::contains(window.tabs().ids(), view))
        throw InputError("--export-view must be one of {}, window, not '{}'",
                         joined(window.tabs().ids()), view);
    if (file.empty())
        throw InputError("--export-view needs --out FILE");
    if (view == "window" && size.isValid())
        window.resize(size);

    QString problem;
    const QObject listener;
    QObject::connect(&window.workbench(), &Workbench::problem, &listener,
                     [&](const QString &text) { problem = text; });
    waitUntilIdle(window);
    if (window.document().isEmpty())
        throw InputError("{}", problem.isEmpty() ? "--export-view needs a session"
                                                 : problem.toStdString());
    // The results are a table; as a drawing, they are their charts.
    const bool drawing =
        std::ranges::contains(names(".svg", ".pdf"), lowerCase(file.extension().string()));
    window.tabs().showTab(view == "results" && drawing ? "charts" : view);
    waitUntilIdle(window);
    if (view == "window")
        savePicture(window, file);
    else
        window.tabs().exportCurrent(file, size);
}

} // namespace

int main(int argc, char **argv)
{
    keepFreedMemory();
    const ThreadBudget budget(1); // The cores are for the jobs.
    prepareApplication();
    const QApplication application(argc, argv);
    try {
        QCommandLineParser parser;
        addOptions(parser);
        if (!parser.parse(QApplication::arguments()))
            throw InputError("{}", parser.errorText().toStdString());
        parser.process(application);

        MainWindow window;
        if (!parser.isSet("export-view"))
            window.sessions().startAutosave();
        openWhatIsAsked(window, parser);
        window.show();
        if (!parser.isSet("export-view"))
            return QApplication::exec();
        exportView(window, parser);
        return 0;
    } catch (const std::exception &error) {
        fmt::println(stderr, "shiftlab: {}", messageOf(error));
        return badInput;
    }
}
