#include "core/base/Random.h"
#include "core/base/TextFile.h"
#include "core/session/Import.h"
#include "tests/support/TableFixture.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class TextFormatsTest : public QObject, TableFixture
{
    Q_OBJECT

    const Matrix m_expected{{0.5, -2}, {1250.25, 4}, {3.5, 6.5}};
    const std::string m_clean = "w,h,label\n0.5,-2,é\n1250.25,4,b\n3.5,6.5,é\n";

private Q_SLOTS:
    void everySpellingGivesTheSameDataset()
    {
        const Strings spellings{
            m_clean,
            "\xef\xbb\xbf" + m_clean,
            recoded("\xef\xbb\xbf" + m_clean, "UTF-8", "UTF-16LE"),
            recoded("\xef\xbb\xbf" + m_clean, "UTF-8", "UTF-16BE"),
            "w;h;label\r\n0,5;-2;é\r\n1.250,25;4;b\r\n3,5;6,5;é\r\n;;\r\n",
            "w\th\tclass\r0.5\t-2\té\r1250.25\t4\tb\r3.5\t6.5\té",
            ("\"w\",\"h\nin "
             "cm\",\"label\"\n\"0,5\",\"−2\",\"é\"\n\"1250,25\",4,b\n\"3,5\",\"6,5\",é\n"),
            "Survey 2024,,\n,,\nw,h,kind\n0.5,-2,é\n\n\"1,250.25\",4,b\n3.5,6.5,é\nTotal,8.5,\n",
            ("sep=;\nid;file;w;h;label;\n7;a.jpg;0.5;-2;é;\n8;b.jpg;1250.25;4;b;\n9;c.jpg;3.5;6.5;"
             "é;"
             "\n"),
            ",0,1,label\n0,0.5,-2,é\n1,1250.25,4,b\n2,3.5,6.5,é\n",
            "w h label\n\"1\" 0.5 -2 é\n\"2\"  1250.25 4 b\n\"3\" 3.5   6.5 é\n",
            "0.5, -2, é\n1.25025e3, +4, b\n# checked\n3.5, 6.5, é\n",
            "w, h, notes, label\n0.5, -2, \"\", é\n1250.25, 4, \"x,\", b\n3.5, 6.5, \"\", é\n",
            "é 1:0.5 2:-2\nb qid:1 1:1250.25 2:4 # remark\né 1:3.5 2:6.5\n",
            "é 0:0.5 1:-2\r\nb 0:1250.25 1:4\r\né 0:3.5 1:6.5",
            "% remark\n@RELATION r\n@attribute 'the w' real\n@attribute h numeric\n"
                + std::string("@attribute kind {'é', b}\n@data\n")
                + "0.5,-2,'é'\n{0 1250.25, 1 4, 2 b}\n{0 3.5, 1 6.5}\n"};
        for (const std::string &text : spellings) {
            QVERIFY2(refusal(text) == "no InputError", (text + refusal(text)).c_str());
            const Dataset dataset = read(text);
            QVERIFY2(largestGap(dataset.features, m_expected) == 0, text.c_str());
            QCOMPARE(classesOf(dataset), "é b é");
        }
    }

    void otherEncodingsAreNamed()
    {
        const std::string latin = recoded(m_clean, "UTF-8", "windows-1252");
        VERIFY_CONTAINS(refusal(latin), "line 2 is not UTF-8");
        QCOMPARE(classesOf(read(latin, {{"encoding", "windows-1252"}})), "é b é");
    }

    void faultsAreNamed()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"w,h\n1.5,2.5\n3.5,x\n5.5,6.5\n7.5,8.5\n9.5,1.5\n", "is 'x', not a number"},
            {"w,h\n1.5,2.5\n3.5\n5.5,6.5\n", "line 3 has 1 cell"},
            {"w,h\n1.5,2.5\n\"3.5,4\n", "line 3 opens a quotation"},
            {"w\th\n1,234\t5,678\n2,345\t6,789\n", "decimal=comma"},
            {"w,h\nx,2.5\n3.5,4.5\n5.5,6.5\n", "(line 2), column 1 (w) is 'x'"},
            {"w,h,label\n", "no rows of data"},
            {"1 1:2 99999999999999:1\n", "of memory"},
            {"1 1:2\n2 1:3\n1 1:x\n", "line 3 has '1:x'"},
            {"", "empty"}};
        for (const auto &[text, cause] : cases)
            VERIFY_CONTAINS(refusal(text), cause);
    }

    void refusedGapsAreNamed()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"w,h\n1.5,2.5\n3.5,\n", "row 2 (line 3), column 2 (h) is missing"},
            {"w,h\n1.5,NaN\n3.5,4.5\n", "row 1 (line 2), column 2 (h) is missing"},
            {"1.5,2.5\n-inf,4.5\n", "row 2 (line 2), column 1 is infinite"},
            {"w,h\n1.5,2.5\n1e999,4.5\n", "column 1 (w) is infinite"},
            {"id,w,label\np,,a\nq,1.5,b\nr,2.5,a\n", "(line 2), column 2 (w) is missing"},
            {"id,w,label\np,1.5,a\nq,2.5,b\nr,,a\n", "(line 4), column 2 (w) is missing"}};
        for (const auto &[text, cause] : cases) {
            VERIFY_CONTAINS(refusal(text, {{"missing", "refuse"}}), cause);
            QCOMPARE(read(text).features.array().isNaN().count(), 1);
        }
    }

    void missingValuesFollowThePolicy()
    {
        const std::string text = "w,h,label\n1,2,a\n,4,b\n5,6,c\n";
        const Dataset dropped = read(text, {{"missing", "drop"}});
        QCOMPARE(classesOf(dropped), "a c");
        QCOMPARE(dropped.features(1, 1), 6);
        QCOMPARE(dropped.missingValues, 1);
        QCOMPARE(dropped.fileRows, (Indices{0, 2}));
        QCOMPARE(read(text, {{"missing", "mean"}}).features(1, 0), 3);
        QCOMPARE(read(text, {{"missing", "zero"}}).features(1, 0), 0);
    }

    void labelsAreGuessedOnlyWherePlain()
    {
        QCOMPARE(classesOf(read("0.5,1.5,3\n2.5,0.1,7\n1.5,0.2,3.0\n")), "3 7 3");
        const std::string counts = "5,1,3\n2,8,7\n1,4,3\n";
        QVERIFY(!read(counts).hasLabels());
        QCOMPARE(classesOf(read(counts, {{"labels", "last"}})), "3 7 3");
        QCOMPARE(read("x,y\n0.5,1.5\n2.5,0.1\n").width(), 2);
        QCOMPARE(read(m_clean, {{"labels", "none"}}).width(), 2);
        QCOMPARE(read("a,b,c,d\n1,5,3,4\n2,8,7,5\n", {{"features", "a+c..d"}}).width(), 3);
    }

    void theClassesOfAWideTableAreNoIds()
    {
        std::string text;
        for (int row = 0; row < 40; ++row)
            text += joined(Strings(3000, "0.123456789"), ",") + fmt::format(",c{}\n", row / 2);
        QCOMPARE(read(text).classCount(), 20);
    }

    void labelsComeFromASecondFile()
    {
        const std::string table = "id,w,h\np,0.5,-2\nq,1250.25,4\nr,3.5,6.5\n";
        for (const char *labels : {"é\nb\né\n", "label\r\né\r\nb\r\né", "é b é",
                                   "Labels\n\nid,class\nr,é\np,é\nq,b\n", "s,b\nr,é\nq,b\np,é\n"}) {
            QCOMPARE(classesOf(read(table, {{"label-file", m_scratch.write("y.txt", labels)}})),
                     "é b é");
        }
        const auto labelledBy = [&](std::string_view labels) {
            return Parameters{{"label-file", m_scratch.write("y.txt", labels).string()}};
        };
        QCOMPARE(classesOf(read(table, labelledBy("target\nb\ntarget\n"))), "target b target");
        VERIFY_CONTAINS(refusal(table, labelledBy("a\nb\na\nb\n")), "4 labels for 3 samples");
        VERIFY_CONTAINS(refusal(table, labelledBy("label\na\n\nb\n")), "2 labels for 3 samples");
        VERIFY_CONTAINS(refusal(table, labelledBy("a b \xe9")), "line 1 is not UTF-8");
    }

    void aDomainColumnGivesSeveralDatasets()
    {
        const Path file =
            m_scratch.write("both.csv", "domain,w,label\nday,1,a\nnight,2,b\nday,3,b\n");
        RunContext context;
        const auto datasets = importDatasets({{file}}, {}, context);
        QCOMPARE(datasets.size(), 2);
        QCOMPARE(datasets[0]->name, "both:day");
        QCOMPARE(classesOf(*datasets[0]), "a b");
        QCOMPARE(datasets[0]->fileRows, (Indices{0, 2}));
        QCOMPARE(reloadDataset(recordOf(*datasets[1]), context)->features(0, 0), 2);
        VERIFY_CONTAINS(whyRefused(file), "the domains day, night");
    }

    void sparseFilesReadTogetherAgreeOnTheirColumns()
    {
        RunContext context;
        const auto datasets = importDatasets({{m_scratch.write("a.svm", "1 1:1\n2 2:1\n")},
                                              {m_scratch.write("b.svm", "1 0:1\n2 4:1\n")}},
                                             {}, context);
        const Matrix sparse{{0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}};
        QCOMPARE(largestGap(reloadDataset(recordOf(*datasets[0]), context)->features, sparse), 0);
    }

    void aZeroInTheNarrowerSparseFileCountsForBoth()
    {
        RunContext context;
        const auto datasets = importDatasets({{m_scratch.write("wide.svm", "1 1:1\n2 3:1\n")},
                                              {m_scratch.write("narrow.svm", "1 0:1\n2 1:1\n")}},
                                             {}, context);
        QCOMPARE(largestGap(datasets[0]->features, Matrix{{0, 1, 0, 0}, {0, 0, 0, 1}}), 0);
        QCOMPARE(largestGap(datasets[1]->features, Matrix{{1, 0, 0, 0}, {0, 1, 0, 0}}), 0);
    }

    void nominalAttributesAreCategories()
    {
        const Dataset dataset =
            read("@relation r\n@attribute c {r,g,b}\n@attribute k {x,y}\n@data\ng,x\nb,?\n");
        QCOMPARE(dataset.columns.at(0).categories, (Strings{"b", "g"}));
        QCOMPARE(largestGap(dataset.features, Matrix{{1}, {0}}), 0);
        QCOMPARE(dataset.labels, (Labels{0, noLabel}));
    }

    void mangledTextIsReadOrRefused()
    {
        Random random(5);
        constexpr std::string_view noise = ",;\t\"'\n\r #{}:@-.e0";
        for (const std::string &text :
             Strings{m_clean, "1 1:2 3:4\n2 2:1\n", "a/b.jpg 1\nc.png 2\n",
                     "@relation r\n@attribute a real\n@attribute k {x,y}\n@data\n1,x\n{0 2}\n"}) {
            for (int trial = 0; trial < 100; ++trial) {
                std::string mangled = text;
                const Indices places = random.permutation(std::ssize(text));
                const Indices marks = random.permutation(std::ssize(noise));
                for (int i = 0; i <= trial % 6; ++i)
                    mangled[places[i]] = noise[marks[i]];
                const std::string result =
                    refusal(mangled.substr(0, trial % 3 ? text.size() : places.back()));
                QVERIFY2(!result.contains("basic_string") && !result.contains("vector::"),
                         (mangled + result).c_str());
            }
        }
    }
};

SHIFTLAB_TEST(TextFormatsTest)
#include "TextFormatsTest.moc"
