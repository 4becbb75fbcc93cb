#include "core/base/Version.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

#include <QMimeDatabase>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Installs this build, and uses it from outside the tree.
class PackageTest : public QObject
{
    Q_OBJECT

    static void cmake(const Strings &arguments)
    {
        const CommandResult done = runProgram(SHIFTLAB_CMAKE, arguments);
        QVERIFY2(done.status == 0, (done.output + done.errors).c_str());
    }

    ScratchFolder m_scratch;
    const Path m_prefix = m_scratch / "prefix";

    /// Reading it takes one of the modules.
    const std::string m_pictures = fmt::format("{}:backbone={}", (m_scratch / "pictures").string(),
                                               (m_scratch / "network.onnx").string());

private Q_SLOTS:
    void initTestCase()
    {
        cmake({"--install", SHIFTLAB_BUILD_DIR, "--prefix", m_prefix});
        qputenv("SHIFTLAB_CACHE", (m_scratch / "cache").string());
        copy_file(fixture("channels-open.onnx"), m_scratch / "network.onnx");
        for (int i = 0; i < 6; ++i)
            m_scratch.write(fmt::format("pictures/{}/{}.ppm", i % 2, i),
                            plainImage(i % 2 * 200, 9 * i, 0));
    }

    void theInstalledProgramFindsItsModules()
    {
        const auto inspect = [&] {
            return runProgram(m_prefix / "bin/shiftlab-cli", {"inspect", m_pictures});
        };
        VERIFY_CONTAINS(inspect().output, "6 samples, 4 features");
        rename(m_prefix / "lib", m_prefix / "away");
        m_scratch.write("pictures/0/uncached.ppm", plainImage(0, 60, 0));
        const std::string errors = inspect().errors;
        rename(m_prefix / "away", m_prefix / "lib");
        VERIFY_CONTAINS(errors, "the onnx module cannot be loaded");
    }

    void aProgramElsewhereLinksTheCoreAndRunsIls()
    {
        const std::string build = m_scratch / "build";
        cmake({"-S", m_prefix / "share/shiftlab/example", "-B", build, "-G", "Ninja", "-C",
               Path(SHIFTLAB_BUILD_DIR) / "tests/package/toolchain.cmake",
               "-DShiftlab_ROOT=" + m_prefix.string()});
        cmake({"--build", build});
        const CommandResult example = runProgram(build + "/adapt", {});
        const auto words = split(example.output, ' '); // source-only: A % right\nils: B % right
        QVERIFY2(words.size() == 7, (example.output + example.errors).c_str());
        QCOMPARE_GT(parseReal(words[4]).value(), parseReal(words[1]).value());
        VERIFY_CONTAINS(runProgram(build + "/adapt", {m_pictures, m_pictures}).output,
                        "ils: 100.0");
    }

    void theDesktopEntryOpensSessions()
    {
        qputenv("XDG_DATA_DIRS", (m_prefix / "share").string());
        const QMimeType type = QMimeDatabase().mimeTypeForFile("a.shiftlab");
        const std::string session = readFile(fixture("sessions/format-1.shiftlab"));
        QCOMPARE(QMimeDatabase().mimeTypeForData(QByteArray::fromStdString(session)), type);

        const std::string entry = readFile(m_prefix / "share/applications/shiftlab.desktop");
        const Path program = m_prefix / "bin/shiftlab";
        QVERIFY(exists(program));
        VERIFY_CONTAINS(entry, fmt::format("Exec=\"{}\" %f\n", program.string()));
        VERIFY_CONTAINS(entry, fmt::format("MimeType={};\n", type.name().toStdString()));
        VERIFY_CONTAINS(entry, fmt::format("Icon={}\n", type.iconName().toStdString()));
        QVERIFY(exists(m_prefix / "share/icons/hicolor/scalable/apps/shiftlab.svg"));
    }

    void theRecipeAgreesWithTheProject()
    {
        const Path root = SHIFTLAB_SOURCE_DIR;
        const std::string recipe = readFile(root / "recipe.yaml");
        VERIFY_CONTAINS(recipe, fmt::format("version: {}\n", shiftlab::version()));
        const std::string environment = readFile(root / "environment.yml");
        for (const std::string_view line :
             split(std::string_view(environment).substr(environment.find("  - qt6")), '\n')) {
            const auto parts = split(line, '=');
            if (!parts.empty())
                VERIFY_CONTAINS(recipe,
                                joined(std::span(parts).first(std::min(parts.size(), 2UZ)), " "));
        }
    }
};

SHIFTLAB_TEST(PackageTest)
#include "PackageTest.moc"
