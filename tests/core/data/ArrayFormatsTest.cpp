#include "core/data/DataCheck.h"
#include "core/data/Export.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class ArrayFormatsTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;
    const Matrix m_expected{{1, 0, 6}, {4, 0, 12}, {7, 0, 18}, {10, 0, 24}};

private Q_SLOTS:
    void everyContainerGivesTheSameValues()
    {
        const std::string text = "é bb é ccc";
        const std::vector<std::tuple<std::string, Parameters, std::string>> cases{
            {"v4-sparse.mat", {}, "3 7 3 9"},
            {"v5-uint8-columns.mat", {}, "3 7 3 9"},
            {"v5-sparse-cells.mat", {}, text},
            {"v5-struct-chars.mat", {}, text},
            {"v5-one-hot.mat", {}, "0 1 0 2"},
            {"v73-cells.mat", {}, text},
            {"fortran-big-endian.npy", {{"label-file", "labels.npy"}}, text},
            {"half-text.npz", {}, text},
            {"pooled-bytes.npz", {}, text},
            {"pairs.npz", {{"domain", "s"}}, "3 7 3 9"},
            {"groups.h5", {{"domain", "day"}}, text},
            {"groups.h5", {{"features", "night/features"}}, text}};
        for (const auto &[name, options, classes] : cases) {
            const Path file = fixture("arrays") / name;
            VERIFY_CONTAINS(whyRefused(file, options), "no InputError");
            const Dataset dataset = loadFile(file, options);
            QVERIFY2(largestGap(dataset.features, m_expected) == 0, name.c_str());
            QCOMPARE(classesOf(dataset), classes);

            const std::string bytes = readFile(file);
            const Path cut = m_scratch.write(name, bytes.substr(0, bytes.size() - 9));
            VERIFY_CONTAINS(name + whyRefused(cut, options), "cut short");
        }
        QCOMPARE(loadFile(fixture("arrays/groups.h5"), {{"domain", "night"}}).queryRows,
                 (Indices{1, 3}));
    }

    void anUnlabelledDomainIsOrientedAsItsSibling()
    {
        const Dataset target = loadFile(fixture("arrays/pairs.npz"), {{"domain", "t"}});
        QVERIFY(!target.hasLabels());
        QCOMPARE(largestGap(target.features, m_expected.topRows(3).array() + 1), 0);
    }

    void labelsThatCannotBeReadAreNotPassedOver()
    {
        VERIFY_CONTAINS(whyRefused(fixture("arrays/pickled.npz")), "pickled");
        QCOMPARE(loadFile(fixture("arrays/pickled.npz"), {{"labels", "none"}}).size(), 4);
    }

    void headersAreCheckedBeforeAllocating()
    {
        std::string bytes = readFile(fixture("arrays/fortran-big-endian.npy"));
        const std::string shape = "(9000000, 9000000)}";
        bytes.replace(bytes.find("(4, 3)"), shape.size(), shape);
        VERIFY_CONTAINS(whyRefused(m_scratch.write("huge.npy", bytes)), "of memory");
    }

    void exportsReadBack()
    {
        Dataset dataset = Blobs().make();
        dataset.classNames = {"=1+1", "a, \"b\"", "é"};
        dataset.labels[4] = noLabel;
        dataset.queryRows = {0, 7};
        for (Index row = 0; row < dataset.size(); ++row)
            dataset.sampleNames.push_back(fmt::format("ü/{}.jpg", row));
        dataset.sampleNames[1] = "-x.jpg";
        dataset.sampleNames[2] = "# 2.jpg";
        RunContext context;
        for (const char *name : {"out.npz", "out.mat", "out.csv"}) {
            exportDataset(dataset, m_scratch / name, context);
            const Dataset read = loadFile(m_scratch / name);
            QCOMPARE(largestGap(read.features, dataset.features), 0);
            QCOMPARE(classesOf(read), classesOf(dataset));
            QCOMPARE(read.sampleNames, dataset.sampleNames);
            QCOMPARE(read.queryRows, dataset.queryRows);
        }
        dataset.features(2, 4) = std::numeric_limits<double>::infinity();
        exportDataset(dataset, m_scratch / "out.mat", context);
        VERIFY_CONTAINS(whyRefused(m_scratch / "out.mat", {{"missing", "refuse"}}),
                        "row 3, column 5 is infinite");
    }

    void theCheckFindsWhatWasPlanted()
    {
        Dataset first = Blobs{.rowsPerClass = 100}.make();
        first.features.col(2).setConstant(0.1);
        first.features.col(5) = 1e6 * first.features.col(4);
        Dataset second = Blobs{.name = "target", .classes = 4, .seed = 2}.make();
        second.features.row(9) = first.features.row(3);
        second.features.row(1).setZero();
        RunContext context;
        const DataCheck check = checkData({shared(first), shared(second)}, context);
        QCOMPARE(check.datasets[0].constantColumns, Indices{2});
        QCOMPARE(check.datasets[0].rank, 10);
        QCOMPARE(check.datasets[1].rank, 12);
        QCOMPARE(check.datasets[1].zeroRows, 1);
        QCOMPARE(check.pairs[0].classesOnlyInSecond, Strings{"d"});
        QCOMPARE(check.pairs[0].sharedRows, (std::vector<std::pair<Index, Index>>{{3, 9}}));
    }

    void eachSampleFileLoadsOrIsRefusedWithItsCause()
    {
        SKIP_WITHOUT_DATA();
        // By the start of the name: the shape and sum that SciPy reads, or the cause.
        const std::vector<std::pair<std::string, std::string>> outcomes{
            {"amazon_dslr_fc7", "498 x 4096 in 31"},
            {"dslr_decaf", "157 x 4096 in 10"},
            {"iris", "150 x 4 in 3, sum 2078"},
            {"quoted_nominal", "6 x 1 in 2, sum 242"},
            {"heart_scale", "270 x 13 in 2"},
            {"codebook", "32 x 128 in 0"},
            {"logical_sparse", "5 x 4 in 0, sum 5"},
            {"testmatrix", "3 x 5 in 0, sum 20"},
            {"testmulti", "3 x 5 in 0, sum 20"},
            {"testsparse_", "3 x 5 in 0, sum 20"},
            {"missing", "3 x 2 in 0, sum nan"},
            {"big_endian", "is square"},
            {"test3d", "3-dimensional"},
            {"testcomplex", "(complex)"},
            {"testsparsecomplex", "(complex)"},
            {"absolute", "images=FOLDER"},
            {"prefixed", "images=FOLDER"},
            {"relative", "images=FOLDER"},
            {"LICENSE", "LICENSE.txt: "},
            {"COPYRIGHT", "COPYRIGHT: "},
            {"", "there is no feature matrix"}};
        for (const auto &entry :
             std::filesystem::recursive_directory_iterator(dataPath("formats"))) {
            if (entry.is_directory())
                continue;
            std::string result = whyRefused(entry.path());
            if (result == "no InputError") {
                const Dataset dataset = loadFile(entry.path());
                result = fmt::format("{}: {} x {} in {}, sum {:.0f}", dataset.name, dataset.size(),
                                     dataset.width(), dataset.classCount(), dataset.features.sum());
            }
            const auto fits = [&](const auto &outcome) {
                return entry.path().filename().string().starts_with(outcome.first);
            };
            QVERIFY2(result.contains(std::ranges::find_if(outcomes, fits)->second), result.c_str());
        }
    }

    void publishedFeaturesLoad()
    {
        SKIP_WITHOUT_DATA();
        const Dataset usps = loadFile(dataPath("features/digits/USPS_vs_MNIST.mat"),
                                      {{"features", "X_src"}, {"labels", "Y_src"}});
        QCOMPARE(usps.size(), 1800);
        QCOMPARE(usps.width(), 256);
        QCOMPARE(loadFile(dataPath("features/googlenet/dslr.mat")).classCount(), 10);
        VERIFY_CONTAINS(joined(loadFile(dataPath("formats/dslr_decaf.mat")).notes),
                        "102 constant columns");
        const Dataset holidays = loadFile(dataPath("holidays-805/colour-histograms.npz"));
        QCOMPARE(holidays.sampleNames[holidays.queryRows.at(0)], "100000.jpg");
    }
};

SHIFTLAB_TEST(ArrayFormatsTest)
#include "ArrayFormatsTest.moc"
