#include "core/analysis/Latent.h"
#include "core/base/Csv.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Another program's predictions as a run, through the real command line.
class AddRunTest : public QObject
{
    Q_OBJECT

    static constexpr Index rowCount = 90;

    /// Wrong on every fifth row.
    std::string predictedFor(Index row) const
    {
        return m_target.classNames[(m_target.labels[row] + (row % 5 == 0 ? 1 : 0)) % 3];
    }

    /// A line for each row, the last row first.
    std::string tableOf(const Strings &header, const std::function<Strings(Index)> &cells) const
    {
        std::string text = csvLine(header);
        for (Index row = rowCount - 1; row >= 0; --row)
            text += csvLine(cells(row));
        return text;
    }

    std::string byRow() const
    {
        return tableOf({"row", "predicted"}, [this](Index row) {
            return Strings{std::to_string(row), predictedFor(row)};
        });
    }

    CommandResult add(const std::string &name, const std::string &table,
                      const Strings &more = {}) const
    {
        Strings arguments{"add-run",
                          session(),
                          "--json",
                          "--name",
                          name,
                          "--predictions",
                          m_folder.write("p.csv", table)};
        arguments.append_range(more);
        return runCli(arguments);
    }

    Path session() const { return m_folder / "s.shiftlab"; }

    const ScratchFolder m_folder;
    const Dataset m_target = Blobs{.name = "target", .shift = 2, .seed = 2}.make();

private Q_SLOTS:
    void init()
    {
        writeCsv(Blobs().make(), m_folder / "source.csv");
        writeCsv(m_target, m_folder / "plain.csv");
        std::string named;
        const std::string plain = readFile(m_folder / "plain.csv");
        for (const auto [line, text] : std::views::enumerate(split(trimmed(plain), '\n')))
            named += fmt::format("{},{}\n", line == 0 ? "id" : fmt::format("s{}", line - 1), text);
        QCOMPARE(runCli({"run", "--source", m_folder / "source.csv", "--target",
                         m_folder.write("target.csv", named), "--method", "source-only", "--method",
                         "baseline", "--save", session()})
                     .status,
                 0);
    }

    void everyLayoutGivesTheSameScore()
    {
        std::string inOrder;
        for (Index row = 0; row < rowCount; ++row)
            inOrder += predictedFor(row) + '\n';
        const auto named = [this](Index row) {
            return Strings{predictedFor(row), fmt::format("S{}", row)};
        };
        const auto probable = [this](Index row) {
            Strings cells{std::to_string(row)};
            for (const char *name : {"c", "a", "b"})
                cells.emplace_back(predictedFor(row) == name ? "0.8" : "0.1");
            return cells;
        };
        for (const auto &[name, table] : std::map<std::string, std::string>{
                 {"rows", byRow()},
                 {"names", tableOf({"Prediction", "name"}, named)},
                 {"own heading", tableOf({"predicted", "id"}, named)},
                 {"bare", inOrder},
                 {"headed", "y_pred\n" + inOrder},
                 {"pandas", tableOf({"", "c", "a", "b"}, probable)},
                 {"probabilities", tableOf({"row", "p_c", "p_a", "p_b"}, probable)}}) {
            const CommandResult result = add(name, table);
            QVERIFY2(result.status == 0, (name + ": " + result.errors).c_str());
            VERIFY_NEAR(result.json()["runs"][0]["accuracy"], 80, 1e-9);
        }
        VERIFY_NEAR(loadSession(session()).runs[7]->classified()->predictions.confidence(3), 0.8,
                    1e-6);
    }

    void itStandsBesideTheOtherRuns()
    {
        QCOMPARE(add("coral", byRow(), {"--source", m_folder / "source.csv", "--target", "target"})
                     .status,
                 0);
        const nlohmann::json summary = runCli({"show", session(), "--json"}).json()["summary"];
        const nlohmann::json &own = summary["coral (added)"];
        VERIFY_NEAR(own["gain"]["mean"], 80 - double(summary["source-only"]["accuracy"]), 1e-9);
        VERIFY_NEAR(own["gain-over-baseline"]["mean"], 80 - double(summary["baseline"]["accuracy"]),
                    1e-9);
        QCOMPARE(runCli({"verdict", session(), "--json"}).json()["runs"][2]["id"], 3);
        QCOMPARE(runCli({"suggest", session(), "--run", "3", "--count", "5"}).status, 0);
        QCOMPARE(runCli({"replay", session()}).status, 0);
        VERIFY_CONTAINS(add("coral", byRow()).errors, "run 3 is coral on this task already");

        const Path labels =
            m_folder.write("labels.csv", "row,label\n0," + std::string(m_target.classOf(0)));
        QCOMPARE(runCli({"labels", session(), "--import", labels, "--refit", "--json"})
                     .json()["runs"]
                     .size(),
                 2U);
    }

    void whatDoesNotFitIsNamed()
    {
        const auto with = [this](const std::map<Index, Strings> &changed) {
            return tableOf({"row", "predicted"}, [&](Index row) {
                return changed.contains(row) ? changed.at(row) : Strings{std::to_string(row), "a"};
            });
        };
        const std::string before = readFile(session());
        const auto halves = [](Index row) { return Strings{std::to_string(row), "0.25", "0.25"}; };
        for (const auto &[table, message] : std::vector<std::pair<std::string, std::string>>{
                 {with({{4, {"90", "a"}}, {7, {"8", "a"}}}),
                  "1 row unknown: 90; 1 row repeated: 8 (s8); 2 rows missing: 4 (s4), 7 (s7)"},
                 {with({{4, {"4", "zebra"}}}), "1 class unknown: zebra; the source has a, b, c"},
                 {with({{4, {"4", ""}}}), "only an open set allows: 4 (s4)"},
                 {"name,predicted\nnobody,a\n", "1 row unknown: 'nobody'"},
                 {"row,name,predicted\n0,s1,a\n", "row 0 of target is 's0', not 's1'"},
                 {"predicted\na\nb\n", "it has 2 rows and target has 90"},
                 {"file,predicted\nx,a\n", "it needs the column row or name"},
                 {"row,guess\n0,a\n", "it needs the column predicted"},
                 {tableOf({"row", "p_a", "p_b"}, halves), "sum to 0.5, not to 1; it lacks p_c"},
                 {tableOf({"row", "p_a", "p_z"}, halves), "1 class unknown: z"}}) {
            const CommandResult result = add("Mine", table);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.errors, message);
        }
        QVERIFY(readFile(session()) == before);
        QCOMPARE(add("Mine", with({{4, {"4", ""}}}), {"--open-set"}).status, 0);
        QCOMPARE(loadSession(session()).runs.back()->classified()->predictions.labels[4], noLabel);
    }

    void itTakesTheSplitOfAnotherRun()
    {
        QCOMPARE(runCli({"duplicate", session(), "--run", "1", "--protocol", "semi"}).status, 0);
        QCOMPARE(add("Mine", byRow()).json()["runs"][0]["samples"], rowCount);
        QCOMPARE(add("Mine", byRow(), {"--like", "3"}).json()["runs"][0]["samples"], rowCount - 9);
    }

    void itStartsASession()
    {
        remove(session());
        const CommandResult result =
            add("Mine", byRow(),
                {"--source", m_folder / "source.csv", "--target", m_folder / "target.csv"});
        VERIFY_NEAR(result.json()["runs"][0]["accuracy"], 80, 1e-9);
        QCOMPARE(loadSession(session()).datasetNames(), (Strings{"source", "target"}));
    }

    void embeddingsAreItsSpace()
    {
        // The file has the target's rows backwards, under their names. Row i is at (i, -i).
        QCOMPARE(add("Mine", byRow(), {"--embeddings", fixture("outside.embeddings")}).status, 0);
        QCOMPARE(add("Bare", byRow()).status, 0);
        const Session saved = loadSession(session());
        RunContext context;
        const auto datasets = reloadDatasetsOf(saved.runs, saved, context);
        const auto rowsOf = [&](const SharedRun &run) {
            return Space{
                .spec = run->spec, .run = run, .sources = {datasets[0]}, .target = datasets[1]}
                .rows();
        };
        QCOMPARE(largestGap(rowsOf(saved.runs[2]).target().row(7), Matrix{{7, -7}}), 0);
        QCOMPARE(largestGap(rowsOf(saved.runs[3]).rows, rowsOf(saved.runs[0]).rows), 0);
        VERIFY_CONTAINS(add("Other", byRow(), {"--embeddings", m_folder / "source.csv"}).errors,
                        "the arrays source and target");
    }
};

SHIFTLAB_TEST(AddRunTest)
#include "AddRunTest.moc"
