#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/data/Export.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"
#include "widgets/forms/ParameterForm.h"
#include "widgets/views/figure/Printout.h"

#include <QAction>
#include <QLineEdit>
#include <QRegularExpression>

#include <clocale>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Under a German locale, in folders with spaces and accents, the programs read and write what
/// they do under C.
class LocaleTest : public QObject
{
    Q_OBJECT

    static constexpr const char *german = "de_DE.UTF-8";

    /// For C, C++, Qt and child processes.
    static void use(const char *locale)
    {
        qputenv("LC_ALL", locale);
        std::locale::global(std::locale(locale));
        QLocale::setDefault(QLocale(QString(locale)));
    }

    static void settle(const MainWindow &window)
    {
        QTest::qWait(20);
        QTRY_VERIFY_WITH_TIMEOUT(!window.isBusy(), 60000);
    }

    /// By file name; each is made under both locales and compared.
    using Outputs = std::map<std::string, std::string>;

    static void compare(const std::function<Outputs()> &work)
    {
        use("C.UTF-8");
        const Outputs plain = work();
        use(german);
        QCOMPARE(std::to_string(0) + std::localeconv()->decimal_point, "0,");
        QCOMPARE(QLocale().toString(0.5), "0,5");
        for (const auto &[name, text] : work()) {
            QVERIFY2(!text.empty(), name.c_str());
            QVERIFY2(text == plain.at(name), (name + '\n' + text.substr(0, 900)).c_str());
        }
    }

    ScratchFolder m_scratch;
    const Path m_source = m_scratch / "Größe 1.csv";
    const Path m_target = m_scratch / "données cibles.csv";
    const Path m_session = m_scratch / "expérience 1.shiftlab";

private Q_SLOTS:
    void initTestCase()
    {
        if (!exists(Path("/usr/share/i18n/locales/de_DE"))) {
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "install the package `locales`");
            QSKIP("this system has no locale sources");
        }
        QCOMPARE(runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", m_scratch / german}).status,
                 0);
        qputenv("LOCPATH", (m_scratch / "").string() + ":/usr/lib/locale");
        writeCsv(Blobs{.rowsPerClass = 400}.make(), m_source);
        writeCsv(Blobs{.rowsPerClass = 400, .shift = 2, .seed = 2}.make(), m_target);
    }

    void theCommandLine()
    {
        compare([&] {
            const Path study = m_scratch.write(
                "étude 1.toml", "datasets = ['Größe 1.csv', 'données "
                                "cibles.csv']\n[methods.coral]\nridge = [0.5, 1.25]\n");
            runCli({"study", study, "--save", m_session});
            Outputs outputs{
                {"distance",
                 runCli({"distance", "--source", m_source, "--target", m_target, "--json"}).output},
                {"predict", runCli({"predict", m_session, "--run", "1", m_target}).output}};
            for (const std::string name : {"tableau é.tex", "tableau é.md"}) {
                runCli({"report", m_session, "--out", m_scratch / name});
                outputs[name] = readFile(m_scratch / name);
            }
            return outputs;
        });
    }

    void featureFiles()
    {
        use(german);
        const Dataset dataset = loadFile(m_source);
        QCOMPARE(largestGap(dataset.features, Blobs{.rowsPerClass = 400}.make().features), 0);
        RunContext context;
        for (const char *name : {"ü 1.csv", "ü 1.mat", "ü 1.npz"}) {
            exportDataset(dataset, m_scratch / name, context);
            QCOMPARE(loadFile(m_scratch / name).contentHash, dataset.contentHash);
        }
    }

    void theWindow()
    {
        compare([&] {
            MainWindow window;
            window.resize(1280, 720);
            window.show();
            window.data().import({{m_source}, {m_target}});
            settle(window);
            Plan plan = window.document().plan();
            plan.methods = {{"coral"}};
            window.document().setPlan(plan);
            auto *ridge =
                window.findChild<ParameterForm *>("coral")->findChild<QLineEdit *>("ridge");
            ridge->selectAll();
            QTest::keyClicks(ridge, "0.25");
            window.findChild<QAction *>("run")->trigger();
            settle(window);
            remove(m_session);
            window.sessions().saver().saveTo(m_session);
            settle(window);

            Outputs outputs;
            for (const SharedRun &run : loadSession(m_session).runs)
                outputs["runs"] +=
                    fmt::format("{} {}\n", describe(run->spec.method), run->accuracy().value());
            outputs["typed"] = outputs["runs"].contains("ridge=0.25") ? "yes" : "";
            for (const std::string tab : {"embedding", "geodesics", "charts"}) {
                window.tabs().showTab(tab);
                settle(window);
                for (const std::string &name : {tab + " é.csv", tab + " é.svg", tab + " é.png"}) {
                    window.tabs().exportCurrent(m_scratch / name, PageFormat());
                    outputs[name] = readFile(m_scratch / name);
                }
            }
            return outputs;
        });
    }

    void theProgramTrainsWithoutOpenGlToo()
    {
        use(german);
        const Path table = m_scratch / "résultats 1.csv";
        const CommandResult done =
            runProgram("env", {"QT_XCB_GL_INTEGRATION=none", SHIFTLAB_GUI, "--example",
                               "--export-view", "results", "--out", table});
        QVERIFY2(done.status == 0, done.errors.c_str());
        QVERIFY2(QString::fromStdString(readFile(table))
                     .contains(QRegularExpression(R"(ILS.*,\d\.\d\d)")),
                 readFile(table).c_str());
    }
};

SHIFTLAB_TEST(LocaleTest)
#include "LocaleTest.moc"
