#include "core/base/Text.h"
#include "tests/support/Testing.h"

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

    static std::vector<Include> allIncludes()
    {
        const Path root = SHIFTLAB_SOURCE_DIR;
        std::vector<Include> includes;
        for (const char *top : {"app", "core", "widgets"}) {
            for (const auto &entry : std::filesystem::recursive_directory_iterator(root / top)) {
                const std::string text = entry.is_regular_file() ? readFile(entry.path()) : "";
                constexpr std::string_view directive = "#include <";
                for (const std::string_view line : split(text, '\n')) {
                    if (line.starts_with("#include "))
                        includes.emplace_back(entry.path().lexically_relative(root),
                                              std::string(line.substr(directive.size())));
                }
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

    static constexpr std::array layers{"core/base/",
                                       "core/linalg/",
                                       "core/geometry/",
                                       "core/data/",
                                       "core/classify/",
                                       "core/adapt/",
                                       "core/retrieve/",
                                       "core/deep/",
                                       "core/embed/",
                                       "core/experiment/",
                                       "core/session/",
                                       "widgets/",
                                       "app/"};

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

    void librariesStayWhereTheyBelong()
    {
        const std::map<std::string, Strings> homes{{"Q", {"widgets/", "app/gui/"}},
                                                   {"vtk", {"widgets/views/"}},
                                                   {"opencv2/", {"core/data/", "core/deep/"}},
                                                   {"matio", {"core/data/"}},
                                                   {"torch/", {"core/deep/modules/"}},
                                                   {"ATen/", {"core/deep/modules/"}},
                                                   {"lapacke", {"core/linalg/"}},
                                                   {"boost/archive/", {"core/session/"}}};
        for (const auto &[file, header] : allIncludes()) {
            for (const auto &[library, folders] : homes) {
                const bool atHome = std::ranges::any_of(
                    folders, [&](const auto &folder) { return file.starts_with(folder); });
                QVERIFY2(atHome || !header.starts_with(library),
                         fmt::format("{} includes {}", file, header).c_str());
            }
        }
    }
};

SHIFTLAB_TEST(ArchitectureTest)
#include "ArchitectureTest.moc"
