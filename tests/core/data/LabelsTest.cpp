#include "core/base/Random.h"
#include "core/data/CellText.h"
#include "tests/support/TableFixture.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// Which column holds the labels, what they mean, and how files that are read together agree.
class LabelsTest : public QObject, TableFixture
{
    Q_OBJECT

    /// A column `w` of noise, and then the cells that `rest` gives each row.
    static std::string table(const std::string &header, int rows,
                             const std::function<std::string(int)> &rest)
    {
        Random random(3);
        std::string text = "w," + header + '\n';
        for (int row = 0; row < rows; ++row)
            text += fmt::format("{}.5,{}\n", random.below(1000), rest(row));
        return text;
    }

    static std::string labelled(const Strings &labels)
    {
        return table("label", int(labels.size()), [&](int row) { return labels[row]; });
    }

    static std::string restating(const Dataset &dataset)
    {
        Strings names;
        for (const Column &column : dataset.columns) {
            if (column.restatesLabels)
                names.push_back(column.name);
        }
        return joined(names);
    }

private Q_SLOTS:
    void spellingsOfOneClassAreMerged()
    {
        const std::string text = labelled({"cat", "Cat", "cat", "dog", "3", "3.0", "1.1", "1.10"});
        QCOMPARE(classesOf(read(text)), "cat cat cat dog 3 3 1.1 1.10");
        VERIFY_CONTAINS(joined(read(text).notes), "'Cat' as 'cat'");
        QCOMPARE(read(text, {{"match-case", "yes"}}).classCount(), 6);
        QCOMPARE(classesOf(read("\"w\",\"label\"\n\"0.5\",\"a\"\n\"1.5\",\"NA\"\n")), "a ");
    }

    void minusOneIsNoLabelUnlessItIsAClass()
    {
        QCOMPARE(classesOf(read(labelled({"0", "-1", "1", "2"}))), "0  1 2");
        QCOMPARE(classesOf(read(labelled({"-1", "+1"}))), "-1 1");
        QVERIFY(!read(labelled({"-1", "-1"})).hasLabels());
        const std::string either = labelled({"-1", "0", "1"});
        VERIFY_CONTAINS(refusal(either), "unlabelled=none or unlabelled=-1");
        QCOMPARE(classesOf(read(either, {{"unlabelled", "none"}})), "-1 0 1");
        QCOMPARE(classesOf(read(either, {{"unlabelled", "-1"}})), " 0 1");
    }

    void measurementsAreNoLabels()
    {
        const std::string prices =
            table("target", 50, [](int row) { return formatReal(row * 1.25); });
        VERIFY_CONTAINS(refusal(prices), "measurements, not classes");
        QCOMPARE(read(prices, {{"category", "target"}}).classCount(), 50);
        VERIFY_CONTAINS(
            refusal(table("target", 50, [](int row) { return std::to_string(row * 37); })),
            "measurements");
        QCOMPARE(read(table("label", 50, [](int row) { return formatReal(row % 9 * 0.5); }))
                     .classCount(),
                 9);
    }

    void twoCandidatesAreRefusedByName()
    {
        const auto cells = [](int row) { return fmt::format("k{},{}", row % 3, row % 2); };
        for (const char *header :
             {"category,churn", "class,survived", "colour,bought", "class,target"}) {
            const std::string text = table(header, 30, cells);
            for (const std::string_view name : split(header, ','))
                VERIFY_CONTAINS(refusal(text), fmt::format("labels={}", name));
        }
        const Dataset chosen = read(table("category,churn", 30, cells), {{"labels", "churn"}});
        QCOMPARE(joined(columnNames(chosen.columns)), "w, category");
        QCOMPARE(read(table("category,label", 30, cells)).width(), 2);
    }

    void aColumnThatRestatesTheLabelsIsMarked()
    {
        const auto cells = [](int row) {
            const int k = row % 3;
            return fmt::format("{},{},{:d},{:d},{},{},k{}", 7 - k, names("k0s", "k1s", "k2s")[k],
                               k == 1, k == 2, row == 9 ? 2 : k, names("red", "green", "blue")[k],
                               k);
        };
        const std::string header = "code,plural,is_1,is_2,nearly,colour,label";
        const Dataset dataset = read(table(header, 60, cells));
        QCOMPARE(dataset.width(), 7);
        QCOMPARE(restating(dataset), "code, plural, is_1, is_2");
        VERIFY_CONTAINS(joined(dataset.notes), "restates the labels");
        VERIFY_CONTAINS(joined(dataset.notes), "colour alone decides the class");
        QCOMPARE(restating(read(table(header, 60, cells), {{"keep", "code"}})),
                 "plural, is_1, is_2");
        QCOMPARE(restating(read(table(header, 60, cells), {{"features", "w+code"}})), "");
        QCOMPARE(restating(read(table(header, 6, cells))), "");
        QCOMPARE(contentOf(read(table(header, 60, cells), {{"labels", "none"}})),
                 contentOf(dataset));
    }

    void aLabelFileIsJoinedByTheColumnItShares()
    {
        const std::string text = "ward,w\n30,0.5\n10,1.5\n30,2.5\n";
        for (const char *labels : {"Ward,label\n10,a\n20,c\n30,b\n", "grade;ward\nb;30\na;10\n",
                                   "ward,a,b\n10,1,0\n30,0,1\n"}) {
            const Dataset dataset = read(text, {{"label-file", m_scratch.write("y.csv", labels)}});
            QCOMPARE(classesOf(dataset), "b a b");
            QCOMPARE(dataset.width(), 1);
        }
    }

    void aLabelFileMayBeOneHot()
    {
        const auto labelledBy = [&](std::string_view labels) {
            return Parameters{{"label-file", m_scratch.write("y.csv", labels).string()}};
        };
        const std::string text = "w\n0.5\n1.5\n2.5\n";
        QCOMPARE(classesOf(read(text, labelledBy("cat,dog,fox\n0,0,1\n0,1,0\n1,0,0\n"))),
                 "fox dog cat");
        QCOMPARE(classesOf(read(text, labelledBy("0.0 1.0\n1.0 0.0\n0.0 0.0\n"))), "1 0 ");
        QCOMPARE(classesOf(read(text, labelledBy("Title,,\ny_a,y_b,note\n0,1,x\n1,0,x\n0,1,\n"))),
                 "b a b");
        VERIFY_CONTAINS(refusal(text, labelledBy("a,b\n0,1\n1,1\n1,0\n")), "row 2 marks several");
    }

    void knownColumnsStayFeatures()
    {
        const Dataset source = read(
            "w,colour,size,seen,rooms,label\n0.5,red,S,13/01/1970,2,a\n1.5,blue,2,14/01/1970,3,b\n"
            "2.5,red,S,15/01/1970,2,b\n");
        const auto expected = [&](std::string_view text) {
            RunContext context;
            const Dataset dataset =
                loadDataset(expecting({m_scratch.write("new.csv", text)}, source.columns), context);
            return dataset.hasLabels() ? "labelled" : contentOf(dataset);
        };
        QCOMPARE(expected("W,Colour\n0.5,green\n1.5,green\n"),
                 "W number: 0.5|1.5\nColour category: green|green");
        QCOMPARE(expected("w,rooms\n0.5,2\n1.5,3\n2.5,2\n"),
                 "w number: 0.5|1.5|2.5\nrooms number: 2|3|2");
        QCOMPARE(expected("colour,size,seen,w\n,2,01/02/1970,\n"),
                 "colour category: \nsize category: 2\nseen date: 01/02/1970\nw number: ");
        QCOMPARE(expected("colour\nred\n"), "colour category: red");
        QCOMPARE(expected("w,kind\n0.5,a\n1.5,b\n2.5,a\n3.5,b\n"), "labelled");
    }

    void filesAgreeInEitherOrderAndReloadAlike()
    {
        const auto cells = [](int row) { return fmt::format("c{},{}", row % 3, row % 2); };
        const std::vector<std::array<std::string, 2>> pairs{
            {table("colour,label", 30, cells),
             table("colour", 20, [](int row) { return fmt::format("c{}", row % 3); })},
            {table("colour,rooms,label", 30, [&](int row) { return cells(row) + ",a"; }),
             table("colour,rooms", 20, cells)},
            {table("doors,label", 30, [](int row) { return row % 2 == 0 ? "2,a" : "5+,b"; }),
             table("doors", 20, [](int) { return "2"; })},
            {"0.5,1,a\n1.5,2,b\n2.5,1,b\n", "0.5,1\n1.5,2\n2.5,1\n"}};
        RunContext context;
        for (const auto &[sourceText, targetText] : pairs) {
            const DatasetOrigin source{m_scratch.write("s.csv", sourceText)};
            const DatasetOrigin target{m_scratch.write("t.csv", targetText)};
            const auto forwards = loadTogether({source, target}, {}, true, context);
            const auto backwards = loadTogether({target, source}, {}, true, context);
            const Dataset &read = forwards[1].front();
            QVERIFY2(!read.hasLabels() && read.width() == forwards[0].front().width(),
                     targetText.c_str());
            QCOMPARE(columnOf(read, 1).type, columnOf(forwards[0].front(), 1).type);
            QCOMPARE(forwards[0].front().origin, source);
            QCOMPARE(backwards[1].front().origin, source);
            QCOMPARE(backwards[0].front().contentHash, read.contentHash);
            QCOMPARE(loadDataset(read.origin, context).contentHash, read.contentHash);
        }
    }

    void theSourcesChoiceOfLabelsHoldsForTheTarget()
    {
        const std::string text = table(
            "grade,site", 30, [](int row) { return fmt::format("g{},s{}", row % 3, row % 2); });
        RunContext context;
        const auto both = loadTogether({{m_scratch.write("s.csv", text), {{"labels", "grade"}}},
                                        {m_scratch.write("t.csv", text)}},
                                       {}, true, context);
        QCOMPARE(both[1].front().contentHash, both[0].front().contentHash);
    }

    void thousandsOfReorderedColumnsLoadQuickly()
    {
        Random random(1);
        std::vector<DatasetOrigin> origins;
        for (const char *name : {"s.csv", "t.csv"}) {
            std::string text = "label";
            for (const Index column : random.permutation(6000))
                text += fmt::format(",gene{}", column);
            for (int row = 0; row < 20; ++row)
                text += fmt::format("\nc{},{}", row % 2,
                                    joined(Strings(6000, formatReal(row * 0.3)), ","));
            origins.push_back({m_scratch.write(name, text)});
        }
        RunContext context;
        const std::clock_t start = std::clock();
        QCOMPARE(loadTogether(origins, {}, true, context)[1].front().width(), 6000);
        QCOMPARE_LT(double(std::clock() - start) / CLOCKS_PER_SEC, 4); // Sanitizers are slow.
    }
};

SHIFTLAB_TEST(LabelsTest)
#include "LabelsTest.moc"
