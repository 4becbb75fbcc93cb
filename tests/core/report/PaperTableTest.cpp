#include "core/report/LatexTable.h"
#include "core/report/TaskNames.h"
#include "core/run/Plan.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class PaperTableTest : public QObject
{
    Q_OBJECT

    static SharedRun scored(const MethodChoice &method, const Task &task, double accuracy,
                            int trial = 0)
    {
        return std::make_shared<RunResult>(RunResult{.spec = {method, task, {}, trial},
                                                     .status = RunStatus::Done,
                                                     .scores = {{"accuracy", accuracy}}});
    }

    static std::string firstNameAmong(const Strings &datasets)
    {
        const std::vector<Task> tasks = allTasks(datasets);
        return TaskNames(tasks)(tasks.front());
    }

private Q_SLOTS:
    void tasksGetShortNamesThatDiffer()
    {
        QCOMPARE(firstNameAmong({"amazon", "webcam"}), "A→W");
        QCOMPARE(firstNameAmong({"office31-dslr", "office31-amazon"}), "D→A");
        QCOMPARE(firstNameAmong({"clipart", "caltech", "art"}), "Cl→Ca");
        QCOMPARE(firstNameAmong({"batch1", "batch10", "batch2"}), "B1→B10");
        QCOMPARE(firstNameAmong({"2019", "2020"}), "2019→2020");
        QCOMPARE(firstNameAmong({"été", "öl"}), "é→ö");
        QCOMPARE(firstNameAmong({"trainA", "trainB"}), "T1→T2");
    }

    void theBestIsBoldAndNoColumnIsEmpty()
    {
        const std::string latex = latexTables(summarise(
            {scored({"ils"}, {"amazon", "webcam"}, 50), scored({"sa"}, {"amazon", "webcam"}, 40),
             scored({"ils"}, {"webcam", "amazon"}, 30)}));
        VERIFY_CONTAINS(
            latex,
            "\\toprule\nMethod & A$\\rightarrow$W & W$\\rightarrow$A & Mean \\\\\n\\midrule\n"
            "ILS & \\textbf{50.0} & 30.0 & 40.0 \\\\\nSA & 40.0 & -- & -- \\\\\n\\bottomrule");
        VERIFY_CONTAINS(latex, "A: amazon, W: webcam.");
    }

    void trialsGiveSpreadsInTwoBlocks()
    {
        std::vector<SharedRun> runs;
        for (const Task &task : allTasks({"a", "c", "d", "w"})) {
            for (int trial = 0; trial < 3; ++trial)
                runs.push_back(scored({"ils"}, task, 40 + 2 * trial, trial));
        }
        const QString latex = QString::fromStdString(latexTables(summarise(runs)));
        QCOMPARE(latex.count("42.0\\,{\\scriptsize$\\pm$2.0}"), 13);
        QCOMPARE(latex.count("Method &"), 2);
    }
};

SHIFTLAB_TEST(PaperTableTest)
#include "PaperTableTest.moc"
