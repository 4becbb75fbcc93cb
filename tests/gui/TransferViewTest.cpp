#include "widgets/views/transfer/TransferView.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/data/Example.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/Testing.h"
#include "widgets/views/transfer/HierarchyTree.h"
#include "widgets/views/transfer/HierarchyView.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>

using namespace shiftlab;
using namespace shiftlab::testing;

class TransferViewTest : public QObject
{
    Q_OBJECT

    Document &document() { return m_window.document(); }
    HierarchyView &editor() { return *m_window.findChild<HierarchyView *>(); }
    HierarchyTree &tree() { return *m_window.findChild<HierarchyTree *>(); }
    std::string table()
    {
        return std::get<TransferSettings>(document().plan().conditions.settings).hierarchy;
    }

    QTreeWidgetItem *item(const QString &name)
    {
        return tree().findItems(name, Qt::MatchExactly | Qt::MatchRecursive).constFirst();
    }

    void settle()
    {
        QTest::qWait(20);
        QTRY_VERIFY_WITH_TIMEOUT(!m_window.isBusy(), 60000);
    }

    void press(const char *button)
    {
        editor().findChild<QAbstractButton *>(button)->click();
        settle();
    }

    std::string textsOf(const char *tab, int page = -1)
    {
        m_window.tabs().showTab(tab);
        auto &view = *qobject_cast<FigureView *>(m_window.tabs().currentWidget());
        if (page >= 0)
            view.findChild<QComboBox *>("page")->setCurrentIndex(page);
        settle();
        return view.figureWidget().frame().map.texts.join('\n').toStdString();
    }

    void run(const MethodChoice &method)
    {
        Plan plan = document().plan();
        plan.methods = {method};
        document().setPlan(plan);
        m_window.findChild<QAction *>("run")->trigger();
        settle();
        QCOMPARE(document().session().runs.back()->spec.method.id, method.id);
        QCOMPARE(document().session().runs.back()->message, "");
    }

    ScratchFolder m_folder;
    MainWindow m_window;

private Q_SLOTS:
    void initTestCase()
    {
        RunContext context;
        m_window.show();
        document().addDatasets(
            importDatasets({{"example:printed"}, {"example:sketched"}}, {}, context));
        document().setKind(Transfer::info());
        QCOMPARE(document().task(), Task(TransferTask{"printed", "printed", "sketched"}));
        m_window.tabs().showTab("hierarchy");
        settle();
    }

    void classesRegroupWithUndo()
    {
        editor().import(m_folder.write("cycle.csv", "A,x\nx,y\ny,x\n"));
        settle();
        VERIFY_CONTAINS(editor().findChild<QLabel *>("problem")->text().toStdString(), "cycle");
        press("learn-groups");
        QCOMPARE(tree().topLevelItemCount(), 3);

        const std::string given =
            "A,flat\nE,flat\nH,flat\nK,flat\nM,flat\nZ,flat\nB,round\nO,round\nR,round\nS,round\n";
        editor().import(m_folder.write("letters.csv", given));
        settle();
        QCOMPARE(item("round")->text(2), "240");
        item("K")->setSelected(true);
        tree().moveSelectionTo(item("O"));
        settle();
        VERIFY_CONTAINS(table(), "K,round");
        item("round")->setSelected(true);
        press("new-group");
        item("new group")->setText(0, "<b>soft");
        settle();
        editor().exportTo(m_folder / "out.csv", {});
        VERIFY_CONTAINS(readFile(m_folder / "out.csv"), "K,round,<b>soft");
        for (int step = 0; step < 3; ++step)
            press("undo");
        QCOMPARE(table(), given);

        document().setKind(Adaptation::info());
        document().setKind(Transfer::info());
        QCOMPARE(table(), given);
    }

    void everyPageShowsTheRun()
    {
        run({"mucale", {{"epochs", "1"}}});
        VERIFY_CONTAINS(textsOf("transfer", 0), "Two-seed control");
        VERIFY_CONTAINS(textsOf("transfer", 1), "With the generic network");
        VERIFY_CONTAINS(textsOf("transfer", 2), "Peculiar to the generic network");
        VERIFY_CONTAINS(textsOf("transfer", 3), "Generic network");
        VERIFY_CONTAINS(textsOf("transfer", 0), "come from the hierarchy");
        VERIFY_CONTAINS(textsOf("training"), "Second seed");
        for (const char *title : {"Specific", "Generic", "MuCaLe"}) {
            VERIFY_CONTAINS(textsOf("embedding"), title);
            VERIFY_CONTAINS(textsOf("charts"), title);
        }
    }

    void oneSessionChainsTheFourMethods()
    {
        const std::string shown = textsOf("transfer", 1);
        m_window.findChild<TransferView *>()->saveModel(m_folder / "m.safetensors", true);
        settle();
        document().setKind(Adaptation::info());
        document().setTask({"printed (m)", "sketched (m)"}, false);
        run({"ils", {{"dimensions", "10"}}});
        run({"deep-logcoral", {{"steps", "20"}}});
        document().setKind(Retrieval::info());
        document().setTask(RetrievalTask{"printed (m)", "sketched (m)", "printed (m)"}, false);
        run({"slem"});

        const Matrix features = document().dataset("sketched (m)")->features;
        QCOMPARE(features.cols(), 512);
        saveSession(document().snapshot(), m_folder / "chain.shiftlab");
        document().replace({}, {});
        m_window.sessions().open(m_folder / "chain.shiftlab");
        QTRY_VERIFY_WITH_TIMEOUT(document().dataset("sketched (m)"), 30000);
        QCOMPARE(largestGap(document().dataset("sketched (m)")->features, features), 0);
        QCOMPARE(textsOf("transfer"), shown);
        document().setKind(Transfer::info());
        VERIFY_CONTAINS(table(), "K,flat");
    }

    void theExampleTaskSetsFeaturesBesideTheUntouchedOnes()
    {
        RunContext context;
        document().replace({}, {});
        document().addDatasets(importDatasets({{exampleSource}}, {}, context));
        document().setKind(Transfer::info());
        textsOf("transfer");
        m_window.findChild<QAbstractButton *>("example-task")->click();
        settle();
        QCOMPARE(document().session().datasets.size(), 4U);
        QCOMPARE(document().task().target(), "digits");
        run({"mucale", {{"backbone", "none"}, {"epochs", "1"}}});
        VERIFY_CONTAINS(textsOf("transfer", 0), "Untouched");

        Plan plan = document().plan();
        plan.conditions.read({{"multi-label", "bar"}});
        document().setPlan(plan);
        run({"mucale", {{"backbone", "none"}, {"epochs", "1"}}});
        VERIFY_CONTAINS(textsOf("transfer", 0), "test mAP");
    }
};

SHIFTLAB_TEST(TransferViewTest)
#include "TransferViewTest.moc"
