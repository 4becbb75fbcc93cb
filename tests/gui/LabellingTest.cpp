#include "core/data/Example.h"
#include "core/session/Autosave.h"
#include "tests/gui/WindowDriver.h"
#include "widgets/views/review/ReviewView.h"
#include "widgets/views/verdict/VerdictView.h"

#include <QComboBox>
#include <QListView>

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// The loop of a user who has no target labels: verdict, labels, refit, predictions.
class LabellingTest : public QObject, WindowDriver
{
    Q_OBJECT

    ReviewView &review() const { return *find<ReviewView>(); }
    const Labelling &labelling() const
    {
        return document().session().labelling(document().task().target());
    }

    std::string verdictText() const
    {
        m_window->tabs().showTab("verdict");
        settle();
        return find<VerdictView>()->figureWidget().frame().map.texts.join(' ').toStdString();
    }

    void choose(const char *control, const char *value) const
    {
        auto *box = review().findChild<QComboBox *>(control);
        box->setCurrentIndex(box->findData(value));
    }

    void key(Qt::Key code, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(find<QListView>("review-grid"), code, modifiers);
    }

    void typeClass(const std::string &name) const
    {
        key(Qt::Key_L);
        // Pasted, so that no known class completes it.
        find<QLineEdit>("label-field")->setText(qs(name));
        QTest::keyClick(find<QLineEdit>("label-field"), Qt::Key_Return);
    }

    /// Links pictures of one Office-31 domain into a folder, and returns each one's class by name.
    std::map<std::string, std::string>
    gather(const std::string &domain, const std::vector<std::pair<std::string, int>> &counts,
           bool inClassFolders) const
    {
        std::map<std::string, std::string> classes;
        for (const auto &[name, count] : counts) {
            const Path folder =
                inClassFolders ? m_folder / "catalogue" / name : m_folder / "newcam";
            create_directories(folder);
            for (int i = 1; i <= count; ++i) {
                const std::string file = fmt::format("{:04}.jpg", classes.size() * 37 % 1009);
                copy_file(
                    dataPath(fmt::format("office31/{}/images/{}/frame_{:04}.jpg", domain, name, i)),
                    folder / file);
                classes[file] = name;
            }
        }
        return classes;
    }

    void runTheExample() const
    {
        trigger("example");
        QTRY_VERIFY_WITH_TIMEOUT(runs().size() >= 3, patience);
        m_window->tabs().showTab("review");
        settle();
    }

private Q_SLOTS:
    void init() { openWindow(); }
    void cleanup() { m_window.reset(); }

    void fromUnlabelledPhotosToPredictions()
    {
        SKIP_WITHOUT_DATA();
        gather("amazon",
               {{"back_pack", 25},
                {"calculator", 25},
                {"headphones", 25},
                {"keyboard", 25},
                {"monitor", 25},
                {"mouse", 25},
                {"mug", 25}},
               true);
        const auto truth = gather("webcam",
                                  {{"back_pack", 28},
                                   {"calculator", 6},
                                   {"headphones", 25},
                                   {"keyboard", 5},
                                   {"monitor", 40},
                                   {"mouse", 8},
                                   {"mug", 20},
                                   {"scissors", 22},
                                   {"bike", 18}},
                                  false);
        m_window->data().import({{m_folder / "catalogue"}, {m_folder / "newcam"}});
        QTRY_VERIFY_WITH_TIMEOUT(document().dataset("newcam"), 3 * patience);
        trigger("run");
        settle();
        QCOMPARE(m_window->tabs().currentId(), "verdict");
        for (const char *part : {"Use Auto", "Expect about", "The shift is",
                                 "Most typical of the target", "no known class"})
            VERIFY_CONTAINS(verdictText(), part);
        const Strings &names = document().dataset("newcam")->sampleNames;
        const auto accuracyOfExport = [&] {
            exportRecommendedPredictions(m_folder
                                         / fmt::format("predictions-{}.csv", runs().size()));
            const std::string text =
                readFile(m_folder / fmt::format("predictions-{}.csv", runs().size()));
            double right = 0;
            for (const std::string_view line : split(trimmed(text), '\n') | std::views::drop(1))
                right +=
                    truth.at(std::string(split(line, ',').at(2))) == split(line, ',').at(1) ? 1 : 0;
            return 100 * right / double(truth.size());
        };
        const double before = accuracyOfExport();

        QCOMPARE(find<QAbstractButton>("next-step")->text(), "Label 30 samples");
        click("next-step");
        QCOMPARE(m_window->tabs().currentId(), "review");
        QCOMPARE(review().model().rowCount(), 30);
        for (const Index row : Indices(review().model().rows())) {
            if (review().model().samples().predictedClass(row) == truth.at(names[row]))
                key(Qt::Key_Return);
            else
                typeClass(truth.at(names[row]));
            QCOMPARE(labelling().labels.at(row), truth.at(names[row]));
        }
        click("refit");
        VERIFY_CONTAINS(verdictText(), "after learning from 30 labels");
        QCOMPARE(find<VerdictView>()->verdict()->learningCurve.size(), 2U);
        const double after = accuracyOfExport();
        qInfo("%.1f %% before the labels, and %.1f %% after", before, after);
        QCOMPARE_GT(after, std::max(before + 10, 88.0));
    }

    void keysLabelASelectionAndCanBeUndone()
    {
        runTheExample();
        choose("sort", "file");
        document().setSelection({{"inbox", {2, 3, 5}}});
        key(Qt::Key_2);
        QCOMPARE(labelling().labels, (GivenLabels{{2, "B"}, {3, "B"}, {5, "B"}}));
        QCOMPARE(document().selection().at("inbox"), Indices{6});
        typeClass("X");
        typeClass(" x");
        QCOMPARE(labelling().labels.at(7), "X");
        trigger("undo");
        trigger("undo");
        QCOMPARE(labelling().labels.size(), 3U);
        trigger("redo");

        choose("scope", "labelled");
        QCOMPARE(review().model().rows(), (Indices{2, 3, 5, 6}));
        choose("class", "X");
        QCOMPARE(review().model().rows(), Indices{6});
        key(Qt::Key_A, Qt::ControlModifier);
        key(Qt::Key_Delete);
        QCOMPARE(labelling().labels.size(), 3U);
        choose("scope", "all");
        find<QLineEdit>("review-search")->setText("417");
        QCOMPARE(review().model().rows(), Indices{417});
    }

    void theMostDoubtfulComeFirst()
    {
        runTheExample();
        const auto confidence = [&](Index row) {
            return review().run()->classified()->predictions.confidence(row);
        };
        QCOMPARE(review().model().rowCount(), 600);
        QVERIFY(std::ranges::is_sorted(review().model().rows(), {}, confidence));
        choose("sort", "disagreement");
        const std::vector<float> &disagreement = review().model().samples().disagreement;
        QCOMPARE_GT(disagreement.at(review().model().rows().front()),
                    disagreement.at(review().model().rows().back()));
    }

    void anAuditHidesPredictionsAndTrainsNothing()
    {
        runTheExample();
        click("audit");
        QCOMPARE(review().model().rowCount(), 30);
        QCOMPARE(review().model().index(0, ReviewModel::Predicted).data().toString(), "");
        key(Qt::Key_Return);
        QVERIFY(labelling().labels.empty());
        for (int i = 0; i < 30; ++i)
            key(Qt::Key_1);
        QVERIFY(!find<QAbstractButton>("refit")->isEnabled());
        VERIFY_CONTAINS(verdictText(), "Measured on 30 samples");
    }

    void labelsSurviveAKillAndTravelAsCsv()
    {
        qputenv("XDG_STATE_HOME", (m_folder / "state").c_str());
        runTheExample();
        document().setSelection({{"inbox", {4, 9}}});
        key(Qt::Key_3);
        const Labelling given = labelling();
        Autosave({}, {}).keep(document().session());
        QVERIFY(Recovery::find()->load().session.labelling("inbox") == given);

        triggerWithFile("export-labels", m_folder / "labels.csv");
        settle();
        trigger("undo");
        QVERIFY(labelling().labels.empty());
        triggerWithFile("import-labels", m_folder / "labels.csv");
        settle();
        QVERIFY(labelling() == given && given.labels.size() == 2);
    }
};

SHIFTLAB_TEST(LabellingTest)
#include "LabellingTest.moc"
