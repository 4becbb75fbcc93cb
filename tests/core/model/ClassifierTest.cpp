#include "core/model/Classifier.h"
#include "core/geometry/GradientCheck.h"
#include "core/geometry/Manifolds.h"
#include "core/model/LinearModels.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class ClassifierTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyClassifierSeparatesBlobsAtAnyScale()
    {
        const Dataset train = Blobs().make();
        const Dataset test = Blobs{.seed = 9}.make();
        for (const ClassifierKind kind : allValues<ClassifierKind>()) {
            for (const double scale : {1e-9, 1.0, 1e9}) {
                const Classifier classifier =
                    fitClassifier(share(scale * train.features), train.labels, {kind});
                const Predictions predictions = classifier.predict(scale * test.features);
                QCOMPARE(predictions.labels, test.labels);
                QVERIFY(predictions.probabilities.rowwise().sum().isOnes(1e-5F));
                for (Index row = 0; row < predictions.size(); ++row)
                    QCOMPARE(predictions.probabilities(row, predictions.labels[row]),
                             predictions.confidence(row));
            }
        }
    }

    void linearModelsKeepARareClassAndSkipAnAbsentOne()
    {
        Matrix rows = 0.1 * Random(1).normal(41, 1);
        rows(40, 0) = 5;
        Labels labels(41, 0);
        labels[40] = 2;
        for (const ClassifierKind kind : {ClassifierKind::Svm, ClassifierKind::Logistic})
            QCOMPARE(
                fitClassifier(share(rows), labels, {kind}).predict(Matrix{{1.5}, {3.5}}).labels,
                Labels({0, 2}));
    }

    void theSvmMatchesItsClosedForm()
    {
        // Rows at -1 and 1 with C = 0.1: w^2 / 2 + 2 C (1 - w)^2 is least at w = 4 C / (1 + 4 C).
        const Matrix weights =
            fitLinearModel(Matrix{{-1}, {1}}, {0, 1}, LinearLoss::SquaredHinge, 1);
        QCOMPARE_LE(largestGap(weights, Matrix{{-2.0 / 7, 0}, {2.0 / 7, 0}}), 1e-4);
    }

    void linearCostsHaveTheRightGradient()
    {
        const Dataset data = Blobs().make();
        for (const LinearLoss loss : {LinearLoss::SquaredHinge, LinearLoss::Softmax}) {
            const LinearCost cost(data.features, data.labels, loss, 1);
            const EuclideanManifold space(cost.size());
            Random random(2);
            QVERIFY(
                checkGradient(space, std::cref(cost), space.randomPoint(random), random).correct);
        }
    }
};

SHIFTLAB_TEST(ClassifierTest)
#include "ClassifierTest.moc"
