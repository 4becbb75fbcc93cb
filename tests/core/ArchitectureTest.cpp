#include "core/base/Text.h"
#include "tests/support/Testing.h"

#include <QRegularExpression>

using namespace shiftlab;
using namespace shiftlab::testing;

class ArchitectureTest : public QObject
{
    Q_OBJECT

    struct Include
    {
        std::string file;
        std::string header;
    };

    /// The text of each of the product's files, by its path from the root.
    static std::map<std::string, std::string> allSources()
    {
        const Path root = SHIFTLAB_SOURCE_DIR;
        std::map<std::string, std::string> sources;
        for (const char *top : {"app", "core", "widgets"}) {
            for (const auto &entry : std::filesystem::recursive_directory_iterator(root / top)) {
                if (entry.is_regular_file())
                    sources[entry.path().lexically_relative(root)] = readFile(entry.path());
            }
        }
        return sources;
    }

    static std::vector<Include> allIncludes()
    {
        constexpr std::string_view directive = "#include <";
        std::vector<Include> includes;
        for (const auto &[file, text] : allSources()) {
            for (const std::string_view line : split(text, '\n')) {
                if (line.starts_with("#include "))
                    includes.emplace_back(file, std::string(line.substr(directive.size())));
            }
        }
        return includes;
    }

    /// Past the end for a header from a library.
    static std::size_t layerOf(const std::string &path)
    {
        const auto found = std::ranges::find_if(
            layers, [&](const char *layer) { return path.starts_with(layer); });
        return found - layers.begin();
    }

    static constexpr std::array layers{
        "core/platform/", "core/base/",  "core/linalg/",   "core/geometry/", "core/data/",
        "core/model/",    "core/adapt/", "core/retrieve/", "core/deep/",     "core/embed/",
        "core/kinds/",    "core/run/",   "core/analysis/", "core/report/",   "core/session/",
        "widgets/",       "app/"};

private Q_SLOTS:
    void foldersIncludeOnlyEarlierOnes()
    {
        const std::vector<Include> includes = allIncludes();
        QCOMPARE_GT(includes.size(), 100U);
        for (const auto &[file, header] : includes) {
            QVERIFY2(layerOf(file) < layers.size(), file.c_str());
            const bool allowed =
                layerOf(header) == layers.size() || layerOf(header) <= layerOf(file);
            QVERIFY2(allowed, fmt::format("{} includes {}", file, header).c_str());
        }
    }

    void noKindOfExperimentIncludesAnother()
    {
        const auto kindOf = [](const std::string &path) {
            const std::vector<std::string_view> parts = split(path, '/');
            return std::string(path.starts_with("core/kinds/") && parts.size() > 3 ? parts[2] : "");
        };
        int checked = 0;
        for (const auto &[file, header] : allIncludes()) {
            if (!file.starts_with("core/kinds/") || kindOf(header).empty())
                continue;
            QVERIFY2(kindOf(file) == kindOf(header),
                     fmt::format("{} includes {}", file, header).c_str());
            ++checked;
        }
        QCOMPARE_GT(checked, 10);
    }

    void librariesStayWhereTheyBelong()
    {
        const std::map<std::string, Strings> homes{{"Q", {"widgets/", "app/gui/"}},
                                                   {"vtk", {"widgets/views/"}},
                                                   {"opencv2/", {"core/data/", "core/deep/"}},
                                                   {"matio", {"core/data/"}},
                                                   {"arrow/", {"core/data/modules/"}},
                                                   {"torch/", {"core/deep/modules/"}},
                                                   {"onnxruntime", {"core/deep/modules/"}},
                                                   {"ATen/", {"core/deep/modules/"}},
                                                   {"LightGBM/", {"core/model/Trees.cpp"}},
                                                   {"lapacke", {"core/linalg/"}},
                                                   {"boost/archive/", {"core/base/Serialiser.h"}}};
        for (const auto &[file, header] : allIncludes()) {
            for (const auto &[library, folders] : homes) {
                const bool atHome = std::ranges::any_of(
                    folders, [&](const auto &folder) { return file.starts_with(folder); });
                QVERIFY2(atHome || !header.starts_with(library),
                         fmt::format("{} includes {}", file, header).c_str());
            }
        }
    }

    void onlyThePlatformKnowsTheSystemAndTheProcessor()
    {
        const QRegularExpression particular(
            R"(#include <(sys/|linux/|(unistd|fcntl|dlfcn|malloc|sched|pthread|signal|spawn|pwd)"
            R"(|dirent|link|cpuid|\w*intrin)\.h)|/proc/|/sys/|gnu::target|__attribute__)"
            R"(|__builtin_(cpu|ia32)|__x86_64__|__linux__|\b_mm\d*_|\basm\b)");
        QVERIFY(particular.isValid());
        for (const auto &[file, text] : allSources()) {
            const QString found = particular.match(QString::fromStdString(text)).captured();
            QVERIFY2(found.isEmpty() || file.starts_with("core/platform/"),
                     fmt::format("{} has {}", file, found.toStdString()).c_str());
        }
    }

    /// A thread without one would call BLAS with a count of its own; see ThreadBudget.
    void whateverStartsAThreadGivesItABudget()
    {
        const QRegularExpression start(
            R"(std::j?thread[ (>]|std::async|moveToThread|QtConcurrent)");
        for (const auto &[file, text] : allSources()) {
            if (file.ends_with(".cpp") && QString::fromStdString(text).contains(start))
                QVERIFY2(text.contains("ThreadBudget "), file.c_str());
        }
    }
};

SHIFTLAB_TEST(ArchitectureTest)
#include "ArchitectureTest.moc"
