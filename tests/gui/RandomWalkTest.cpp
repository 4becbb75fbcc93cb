#include "core/experiment/Registry.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/panels/NotesPanel.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QPixmapCache>
#include <QThreadPool>

#include <fmt/ranges.h>
#include <malloc.h>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Seeded random actions in the real window, without waiting for one to end before the next.
/// SHIFTLAB_FULL_TRIALS=SEED makes it 2,000 of them, and checks that memory does not grow.
class RandomWalkTest : public QObject, WindowDriver
{
    Q_OBJECT

    template <typename List>
    auto anyOf(const List &list)
    {
        return *std::next(std::begin(list), m_random.below(std::ssize(list)));
    }

    Path anySession() { return m_folder / fmt::format("{}.shiftlab", m_random.below(3)); }

    void startWindow()
    {
        openWindow();
        m_window->sessions().startAutosave();
    }

    void import()
    {
        if (document().session().datasets.size() > 3)
            trigger("remove");
        else
            m_window->data().import(
                {{m_folder / anyOf(names("source.csv", "target.csv", "wide.csv"))},
                 {m_folder / "target.csv"}});
    }

    void run()
    {
        Plan plan = document().plan();
        plan.seed = m_random.below(1000);
        plan.conditions.protocol = Protocol(m_random.below(3));
        plan.methods = {{anyOf(document().kind().methods).id},
                        {anyOf(document().kind().methods).id}};
        if (plan.kind == Plan().kind && m_random.below(4) == 0)
            plan.methods.back() = {"deep-coral", {{"steps", "1000000"}}}; // Until it is cancelled.
        document().setPlan(plan);
        trigger("run");
    }

    void choose()
    {
        std::vector<int> ids;
        for (Index count = 1 + m_random.below(3) / 2; count > 0 && !runs().empty(); --count)
            ids.push_back(anyOf(runs())->id);
        document().chooseRuns(ids);
    }

    void onChosen(const char *action)
    {
        choose();
        trigger(action);
    }

    void pressAnOffer()
    {
        const auto buttons = find<OfferBar>()->findChildren<QAbstractButton *>();
        if (QAbstractButton *button = buttons.isEmpty() ? nullptr : anyOf(buttons);
            button && button->isVisible())
            button->click();
    }

    void answerDialog()
    {
        auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
        if (const auto *box = qobject_cast<QMessageBox *>(dialog)) {
            anyOf(box->buttons())->click();
        } else if (qobject_cast<QFileDialog *>(dialog)) {
            dialog->reject();
        } else if (dialog) {
            if (auto *field = dialog->findChild<QLineEdit *>(
                    qobject_cast<QInputDialog *>(dialog) ? QString() : "seed"))
                field->setText(QString::number(m_random.below(1000)));
            dialog->accept();
            dialog->close();
        }
    }

    /// Each with its weight.
    std::vector<std::pair<int, std::function<void()>>> actions()
    {
        return {{3, [this] { import(); }},
                {8, [this] { run(); }},
                {3, [this] { trigger("stop"); }},
                {3, [this] { onChosen("delete"); }},
                {4,
                 [this] {
                     onChosen(anyOf(
                         std::array{"rename", "duplicate", "continue", "reuse", "replay-chosen"}));
                 }},
                {4, [this] { trigger(anyOf(std::array{"undo", "undo", "redo"})); }},
                {8, [this] { m_window->tabs().showTab(anyOf(m_window->tabs().ids())); }},
                {2, [this] { choose(); }},
                {1, [this] { trigger("swap"); }},
                {1,
                 [this] {
                     document().setKind(m_random.below(3) > 0 ? Plan().kind : anyOf(allKinds()).id);
                 }},
                {1, [this] { find<NotesPanel>()->appendPlainText("a note"); }},
                {2, [this] { m_window->sessions().saver().saveTo(anySession()); }},
                {1, [this] { m_window->sessions().saver().saveWithData(anySession()); }},
                {2, [this] { m_window->sessions().open(anySession()); }},
                {1, [this] { pressAnOffer(); }},
                {1, [this] { m_random.below(3) == 0 ? trigger("new") : void(m_window->close()); }}};
    }

    /// With no window and nothing under way.
    double megabytesAtRest()
    {
        trigger("stop");
        settle();
        m_window.reset(); // As after a kill, the next one has work to recover.
        QTest::qWait(300);
        if (!QThreadPool::globalInstance()->waitForDone(patience))
            qFatal("a worker hangs");
        QTest::qWait(50);
        QPixmapCache::clear(); // Each window adds its icons, up to Qt's own limit.
        const struct mallinfo2 heap = mallinfo2();
        return double(heap.uordblks + heap.hblkhd) / 1e6;
    }

    Random m_random{std::uint64_t(qEnvironmentVariableIntValue("SHIFTLAB_FULL_TRIALS"))};

private Q_SLOTS:
    void theWindowSurvives()
    {
        qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str());
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
        writeCsv(Blobs{.width = 13}.make(), m_folder / "wide.csv");
        std::vector<std::function<void()>> choices;
        for (const auto &[weight, action] : actions())
            choices.insert(choices.end(), weight, action);
        QTimer user;
        user.callOnTimeout([this] { answerDialog(); });
        user.start(5);

        const bool isFull = qEnvironmentVariableIsSet("SHIFTLAB_FULL_TRIALS");
        std::vector<double> megabytes;
        int finished = 0;
        int windows = 0;
        for (int step = 1; step <= (isFull ? 2000 : 120); ++step) {
            if (!m_window || !m_window->isVisible()) {
                startWindow();
                ++windows;
                connect(&m_window->workbench().queue, &RunQueue::finished, this,
                        [&](const SharedRun &run) {
                            finished += run->status == RunStatus::Done ? 1 : 0;
                        });
            }
            document().isEmpty() ? import() : anyOf(choices)();
            QTest::qWait(int(m_random.below(30)));
            QTRY_VERIFY(!QApplication::activeModalWidget());
            for (const SharedRun &run : runs())
                QVERIFY(std::ranges::contains(document().session().datasets, run->spec.task.source,
                                              &DatasetRecord::name));
            if (step % 200 == 0 || (!isFull && step == 120))
                megabytes.push_back(megabytesAtRest());
        }
        qInfo("%d runs done in %d windows; heap at rest, MB: %s", finished, windows,
              fmt::format("{:.1f}", fmt::join(megabytes, " ")).c_str());
        QCOMPARE_GT(finished, 0);
        // The first half loads libraries and fills their caches.
        QCOMPARE_LT(megabytes.back() - megabytes[megabytes.size() / 2], 8);
    }
};

SHIFTLAB_TEST(RandomWalkTest)
#include "RandomWalkTest.moc"
