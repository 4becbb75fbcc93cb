#include "core/model/ClassScores.h"
#include "core/model/Classifier.h"
#include "core/model/KernelModels.h"
#include "core/model/Model.h"
#include "core/model/Trees.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class HeadsTest : public QObject
{
    Q_OBJECT

    /// The classes 0, 2 and perhaps 4 in rings about the origin, which no linear model separates.
    static Labels ringsOf(const Matrix &rows, int count)
    {
        Labels labels;
        for (const auto row : rows.rowwise())
            labels.push_back(2 * std::min(int(row.norm() / 0.9), count - 1));
        return labels;
    }

    const Matrix m_rows = Random(1).normal(900, 2);
    const Matrix m_newRows = Random(2).normal(400, 2);

private Q_SLOTS:
    void treesAndKernelsLearnRings()
    {
        for (const int count : {2, 3}) {
            const Labels labels = ringsOf(m_rows, count);
            for (const Head &head : {Head(fitTrees(m_rows, labels)),
                                     Head(fitKernelRidge(m_rows, labels, RowVector::Ones(2)))}) {
                const Classifier classifier{head, 5};
                QVERIFY(classifier.isWhole());
                const Predictions predictions = classifier.predict(m_newRows);
                QCOMPARE_GE(agreement(predictions.labels, ringsOf(m_newRows, count)), 0.94);
                QVERIFY(predictions.probabilities.col(1).isZero());
            }
        }
    }

    void treesWithNothingToSplitGiveTheClassShares()
    {
        const Matrix same = Matrix::Ones(8, 3);
        const Predictions three = fitTrees(same, {0, 0, 0, 0, 1, 1, 2, 2}).predict(same, 3, {});
        QCOMPARE_LE(largestGap(three.classShares(), Matrix{{0.5, 0.25, 0.25}}), 1e-5);
        QCOMPARE(fitTrees(same, Labels(8, 1)).predict(same, 2, {}).labels, Labels(8, 1));
    }

    void manyRowsAreClassifiedInBlocksAsIfAtOnce()
    {
        const Classifier classifier{fitTrees(m_rows, ringsOf(m_rows, 3)), 5,
                                    Familiarity{.prototypes = share(m_rows.topRows(5))}};
        const Transform embed = Transform().shift(RowVector::Constant(2, 0.5));
        const Matrix rows = Random(3).normal(5000, 2);
        const Predictions atOnce = classifier.predict(embed(rows), {});
        const Predictions inBlocks = classifyMapped(embed, classifier, rows, {});
        QVERIFY(inBlocks.labels == atOnce.labels);
        QVERIFY(inBlocks.probabilities == atOnce.probabilities);
        QVERIFY(inBlocks.unfamiliarity == atOnce.unfamiliarity);
    }

    void damagedHeadsAreNotWhole()
    {
        const Labels labels = ringsOf(m_rows, 2);
        const TreesHead trees = fitTrees(m_rows, labels);
        const std::vector<std::function<void(TreesHead &)>> damages{
            [](TreesHead &head) { head.below[0] = 0; }, // It would loop for ever.
            [](TreesHead &head) { head.columns[0] = 2; },
            [](TreesHead &head) { head.leaves.pop_back(); },
            [](TreesHead &head) { head.outputs[0] = 2; }};
        for (const auto &damage : damages) {
            TreesHead damaged = trees;
            damage(damaged);
            QVERIFY(!damaged.isWhole(3));
        }

        KernelHead kernel = fitKernelRidge(m_rows, labels, RowVector::Ones(2));
        QVERIFY((BlendHead{{{trees}, {kernel}}}.isWhole(3)));
        QVERIFY(!BlendHead().isWhole(3));
        QVERIFY(!(BlendHead{{{trees}}, RowVector::Ones(2)}.isWhole(3)));
        QVERIFY(!(BlendHead{{{trees}}, {}, kernel.scores}.isWhole(3)));
        kernel.inputWidth = 3;
        QVERIFY(!kernel.isWhole(3));
    }

    void anInterpolatorMatchesItsFormula()
    {
        // Two rows ln 2 apart have a kernel of 1/2. With a noise of 1/2, values 1 and 0 need the
        // weights 3/4 and -1/4.
        const Matrix rows{{0}, {std::log(2.0)}};
        const KernelExpansion function = Interpolator({}, rows, 0.5).through(Matrix{{1}, {0}});
        QCOMPARE_LE(largestGap(function(rows), Matrix{{0.625}, {0.125}}), 1e-3);
    }

    void calibrationFindsTheTemperature()
    {
        Random random(3);
        const Matrix scores = 2 * random.normal(4000, 2);
        const Matrix truth = softmaxRows(scores);
        Labels labels;
        for (const double second : truth.col(1))
            labels.push_back(random.uniform() < second ? 1 : 0);
        const Matrix overconfident = softmaxRows(4 * scores);
        QCOMPARE_LE(largestGap(fitCalibration(overconfident, labels)(overconfident), truth), 0.03);
    }
};

SHIFTLAB_TEST(HeadsTest)
#include "HeadsTest.moc"
