#include "core/model/Encoding.h"
#include "core/session/Import.h"
#include "tests/core/model/TableWriters.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// How columns are matched, encoded and scaled.
class ColumnsTest : public QObject
{
    Q_OBJECT

    /// Three overlapping classes, with columns in different units, categories and gaps.
    static std::vector<WrittenColumn> survey(std::uint64_t seed, double shift)
    {
        Random random(seed);
        std::vector<WrittenColumn> columns{{"income", true}, {"age", true}, {"height", true},
                                           {"region"},       {"smoker"},    {"label"}};
        for (int row = 0; row < 90; ++row) {
            const Index label = random.below(3);
            const auto number = [&](double unit) {
                return fmt::format("{:.3f}", unit * (double(label) + shift + random.normal()));
            };
            const Strings cells{
                number(9000),
                number(12),
                number(0.1),
                std::array{"north", "south", "east", "west"}.at(random.below(2) + label),
                random.below(4) <= label ? "yes" : "no",
                std::array{"low", "mid", "high"}.at(label)};
            for (auto [column, cell] : std::views::zip(columns, cells))
                column.cells.push_back(column.heading != "label" && random.below(15) == 0 ? ""
                                                                                          : cell);
        }
        return columns;
    }

    static std::vector<WrittenColumn> disguised(const std::vector<WrittenColumn> &columns,
                                                Random &random)
    {
        std::vector<WrittenColumn> changed;
        for (const Index position : random.permutation(std::ssize(columns))) {
            WrittenColumn &column = changed.emplace_back(columns[position]);
            const auto capitalise = [](std::string &text) {
                std::ranges::transform(text, text.begin(), ::toupper);
            };
            if (random.below(2) == 0)
                capitalise(column.heading);
            if (random.below(2) == 0)
                std::ranges::for_each(column.cells, capitalise);
        }
        return changed;
    }

    Strings predictions(const char *method, const std::string &source,
                        const std::string &target) const
    {
        RunContext context;
        const RunResult run = runMethod(
            {method}, importDatasets({{m_folder / source}, {m_folder / target}}, {}, context));
        if (!run.classified())
            return {run.message};
        Strings classes;
        for (const int label : run.classified()->predictions.labels)
            classes.push_back(lowerCase(run.classified()->classNames[label]));
        return classes;
    }

    Encoding encodingOf(const char *source, const char *target) const
    {
        const Dataset first = loadFile(m_folder.write("first.csv", source));
        const Dataset second = loadFile(m_folder.write("second.csv", target));
        return fitEncoding({&first, &second}, ColumnOrder::ByName);
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void orderCaseAndFormatChangeNoPrediction()
    {
        const auto source = survey(1, 0);
        const auto target = survey(2, 0.5);
        writeTable(source, m_folder / "plain-source.csv");
        writeTable(target, m_folder / "plain-target.csv");
        constexpr auto formats = names(".csv", ".tsv.gz", ".arff", ".tab", ".xlsx", ".parquet");
        Random random(3);
        for (const char *method : {"auto", "ils"}) {
            const Strings expected = predictions(method, "plain-source.csv", "plain-target.csv");
            QCOMPARE(expected.size(), 90U);
            for (const auto [format, other] :
                 std::views::zip(formats, random.permutation(formats.size()))) {
                const std::array files{fmt::format("source{}", format),
                                       fmt::format("target{}", formats.at(other))};
                writeTable(disguised(source, random), m_folder / files[0]);
                writeTable(disguised(target, random), m_folder / files[1]);
                QVERIFY2(predictions(method, files[0], files[1]) == expected,
                         fmt::format("{} from {} to {}", method, files[0], files[1]).c_str());
            }
        }
    }

    /// Longer and wider than the readers' batches, with the labels between the features.
    void aLongTableKeepsEveryCellInItsPlace()
    {
        constexpr Index rows = 31'000;
        constexpr auto words = names("", "blue", "red");
        Random random(1);
        std::vector<WrittenColumn> columns;
        Matrix expected(rows, 27);
        for (Index column = 0; column < expected.cols(); ++column) {
            const bool isCategory = column % 13 == 0;
            WrittenColumn &own = columns.emplace_back(fmt::format("x{}", column), !isCategory);
            for (Index row = 0; row < rows; ++row) {
                const Index value = random.below(isCategory ? 3 : 50) - 1; // -1 is a gap.
                expected(row, column) = double(value);
                own.cells.push_back(isCategory  ? std::string(words.at(value + 1))
                                    : value < 0 ? ""
                                                : std::to_string(value));
            }
        }
        Labels labels;
        WrittenColumn classes{"label"};
        for (Index row = 0; row < rows; ++row)
            classes.cells.emplace_back(labels.emplace_back(random.below(2)) == 0 ? "a" : "b");
        columns.insert(columns.begin() + 5, classes);
        for (const char *name : {"long.csv", "long.parquet"}) {
            writeTable(columns, m_folder / name);
            const Dataset dataset = loadFile(m_folder / name);
            QVERIFY(dataset.labels == labels);
            QCOMPARE(dataset.missingValues, (expected.array() < 0).count());
            QCOMPARE(
                largestGap(dataset.features.array().isNaN().select(-1, dataset.features), expected),
                0);
        }
    }

    void aCategoryBecomesIndicatorsAndAGapTheMean()
    {
        const Encoding encoding =
            encodingOf("size,colour,label\n1.5,red,a\n2.5,blue,b\n5,red,b\n3,blue,a\n",
                       "Colour,Size,label\nRED,2.5,a\ngreen,,a\nblue,5.5,b\nblue,4,a\nred,4,b\n");
        const Dataset target = loadFile(m_folder / "second.csv");
        QCOMPARE(*(*encoding.encoders[1])(target),
                 Matrix({{0, 1, 2.5}, {0, 0, 4}, {1, 0, 5.5}, {1, 0, 4}, {0, 1, 4}}));
        VERIFY_CONTAINS(joined(encoding.notes), "count as gaps: green");
    }

    void datesOfAnotherPeriodAreNotUsed()
    {
        const char *source =
            "x,joined,label\n1.5,2019-01-03,a\n2.5,2019-06-01,b\n0.5,2019-06-01,a\n";
        QCOMPARE(encodingOf(source, "x,joined,label\n1.5,2019-03-03,a\n2.5,2019-04-03,b\n")
                     .encoders[0]
                     ->outputWidth(),
                 2);
        VERIFY_CONTAINS(
            joined(
                encodingOf(source, "x,joined,label\n1.5,2021-03-03,a\n2.5,2021-04-03,b\n").notes),
            "another period in second");
    }

    void onlyColumnsInDifferentUnitsAreScaled()
    {
        const auto isScaled = [](const Matrix &rows) {
            const Dataset dataset{.features = rows};
            return !fitEncoding({&dataset}, ColumnOrder::ByName).commonScale.stages.empty();
        };
        Random random(1);
        Matrix rows = random.normal(200, 30);
        QVERIFY(!isScaled(rows));
        rows.col(4) *= 1000;
        QVERIFY(isScaled(rows));

        // Sparse counts, a few of which are far commoner than the rest.
        Matrix counts = (random.normal(200, 100).array() - 1).max(0).round();
        counts.leftCols(8) *= 15;
        QVERIFY(!isScaled(counts));
    }
};

SHIFTLAB_TEST(ColumnsTest)
#include "ColumnsTest.moc"
