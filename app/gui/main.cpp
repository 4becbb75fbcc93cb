#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/base/Threads.h"
#include "core/data/Loading.h"
#include "core/platform/Allocator.h"
#include "widgets/panels/DeviceButton.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/figure/Printout.h"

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
    parser.addPositionalArgument("FILE", "A .shiftlab file to open, or data to import.",
                                 "[FILE...]");
    parser.addOptions(
        {{"example", "Run the built-in example."},
         {"source", "A dataset to learn from.", "DATASET"},
         {"target", "A dataset to classify.", "DATASET"},
         {"device", "Where networks compute: auto, cpu or cuda.", "DEVICE"},
         {"precision", "Of networks: auto or float32.", "PRECISION"},
         {"export-view", "Write a tab, or `window`, to --out and exit.", "VIEW"},
         {"out", "A .png, .svg, .pdf or .csv file.", "FILE"},
         {"size", "The size of the export, in pixels.", "WIDTHxHEIGHT"},
         {"width", "A figure's width on paper: `column`, `page` or centimetres.", "CM"},
         {"height", "Its height; by default, what it needs.", "CM"},
         {"font-size", "Its lettering, 8 by default.", "POINTS"},
         {"no-caption", "Leave its caption out."}});
}

QSize sizeOption(const QCommandLineParser &parser)
{
    const QStringList sides = parser.value("size").split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (parser.isSet("size") && size.isEmpty())
        throw InputError("--size takes WIDTHxHEIGHT, such as 1600x900");
    return parser.isSet("size") ? size : QSize();
}

std::optional<PageFormat> pageOption(const QCommandLineParser &parser)
{
    if (!parser.isSet("width") && !parser.isSet("height") && !parser.isSet("font-size")
        && !parser.isSet("no-caption"))
        return std::nullopt;
    if (parser.isSet("size"))
        throw InputError("--size is in pixels; leave it out to give a size on paper");
    const auto number = [&](const char *name) {
        const std::string text = parser.value(name).toStdString();
        if (parser.isSet(name) && !parseReal(text))
            throw InputError("--{} takes a number, not '{}'", name, text);
        return parseReal(text);
    };
    PageFormat format{.height = number("height"), .hasCaption = !parser.isSet("no-caption")};
    format.fontSize = number("font-size").value_or(format.fontSize);
    if (const QString width = parser.value("width"); width != "page")
        format.width =
            width == "column" ? PageFormat::oneColumn : number("width").value_or(format.width);
    return format;
}

void applyDeviceOptions(const MainWindow &window, const QCommandLineParser &parser)
{
    DeviceChoice choice = deviceChoice();
    if (parser.isSet("device"))
        choice.device =
            parseChoice<decltype(choice.device)>(parser.value("device").toStdString(), "--device");
    if (parser.isSet("precision"))
        choice.precision = parseChoice<decltype(choice.precision)>(
            parser.value("precision").toStdString(), "--precision");
    window.findChild<DeviceButton *>()->choose(choice);
}

void openWhatIsAsked(MainWindow &window, const QCommandLineParser &parser)
{
    std::vector<DatasetOrigin> origins;
    for (const char *role : {"source", "target"}) {
        if (parser.isSet(role))
            origins.push_back(parseDatasetArgument(parser.value(role).toStdString()));
    }
    const QStringList files = parser.positionalArguments();
    if (int(!files.isEmpty()) + int(parser.isSet("example")) + int(!origins.empty()) > 1)
        throw InputError("give one of a session, data files, --example, or --source and --target");
    if (!files.isEmpty())
        window.openFiles(files);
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
    const std::optional<PageFormat> page = pageOption(parser);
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
    else if (page)
        window.tabs().exportCurrent(file, *page);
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
        applyDeviceOptions(window, parser);
        if (!parser.isSet("export-view"))
            window.sessions().startAutosave();
        window.show();
        openWhatIsAsked(window, parser);
        if (!parser.isSet("export-view"))
            return QApplication::exec();
        exportView(window, parser);
        return 0;
    } catch (const std::exception &error) {
        fmt::println(stderr, "shiftlab: {}", messageOf(error));
        return badInput;
    }
}
