#include "core/base/Csv.h"
#include "core/base/Random.h"
#include "core/data/CellText.h"
#include "core/data/ColumnChoices.h"
#include "core/data/DataCheck.h"
#include "core/data/Export.h"
#include "core/data/Preview.h"
#include "tests/support/TableFixture.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class TypedTablesTest : public QObject, TableFixture
{
    Q_OBJECT

    /// The only feature of a table that has these cells.
    std::string column(const Strings &cells, Parameters options = {})
    {
        std::string text = "x\tlabel\n";
        for (const std::string &cell : cells)
            text += cell + "\ta\n";
        options["keep"] = "x";
        return contentOf(read(text, options));
    }

private Q_SLOTS:
    void cellsDecideTheType()
    {
        QCOMPARE(column({"1.5", "NA", "?", "-2"}), "x number: 1.5|||-2");
        QCOMPARE(column({"red", "", "Red ", "red", "None"}), "x category: red||red|red|None");
        QCOMPARE(column({"Yes", "No", "N/A"}), "x yes-no: Yes|No|");
        QCOMPARE(column({"n", "n"}), "x category: n|n");
        QCOMPARE(column({"2", "4", "5+", "5+", "2"}), "x category: 2|4|5+|5+|2");
        QCOMPARE(column({"$1,200.50", "($3)", "$4"}), "x number: 1200.5|-3|4");
        QCOMPARE(column({"45%", "5 %"}), "x number: 0.45|0.05");
        QCOMPARE(column({"12 kg", "7.5 kg"}), "x number: 12|7.5");
        QCOMPARE(column({"3", "7"}, {{"category", "x"}}), "x category: 3|7");
        QCOMPARE(column({"0", "1"}, {{"yes-no", "x"}}), "x yes-no: 0|1");
        QCOMPARE(largestGap(read("paid,label\nyes,a\nNO,b\n").features, Matrix{{1}, {0}}), 0);
        VERIFY_CONTAINS(refusal("x,label\n1.5 kg,a\n2.5 kg,b\n3.5 lb,a\n"),
                        "'3.5 lb', not a number");
    }

    void datesAreDaysSince1970()
    {
        for (const char *date : {"2024-02-13 18:00", "2024-02-13T19:00:00+01:00",
                                 "13.02.2024 18:00:00", "2/13/2024 6:00 PM", "13/2/24 18:00",
                                 "13 Feb 2024 18:00", "February 13, 2024 18:00"}) {
            const Dataset dataset = read(fmt::format("seen\tw\n{}\t0.5\n", date));
            QVERIFY2(dataset.features(0, 0) == 19766.75, date);
        }
        QCOMPARE(column({"01/02/2024", "13/02/2024"}), "x date: 01/02/2024|13/02/2024");
        const std::string ambiguous = "seen,label\n01/02/1970,a\n";
        VERIFY_CONTAINS(refusal(ambiguous), "date-order=day-first");
        QCOMPARE(read(ambiguous, {{"date-order", "day-first"}}).features(0, 0), 31);
        QCOMPARE(read(ambiguous, {{"date-order", "month-first"}}).features(0, 0), 1);
        VERIFY_CONTAINS(refusal("seen,label\n2024-01-01,a\n2024-01-02,a\n2024-02-30,b\n"),
                        "'2024-02-30', not a date");
    }

    void aTableOfWordsHasAHeaderUnlessItsFirstRowRecurs()
    {
        const std::string rows = "round,red,a\nflat,red,b\nround,green,b\nflat,green,a\n";
        for (const std::string &text :
             {"cap,colour,label\n" + rows,
              "Mushrooms,,\ncap,colour,label\n" + rows + "Source: a guide,,\n"})
            QCOMPARE(contentOf(read(text)),
                     "cap category: round|flat|round|flat\ncolour category: red|red|green|green");
        QCOMPARE(classesOf(read(rows, {{"labels", "last"}})), "a b b a");
        QCOMPARE(read("island,w,h\nDream,1.5,2.5\nBiscoe,2.5,3.5\nDream,,\nTorgersen,,\n",
                      {{"labels", "none"}})
                     .size(),
                 4);
    }

    void aRowOfUnitsIsNeitherHeaderNorData()
    {
        for (const char *units : {"cm,kg,-", "(metres),[kilograms],", "-,-,"}) {
            QCOMPARE(contentOf(read(fmt::format(
                         "height,weight,label\n{}\n1.5,2.5,a\n3.5,4.5,b\n5.5,6.5,a\n", units))),
                     "height number: 1.5|3.5|5.5\nweight number: 2.5|4.5|6.5");
        }
    }

    void aFaultyFirstRowIsNoHeader()
    {
        VERIFY_CONTAINS(
            refusal("colour,width,label\nred,unsure,a\nred,2.5,b\nblue,3.5,a\nred,4.5,b\n"),
            "'unsure', not a number");
    }

    void numbersAfterManyGapsAreStillNumbers()
    {
        std::string text = "w,late,label\n";
        for (int row = 0; row < 30; ++row)
            text += fmt::format("0.5,{},a\n", row < 20 ? "" : "2");
        QCOMPARE(read(text).columns.at(1).type, ColumnType::Number);
    }

    void textThatTheSampledRowsMissIsStillACategory()
    {
        std::string text = "w,rare,label\n";
        for (int row = 0; row < 5000; ++row)
            text += fmt::format("0.5,{},a\n", row == 1 || row == 2 ? "late" : "");
        QCOMPARE(read(text).columns.at(1).categories, Strings{"late"});
    }

    void whatIsNoFeatureIsLeftOutWithAReason()
    {
        std::string text = "patient,w,sample_weight,story,visit_id,blank,counter,label\n";
        for (int row = 0; row < 40; ++row)
            text += fmt::format("{0}7,{1}.5,{1},it was day {0} of the trial,{1},,{0},c{1}\n", row,
                                row % 2);
        const Dataset dataset = read(text, {{"names", "patient"}});
        Strings reasons;
        for (const LeftOutColumn &each : dataset.leftOut)
            reasons.push_back(each.name + ": " + each.reason);
        QCOMPARE(joined(reasons),
                 "sample_weight: sample weights, story: free text, visit_id: an id, "
                 "blank: empty, counter: an id");
        QCOMPARE(read(text, {{"keep", "sample_weight"}}).width(), 2);
        QCOMPARE(read(text, {{"ignore", "visit_id"}}).sampleNames.at(1), "17");
    }

    void gapsStayInArraysToo()
    {
        RunContext context;
        const double infinite = std::numeric_limits<double>::infinity();
        exportDataset({.features = Matrix{{1, std::nan("")}, {infinite, 2}, {3, 4}}},
                      m_scratch / "gaps.npz", context);
        const Dataset dataset = loadFile(m_scratch / "gaps.npz");
        QCOMPARE(contentOf(dataset), "1 number: 1||3\n2 number: |2|4");
        QCOMPARE(dataset.missingValues, 2);
        QCOMPARE(contentOf(read("w,c,label\n1,x,a\n,,a\n3,y,b\n", {{"missing", "mean"}})),
                 "w number: 1|2|3\nc category: x||y");
    }

    void theHashCoversTheNamesOfCategories()
    {
        QCOMPARE_NE(read("c,label\nx,a\ny,b\n").contentHash,
                    read("c,label\nx,a\nz,b\n").contentHash);
        QCOMPARE(read("w,label\n1,a\n2,b\n").contentHash, read("h,label\n1,a\n2,b\n").contentHash);
    }

    void everyFormatGivesTheSameTable()
    {
        const std::string expected = "weight number: 0.5|1250.25||3e-07\n"
                                     "colour category: red|b & <é>|red|\n"
                                     "paid yes-no: true|false|true|true\n"
                                     "seen date: 2024-01-02|2024-03-04 12:30:00||1999-12-31";
        std::vector<DatasetOrigin> origins{{fixture("tables/sheets.xlsx"), {{"sheet", "visits"}}}};
        for (const char *name :
             {"pandas.csv", "sheets.xlsx", "pandas.tsv.gz", "openpyxl.xlsx", "xlsxwriter.xlsx",
              "plain.parquet", "categorical.parquet", "orange.tab", "weka.arff"})
            origins.push_back({fixture("tables") / name});
        RunContext context;
        for (const char *name : {"out.csv", "out.npz", "out.mat"})
            exportDataset(loadFile(origins[1].path), origins.emplace_back(m_scratch / name).path,
                          context);
        for (const auto &[path, options] : origins) {
            QVERIFY2(whyRefused(path, options) == "no InputError",
                     whyRefused(path, options).c_str());
            const Dataset dataset = loadFile(path, options);
            QVERIFY2(lowerCase(contentOf(dataset)) == expected,
                     (path.string() + contentOf(dataset)).c_str());
            QCOMPARE(classesOf(dataset), "a b a b");
            QCOMPARE(joined(dataset.sampleNames), "p1, p2, p3, p4");
        }
    }

    void anExportKeepsWhatLooksLikeNumbersOrGaps()
    {
        const Dataset dataset =
            read("w,zip,land,label\n0.5,1000,\"NA\",\"NA\"\n1.5,2000,EU,\"1.10\"\n"
                 "2.5,1000,NA,\"1.1\"\n3.5,2000,EU,NA\n",
                 {{"category", "zip"}});
        QCOMPARE(classesOf(dataset), "NA 1.10 1.1 ");
        RunContext context;
        for (const char *name : {"out.csv", "out.npz", "out.mat"}) {
            exportDataset(dataset, m_scratch / name, context);
            QCOMPARE(contentOf(loadFile(m_scratch / name)), contentOf(dataset));
            QCOMPARE(loadFile(m_scratch / name).contentHash, dataset.contentHash);
        }
    }

    void theOrderAndCaseOfColumnsChangeNoValue()
    {
        Random random(14);
        for (int trial = 0; trial < 30; ++trial) {
            std::vector<Strings> columns{{"id"},   {"size"}, {"count"}, {"colour"},
                                         {"paid"}, {"seen"}, {"label"}};
            for (Index row = 0, rows = 20 + random.below(40); row < rows; ++row) {
                const Strings cells{fmt::format("p{}", row),
                                    formatReal(double(random.below(999)) / 8),
                                    std::to_string(random.below(4)),
                                    fmt::format("c{}", random.below(3)),
                                    random.below(2) == 0 ? "no" : "yes",
                                    fmt::format("2024-03-{}", 10 + random.below(20)),
                                    fmt::format("k{}", random.below(3))};
                for (std::size_t i = 0; i < cells.size(); ++i)
                    columns[i].push_back(i > 0 && i < 6 && random.below(8) == 0 ? "" : cells[i]);
            }
            const auto written = [&](const Indices &order, bool capitals) {
                std::string text;
                for (std::size_t row = 0; row < columns[0].size(); ++row) {
                    Strings cells;
                    for (const Index i : order)
                        cells.push_back(columns[i][row]);
                    text += csvLine(cells);
                }
                return read(capitals ? QString::fromStdString(text).toUpper().toStdString() : text);
            };
            const Dataset plain = written({0, 1, 2, 3, 4, 5, 6}, false);
            const Dataset other = written(random.permutation(7), true);
            QCOMPARE(plain.width(), 5);
            QCOMPARE(other.labels, plain.labels);
            QCOMPARE(std::ssize(rowsInBoth(plain, other)), plain.size() - countRepeatedRows(plain));
        }
    }

    void theCheckMatchesByNameAndAllowsGaps()
    {
        const auto first = std::make_shared<const Dataset>(
            read("w,h,k,colour,label\n1,2,5,red,Cat\n2,4,,blue,dog\n4,8,5,red,dog\n3,6,5,,dog\n"));
        const auto second = std::make_shared<const Dataset>(
            read("age,Colour,W,label\n,green,1,cat\n3,RED,4,fox\n3,BLUE,1,cat\n",
                 {{"missing", "drop"}}));
        RunContext context;
        const DataCheck check = checkData({first, second}, context);
        QCOMPARE(check.datasets[0].constantTitles, Strings{"k"});
        QCOMPARE(check.datasets[0].rank, 1);
        QCOMPARE(check.datasets[0].fullRank, 3);
        const PairCheck &pair = check.pairs.at(0);
        QCOMPARE(pair.columnsOnlyInFirst, (Strings{"h", "k"}));
        QCOMPARE(pair.classesOnlyInFirst, Strings{"dog"});
        QVERIFY(pair.sharedRows == std::vector{RowPair(2, 1)});
    }

    void aChoiceAboutOneColumnBecomesOptions()
    {
        const Path file = m_scratch.write("table.csv", "a+b,w,notes,label\n1,0.5,x,p\n2,1.5,y,q\n");
        RunContext context;
        const std::vector<FileColumn> columns = previewOf({file}, context).columns;
        QCOMPARE(withRole({}, columns, 3, FieldRole::Features),
                 (Parameters{{"keep", "label"}, {"labels", "none"}}));
        QCOMPARE(withRole({{"ignore", "w+notes"}}, columns, 2, FieldRole::Names),
                 (Parameters{{"ignore", "w"}, {"names", "notes"}}));
        QCOMPARE(withType({{"date", "1"}}, columns, 0, ColumnType::Category),
                 (Parameters{{"category", "1"}}));
    }

    void realTablesLoadWithAndWithoutTheirLabels()
    {
        SKIP_WITHOUT_DATA();
        for (const auto &entry :
             std::filesystem::recursive_directory_iterator(dataPath("real-shifts"))) {
            const Path &path = entry.path();
            if (path.extension() != ".csv" && path.extension() != ".npz")
                continue;
            const Dataset dataset = loadFile(path);
            QVERIFY2(dataset.hasLabels() && dataset.leftOut.empty(), path.c_str());
            QVERIFY2(std::ranges::none_of(dataset.columns, &Column::restatesLabels), path.c_str());
            if (path.extension() != ".csv")
                continue;
            std::string unlabelled;
            const std::string text = readFile(path);
            for (const std::string_view line : split(text, '\n'))
                unlabelled.append(line.substr(0, line.rfind(','))) += '\n';
            QVERIFY2(contentOf(read(unlabelled, {{"labels", "none"}})) == contentOf(dataset),
                     path.c_str());
        }
    }
};

SHIFTLAB_TEST(TypedTablesTest)
#include "TypedTablesTest.moc"
