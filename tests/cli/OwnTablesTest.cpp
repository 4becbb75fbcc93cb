#include "core/base/Csv.h"
#include "core/base/Random.h"
#include "core/deep/Architectures.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// From people's own tables to their predictions, through the real command line.
class OwnTablesTest : public QObject
{
    Q_OBJECT

    static Path sample(const std::string &name) { return fixture("cases/" + name); }

    static CommandResult run(const Path &source, const std::string &target,
                             const Strings &more = {})
    {
        Strings arguments{"run",  "--source", source,        "--target",
                          target, "--method", "source-only", "--json"};
        arguments.append_range(more);
        return runCli(arguments);
    }

    static std::vector<Strings> cellsOf(const std::string &csv)
    {
        std::vector<Strings> rows;
        for (const std::string_view line : split(trimmed(csv), '\n'))
            rows.push_back(split(trimmed(line), ',') | std::ranges::to<Strings>());
        return rows;
    }

    Path trained(const Path &source, const Path &target) const
    {
        const Path session = m_folder / "model.shiftlab";
        run(source, target, {"--save", session});
        return session;
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void columnsAndClassesAreMatchedByName_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("target");
        QTest::addColumn<double>("least");
        QTest::addColumn<double>("most");
        QTest::addColumn<QString>("note");
        const auto add = [](const char *source, const char *target, double least, double most,
                            const char *note) {
            QTest::newRow(target) << source << target << least << most << note;
        };
        add("capitals/s.csv", "capitals/t_perm_case.csv", 94.6, 94.7, "");
        add("columns/s.csv", "columns/t-one-dropped-one-added.csv", 85, 100, "not used: income");
        add("columns/s.csv", "columns/t-order-one-renamed.csv", 95, 100, "not used: age_years");
        add("columns/s.csv", "columns/t-Cat.csv", 100, 100, "'Cat' is 'cat'");
        add("arff/s.arff", "arff/t.arff", 100, 100, "");
        add("leak/s.csv", "leak/t.csv", 15, 50, "restate the labels");
        add("units/units_s.csv", "units/units_t.csv", 99, 100, "one scale");
    }

    void columnsAndClassesAreMatchedByName()
    {
        QFETCH(const QString, source);
        QFETCH(const QString, target);
        QFETCH(const double, least);
        QFETCH(const double, most);
        QFETCH(const QString, note);
        const CommandResult result =
            run(sample(source.toStdString()), sample(target.toStdString()));
        QVERIFY2(result.status == 0, result.errors.c_str());
        const double accuracy = result.json()["runs"][0]["accuracy"];
        QCOMPARE_GE(accuracy, least);
        QCOMPARE_LE(accuracy, most);
        VERIFY_CONTAINS(result.errors, note.toStdString());
    }

    void tooLittleInCommonIsRefused()
    {
        const Path other =
            m_folder.write("other.csv", "height,b,c,d\n1.5,2.5,3.5,4.5\n2.5,1.5,0.5,3.5\n");
        const CommandResult result = run(sample("columns/s.csv"), other);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.errors, "only 1 column in common");
    }

    void featuresOfTwoBackbonesAreRefused()
    {
        const CommandResult result =
            run(fixture("sessions/bright").string() + ":backbone=hog",
                fixture("sessions/dim").string() + ":backbone=colour-histogram");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.errors, "use one backbone for both");
    }

    void rowsInBothDomainsAreNoted()
    {
        VERIFY_CONTAINS(run(sample("columns/s.csv"), sample("columns/s.csv")).errors, "rows of");
        QVERIFY(!run(sample("columns/s.csv"), sample("columns/t.csv")).errors.contains("rows of"));
    }

    void predictionsGiveTheRowsOfTheUsersFile()
    {
        const Path file = m_folder / "dropped.csv";
        run(sample("dropped/s.csv"), sample("dropped/t.csv").string() + ":missing=drop",
            {"--predictions", file, "--probabilities"});
        const std::vector<Strings> rows = cellsOf(readFile(file));
        QCOMPARE(joined(rows.front()), "row, predicted, name, confidence, p_cat, p_dog, p_fox");
        QCOMPARE_LT(rows.size(), cellsOf(readFile(sample("dropped/t.csv"))).size());
        for (const Strings &cells : rows | std::views::drop(1))
            QCOMPARE(cells[2], "p" + cells[0]);
    }

    void aModelNeedsNoOtherFile()
    {
        copy(sample("columns"), m_folder / "gone");
        const Path session = trained(m_folder / "gone/s.csv", m_folder / "gone/t.csv");
        remove_all(m_folder / "gone");
        QVERIFY(runCli({"predict", session, sample("predict/new.csv"), "--run", "1", "--json"})
                    .json()["predicted"][0]
                == "cat");

        const Path fewer = m_folder.write("fewer.csv", "height,weight,age\n1.5,2.5,0.5\n");
        VERIFY_CONTAINS(runCli({"predict", session, fewer, "--run", "1"}).errors,
                        "that the model needs: speed");
    }

    void aModelFillsGapsWithItsOwnValues()
    {
        const Path session = trained(sample("predict/s.csv"), sample("predict/t.csv"));
        QVERIFY(runCli({"predict", session, sample("predict/gap.csv"), "--run", "1", "--json"})
                    .json()["predicted"][0]
                == "dog");
    }

    void aRowGetsTheSameAnswerAloneAsInABatch()
    {
        std::string table = "colour,size,code,label\n";
        Random random(1);
        for (int row = 0; row < 60; ++row) {
            table += csvLine({row % 3 == 0   ? "red"
                              : row % 2 == 0 ? "green"
                                             : "blue",
                              formatReal(100 * random.normal()), row % 5 == 0 ? "A" : "7",
                              row % 3 == 0 ? "ripe" : "raw"});
        }
        const Path session =
            trained(m_folder.write("s.csv", table), m_folder.write("t.csv", table));
        const Strings lines{"7,RED,12.5\n", "A,purple,3\n", "7,green,\n"};
        const auto predict = [&](const std::string &rows) {
            const CommandResult result =
                runCli({"predict", session, m_folder.write("new.csv", "code,Colour,size\n" + rows),
                        "--run", "1", "--json", "--probabilities"});
            return result.status == 0 ? result.json()["probabilities"]["ripe"]
                                      : nlohmann::json::array({result.errors});
        };
        const nlohmann::json batch = predict(joined(lines, ""));
        QVERIFY2(batch.size() == 3 && batch[0] > 0.5 && batch[2] < 0.5, batch.dump().c_str());
        for (std::size_t row = 0; row < lines.size(); ++row)
            QCOMPARE(predict(lines[row])[0].dump(), batch[row].dump());
    }

    void changedWeightsAreRefused()
    {
        Random random(1);
        const Path weights =
            m_folder.write("own.safetensors", encodeSafetensors(smallTrunk(random)));
        const Path session = m_folder / "pictures.shiftlab";
        const CommandResult first = run(fixture("sessions/bright"), fixture("sessions/dim"),
                                        {"--backbone", weights, "--save", session});
        QVERIFY2(first.status == 0, first.errors.c_str());
        const Strings predict{"predict", session, fixture("sessions/dim"), "--run", "1"};
        QCOMPARE(runCli(predict).status, 0);
        m_folder.write("own.safetensors", encodeSafetensors(smallTrunk(random)));
        VERIFY_CONTAINS(runCli(predict).errors, "have changed since");
    }

    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str()); }
};

SHIFTLAB_TEST(OwnTablesTest)
#include "OwnTablesTest.moc"
