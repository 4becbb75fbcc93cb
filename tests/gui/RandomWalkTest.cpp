#include "core/run/Registry.h"
#include "core/session/Pack.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/panels/NotesPanel.h"
#include "widgets/panels/ReplayDialog.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QPixmapCache>
#include <QPointer>
#include <QThreadPool>

#include <fmt/ranges.h>
#include <malloc.h>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Seeded random actions in the real window, while runs go on behind them. Patient rounds wait for
/// each action's effect and assert it. Hasty rounds start the next action at once, to find crashes.
/// SHIFTLAB_FULL_TRIALS=SEED makes it 2,000 actions.
class RandomWalkTest : public QObject, WindowDriver
{
    Q_OBJECT

    /// Whether an action has done what it should. It is empty if the action was not available.
    using Effect = std::function<bool()>;

    struct Action
    {
        const char *name;
        int weight;
        Effect (RandomWalkTest::*perform)();
    };

    template <typename List>
    auto anyOf(const List &list)
    {
        return *std::next(std::begin(list), m_random.below(std::ssize(list)));
    }

    Path anySession() { return m_folder / fmt::format("{}.shiftlab", m_random.below(3)); }
    const Session &session() const { return document().session(); }
    RunQueue &queue() const { return m_window->workbench().queue; }

    /// False if the action is disabled.
    bool press(const char *action) const
    {
        const bool isEnabled = find<QAction>(action)->isEnabled();
        trigger(action);
        return isEnabled;
    }

    bool hasRunWithSeed(std::uint64_t seed) const
    {
        return std::ranges::any_of(queue().runs(), [&](auto &run) { return run.spec.seed == seed; })
               || std::ranges::any_of(runs(), [&](auto &run) { return run->spec.seed == seed; });
    }

    /// Another session takes the place of this one, unless the user declines.
    Effect replacement()
    {
        return [this, before = m_sessions] { return m_sessions == before + (m_declined ? 0 : 1); };
    }

    void startWindow()
    {
        openWindow();
        m_window->sessions().startAutosave();
        connect(&document(), &Document::replaced, this, [this] { ++m_sessions; });
        connect(&queue(), &RunQueue::finished, this, [this](const SharedRun &run) {
            m_finished += run->status == RunStatus::Done ? 1 : 0;
        });
    }

    Effect importOrRemove()
    {
        const std::size_t before = session().datasets.size();
        if (before > 3) {
            if (!press("remove"))
                return {};
            return [=, this] { return session().datasets.size() == before - (m_declined ? 0 : 1); };
        }
        m_window->data().import({{m_folder / anyOf(names("source.csv", "target.csv", "wide.csv"))},
                                 {m_folder / "target.csv"}});
        return [=, this] { return session().datasets.size() == before + 2; };
    }

    Effect run()
    {
        Plan plan = document().plan();
        plan.seed = ++m_lastSeed;
        if (AdaptationSettings *settings = plan.conditions.adaptation())
            settings->protocol = Protocol(m_random.below(3));
        plan.methods = {{anyOf(document().kind().methods).id},
                        {anyOf(document().kind().methods).id}};
        if (plan.conditions.adaptation() && m_random.below(4) == 0)
            plan.methods.back() = {"deep-coral", {{"steps", "1000000"}}}; // Until it is cancelled.
        document().setPlan(plan);
        const bool isValid = session().datasets.size() > 1
                             && refusalOf([this] {
                                    plannedRuns(document().plan(), *document().workspace());
                                }) == refusalOf([] {});
        trigger("run");
        return [=, this] { return isValid ? hasRunWithSeed(plan.seed) : !problem().isEmpty(); };
    }

    Effect stop()
    {
        trigger("stop");
        return [this] { return !queue().isBusy(); };
    }

    std::vector<SharedRun> chooseSome(Index count)
    {
        std::vector<SharedRun> chosen;
        std::vector<int> ids;
        for (const Index i :
             m_random.sample(std::ssize(runs()), std::min(count, std::ssize(runs()))))
            ids.push_back(chosen.emplace_back(runs()[i])->id);
        document().chooseRuns(ids);
        return chosen;
    }

    /// Null if there is no run, or the action does not apply to the one that is chosen.
    SharedRun pressOnARun(const char *action)
    {
        const std::vector<SharedRun> chosen = chooseSome(1);
        return press(action) ? chosen.at(0) : nullptr;
    }

    Effect choose()
    {
        const std::vector<SharedRun> chosen = chooseSome(1 + m_random.below(2));
        const bool isChosen =
            std::ranges::is_permutation(document().chosenRuns(), chosen, {}, {}, &RunResult::id);
        return [=] { return isChosen; }; // A run that finishes later may take the choice.
    }

    Effect remove()
    {
        const std::vector<SharedRun> chosen = chooseSome(1 + m_random.below(2));
        trigger("delete");
        return [=, this] {
            return std::ranges::none_of(
                chosen, [&](auto &run) { return session().findRun(run->id) != nullptr; });
        };
    }

    Effect rename()
    {
        const SharedRun run = pressOnARun("rename");
        return !run ? Effect() : [=, this] {
            return session().findRun(run->id)->name == std::to_string(m_lastSeed);
        };
    }

    Effect duplicate()
    {
        return !pressOnARun("duplicate") ? Effect() : [this] { return hasRunWithSeed(m_lastSeed); };
    }

    Effect resume()
    {
        const SharedRun run = pressOnARun("continue");
        return !run ? Effect() : [=, this] {
            return std::ranges::contains(queue().runs(), run->id, &QueuedRun::id)
                   || session().findRun(run->id) != run;
        };
    }

    Effect reuse()
    {
        const SharedRun run = pressOnARun("reuse");
        return !run ? Effect() : [=, this] {
            return document().plan().seed == run->spec.seed && document().task() == run->spec.task;
        };
    }

    Effect replay()
    {
        return !pressOnARun("replay-chosen") ? Effect() : [this] { return m_sawReplay; };
    }

    Effect undoOrRedo()
    {
        const QUndoStack &history = m_window->workbench().history;
        const bool isUndo = m_random.below(3) > 0;
        const int expected = history.index() + (isUndo ? -1 : 1);
        const bool restoresRuns = isUndo && history.undoText().startsWith("deleting");
        const std::size_t before = runs().size();
        if (!press(isUndo ? "undo" : "redo"))
            return {};
        return [=, this, &history] {
            return history.index() == expected && (!restoresRuns || runs().size() > before);
        };
    }

    Effect showTab()
    {
        const std::string id = anyOf(m_window->tabs().ids());
        m_window->tabs().showTab(id);
        return [=, this] { return m_window->tabs().currentId() == id; };
    }

    Effect swap()
    {
        const Task before = document().task();
        if (!press("swap") || before.target().empty())
            return {};
        return [=, this] {
            const Task task = document().task();
            return task.source() == before.target() && task.target() == before.source();
        };
    }

    Effect changeKind()
    {
        const KindInfo *kind = m_random.below(3) > 0 ? &Adaptation::info() : anyOf(allKinds());
        document().setKind(*kind);
        return [=, this] { return &document().kind() == kind; };
    }

    Effect writeNote()
    {
        const std::string note = fmt::format("note {}", m_random.nextSeed());
        find<NotesPanel>()->appendPlainText(qs(note));
        return [=, this] { return session().notes.ends_with(note); };
    }

    Effect save()
    {
        const Path file = anySession();
        const bool withData = m_random.below(3) == 0;
        writeNote(); // It tells this save from earlier ones.
        if (withData)
            m_window->sessions().saver().saveWithData(file);
        else
            m_window->sessions().saver().saveTo(file);
        return [=, this, before = session()] {
            const Session saved = loadSession(file);
            if (m_declined)
                return saved.notes != before.notes;
            return saved.notes == before.notes && saved.datasets.size() == before.datasets.size()
                   && saved.runs.size() >= before.runs.size() && (!withData || holdsData(saved));
        };
    }

    Effect open()
    {
        const Path file = anySession();
        const Effect replaced = replacement();
        m_window->sessions().open(file);
        if (!exists(file))
            return [this] { return problem().contains("cannot read"); };
        return [=, this] { return replaced() && (m_declined || document().file() == file); };
    }

    Effect pressAnOffer()
    {
        const auto buttons = find<OfferBar>()->findChildren<QAbstractButton *>();
        const QPointer<QAbstractButton> button = buttons.isEmpty() ? nullptr : anyOf(buttons);
        if (!button || !button->isVisible())
            return {};
        button->click();
        return [=, this] { return m_declined || !button || !button->isVisible(); };
    }

    Effect leave()
    {
        if (m_random.below(3) > 0) {
            m_window->close();
            return [this] { return m_window->isVisible() == m_declined; };
        }
        const Effect replaced = replacement();
        trigger("new");
        return [=, this] { return replaced() && (m_declined || document().isEmpty()); };
    }

    static std::vector<Action> weightedActions()
    {
        using Test = RandomWalkTest;
        std::vector<Action> choices;
        for (const Action &action :
             std::initializer_list<Action>{{"import", 3, &Test::importOrRemove},
                                           {"run", 8, &Test::run},
                                           {"stop", 3, &Test::stop},
                                           {"delete", 3, &Test::remove},
                                           {"rename", 1, &Test::rename},
                                           {"duplicate", 1, &Test::duplicate},
                                           {"continue", 1, &Test::resume},
                                           {"reuse", 1, &Test::reuse},
                                           {"replay", 1, &Test::replay},
                                           {"undo", 4, &Test::undoOrRedo},
                                           {"tab", 8, &Test::showTab},
                                           {"choose", 2, &Test::choose},
                                           {"swap", 1, &Test::swap},
                                           {"kind", 1, &Test::changeKind},
                                           {"note", 1, &Test::writeNote},
                                           {"save", 3, &Test::save},
                                           {"open", 2, &Test::open},
                                           {"offer", 1, &Test::pressAnOffer},
                                           {"leave", 1, &Test::leave}})
            choices.insert(choices.end(), action.weight, action);
        return choices;
    }

    void answerDialog()
    {
        auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
        if (const auto *box = qobject_cast<QMessageBox *>(dialog)) {
            QAbstractButton *button = anyOf(box->buttons());
            m_declined = m_declined || box->buttonRole(button) == QMessageBox::RejectRole;
            button->click();
        } else if (qobject_cast<QFileDialog *>(dialog)) {
            m_declined = true;
            dialog->reject();
        } else if (dialog) {
            m_sawReplay = m_sawReplay || dynamic_cast<ReplayDialog *>(dialog);
            if (auto *field = dialog->findChild<QLineEdit *>(
                    qobject_cast<QInputDialog *>(dialog) ? QString() : "seed"))
                field->setText(QString::number(++m_lastSeed));
            dialog->accept();
            dialog->close();
        }
    }

    /// Whether a dialog is open, or a session or dataset is being read or written.
    bool isInTheMiddleOfAnAction() const
    {
        return QApplication::activeModalWidget() || m_window->sessions().opening().isRunning()
               || m_window->sessions().saver().job().isRunning()
               || m_window->workbench().dataJobs.isBusy();
    }

    void walk(int steps, bool isPatient)
    {
        const std::vector<Action> actions = weightedActions();
        for (int step = 0; step < steps; ++step) {
            if (!m_window || !m_window->isVisible())
                startWindow();
            const Action action = document().isEmpty() ? actions.front() : anyOf(actions);
            m_declined = m_sawReplay = false;
            Q_EMIT m_window->workbench().problem({});
            const Effect effect = (this->*action.perform)();
            QTest::qWait(int(m_random.below(30)));
            if (isPatient && effect) {
                const auto hasHappened = [&] { return !isInTheMiddleOfAnAction() && effect(); };
                QVERIFY2(QTest::qWaitFor(hasHappened, patience),
                         qPrintable(action.name + (": " + problem())));
                ++m_effectsSeen;
            }
            QTRY_VERIFY(!QApplication::activeModalWidget());
            for (const SharedRun &run : runs())
                QVERIFY(std::ranges::contains(session().datasets, run->spec.task.source(),
                                              &DatasetRecord::name));
        }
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
        QPixmapCache::clear();        // Each window adds its icons, up to Qt's own limit.
        const auto heap = mallinfo(); // mallinfo2() needs glibc 2.33.
        return double(heap.uordblks + heap.hblkhd) / 1e6;
    }

    Random m_random{std::uint64_t(qEnvironmentVariableIntValue("SHIFTLAB_FULL_TRIALS"))};
    std::uint64_t m_lastSeed = 0; ///< Each run gets a new seed, by which it is found again.
    int m_sessions = 0;           ///< How often another session has taken the document's place.
    int m_finished = 0;
    int m_effectsSeen = 0;

    // What the user has met since the last action began.
    bool m_declined = false;
    bool m_sawReplay = false;

private Q_SLOTS:
    void everyActionHasItsEffectAndMemoryDoesNotGrow()
    {
        qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str());
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
        writeCsv(Blobs{.width = 20}.make(), m_folder / "wide.csv");
        QTimer user;
        user.callOnTimeout([this] { answerDialog(); });
        user.start(5);

        const bool isFull = qEnvironmentVariableIsSet("SHIFTLAB_FULL_TRIALS");
        const int rounds = isFull ? 10 : 4;
        std::vector<double> megabytes;
        for (int round = 0; round < rounds; ++round) {
            walk(isFull ? 200 : 60, round % 2 == 0);
            if (QTest::currentTestFailed())
                return;
            megabytes.push_back(megabytesAtRest());
        }
        qInfo("%d runs done, %d effects seen; heap at rest, MB: %s", m_finished, m_effectsSeen,
              fmt::format("{:.1f}", fmt::join(megabytes, " ")).c_str());
        QCOMPARE_GT(m_finished, 0);
        // The first half loads libraries and fills their caches.
        QCOMPARE_LT(megabytes.back() - megabytes[rounds / 2 - 1], 8);
    }
};

SHIFTLAB_TEST(RandomWalkTest)
#include "RandomWalkTest.moc"
