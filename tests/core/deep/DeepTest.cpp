#include "core/data/Example.h"
#include "core/deep/Architectures.h"
#include "core/deep/DomainLoss.h"
#include "core/deep/Losses.h"
#include "core/deep/SelfTrainingLoss.h"
#include "core/geometry/GradientCheck.h"
#include "core/geometry/Manifolds.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/linalg/Products.h"
#include "core/model/Predictions.h"
#include "core/run/Execute.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class DeepTest : public QObject
{
    Q_OBJECT

    static std::vector<SharedDataset> examples()
    {
        return {shared(drawExample(exampleSource)), shared(drawExample(exampleTarget))};
    }

    /// Cancels at a step, saves the session, opens it and goes on.
    static RunResult interrupted(const RunSpec &spec, const std::vector<SharedDataset> &datasets,
                                 int step)
    {
        const std::stop_source stop;
        RunContext first(stop.get_token(), [&](const Progress &progress) {
            if (progress.activity.starts_with(fmt::format("step {} ", step)))
                stop.request_stop();
        });
        const ScratchFolder folder;
        saveSession(
            {.runs = {std::make_shared<RunResult>(execute(spec, Workspace(datasets), first))}},
            folder / "s");
        RunContext second;
        second.log() = continuationOf(*loadSession(folder / "s").runs.front());
        if (second.log().curves.empty()
            || std::ssize(second.log().curves.front().values) != step + 1)
            return {.message = "it did not stop within a step"};
        return execute(spec, Workspace(datasets), second);
    }

private Q_SLOTS:
    void theCoralLossHasItsTextbookValue()
    {
        QCOMPARE(
            coralLoss(covariance(Matrix{{0, 0}, {2, 0}}), covariance(Matrix{{0, 0}, {0, 2}})).value,
            0.5);
    }

    void atTheIdentityTheLogarithmPassesGradientsOn()
    {
        const Matrix direction = symmetrised(Random(1).normal(4, 4));
        QCOMPARE_LE(
            largestGap(MatrixLogarithm(Matrix::Identity(4, 4), 0).backward(direction), direction),
            1e-14);
    }

    void logCoralHasTheRightGradientAtRepeatedEigenvalues()
    {
        Random random(2);
        const SpdManifold manifold(5);
        const Matrix target = asMatrix(manifold.randomPoint(random), 5);
        const CostFunction cost = [&](const Vector &point, Vector &gradient) {
            const Discrepancy loss = logCoralLoss(asMatrix(point, 5), target);
            gradient = flattened(loss.sourceGradient);
            return loss.value;
        };
        const Matrix axes = polarFactor(random.normal(5, 5));
        for (const Vector &values :
             {Vector{{5, 4, 3, 2, 1}}, Vector{{2, 2, 2, 1, 1}}, Vector{{1, 1, 1, 1, 1}},
              Vector{{3, 1 + 1e-13, 1, 1e-3, 1e-3}}}) {
            const Matrix point = axes * values.asDiagonal() * axes.transpose();
            QVERIFY(checkGradient(manifold, cost, flattened(point), random).correct);
        }
    }

    void theSelfTrainingLossesHaveTheRightGradient()
    {
        for (const SelfTrainingWeights &weights : {SelfTrainingWeights{1, 0}, {0, 1}}) {
            Random random(4);
            const CostFunction cost = [&](const Vector &point, Vector &gradient) {
                FloatMatrix onLogits = FloatMatrix::Zero(12, 3);
                const std::vector<Term> terms = addSelfTrainingLoss(
                    weights, 0.5, RowVector{{0.5, 0.3, 0.2}}, asMatrix(point, 3), onLogits);
                gradient = flattened(onLogits.cast<double>());
                return terms.at(0).value;
            };
            const EuclideanManifold space(36);
            const Vector point = flattened(3 * random.normal(12, 3));
            Vector gradient;
            QCOMPARE_GT(cost(point, gradient), 0);
            QCOMPARE_LE(checkGradient(space, cost, point, random).relativeError, 1e-3);
        }
    }

    void selfTrainingGainsOnCoilAndResumes()
    {
        SKIP_WITHOUT_DATA();
        const Path file = dataPath("features/coil20/COIL_1.mat");
        const auto domain = [&](const std::string &side) {
            Dataset dataset = loadFile(file, {{"features", "X_" + side}, {"labels", "Y_" + side}});
            dataset.name = side;
            return shared(std::move(dataset));
        };
        const std::vector domains{domain("src"), domain("tar")};
        const RunResult run = runMethod({"deep-logcoral", {{"preset", "self-training"}}}, domains);
        QCOMPARE_GT(run.accuracy().value(),
                    runMethod({"deep-source-only"}, domains).accuracy().value() + 3);
        QCOMPARE(interrupted(run.spec, domains, 200).classified()->predictions.labels,
                 run.classified()->predictions.labels);
    }

    void aSmallTableInMixedUnitsIsLearnt()
    {
        SKIP_WITHOUT_DATA();
        const std::vector years{
            shared(loadFile(dataPath("real-shifts/penguins_years/year2007.csv"))),
            shared(loadFile(dataPath("real-shifts/penguins_years/year2009.csv")))};
        QCOMPARE_GE(runMethod({"deep-logcoral"}, years).accuracy().value(), 97);
        QCOMPARE_LT(runMethod({"deep-logcoral"}, years, {Preprocessing::None}).accuracy().value(),
                    90);
    }

    void theLossesReachTheOutputsThroughTheRunningAverages_data()
    {
        QTest::addColumn<bool>("scaleFree");
        QTest::newRow("as published") << false;
        QTest::newRow("scale-free") << true;
    }

    void theLossesReachTheOutputsThroughTheRunningAverages()
    {
        QFETCH(const bool, scaleFree);
        Random random(3);
        const auto outputsAt = [](const Vector &point) {
            const FloatMatrix both = asMatrix(point, 7).cast<float>();
            return Outputs{both.leftCols(4), both.rightCols(3)};
        };
        const EuclideanManifold space(Index(16) * 7);
        const Outputs zero = outputsAt(Vector::Zero(space.ambientSize()));
        DomainLoss warm({.coral = 1, .logCoral = 2, .mean = 3, .scaleFree = scaleFree});
        Outputs ignored = zero;
        warm.add(outputsAt(space.randomPoint(random)), 9, 6, ignored);

        const CostFunction cost = [&](const Vector &point, Vector &gradient) {
            Outputs gradients = zero;
            double sum =
                0.01 * crossEntropy(outputsAt(point).logits, {0, 2, 1, 1}, gradients.logits);
            gradients.logits *= 0.01F;
            for (const Term &term : DomainLoss(warm).add(outputsAt(point), 9, 6, gradients))
                sum += term.value;
            gradient = flattened(
                (Matrix(16, 7) << gradients.hidden.cast<double>(), gradients.logits.cast<double>())
                    .finished());
            return sum;
        };
        QCOMPARE_LE(checkGradient(space, cost, space.randomPoint(random), random).relativeError,
                    1e-3);
    }

    void deadUnitsAndHugeActivationsGiveNoNaN()
    {
        Outputs outputs{Random(4).normal(8, 5).cast<float>() * 1e8F,
                        Random(5).normal(8, 6).cast<float>() * 1e8F};
        outputs.logits.col(2).setZero();
        outputs.hidden.col(1).setZero();
        Outputs gradients{FloatMatrix::Zero(8, 5), FloatMatrix::Zero(8, 6)};
        for (const Term &term : DomainLoss({1, 1, 1}).add(outputs, 4, 4, gradients))
            QVERIFY(std::isfinite(term.value));
        QVERIFY(gradients.logits.allFinite() && gradients.hidden.allFinite());
    }

    void withNoWeightsLogCoralIsItsControl()
    {
        const RunResult control = runMethod({"deep-source-only", {{"steps", "40"}}}, blobDomains());
        const RunResult off = runMethod(
            {"deep-logcoral", {{"steps", "40"}, {"logcoral", "0"}, {"mean", "0"}}}, blobDomains());
        const RunResult on =
            runMethod({"deep-logcoral", {{"steps", "40"}, {"mean", "0"}}}, blobDomains());
        QVERIFY(off.classified()->predictions.probabilities
                == control.classified()->predictions.probabilities);
        QCOMPARE(on.log.curves.back().name, "covariance distance");
        QCOMPARE_LT(on.log.curves.back().values.back(), control.log.curves.back().values.back());
    }

    void thePaperPresetHasNoRampAndNoAddedLayer()
    {
        const auto domains = examples();
        const RunResult run = runMethod(
            {"deep-logcoral", {{"preset", "paper"}, {"backbone", "none"}, {"steps", "100"}}},
            domains);
        QVERIFY(!decodeSafetensors(run.network()).contains("head.hidden.weight"));
        const auto first = [&](std::string_view name) {
            return std::ranges::find(run.log.curves, name, &Curve::name)->values.front();
        };
        // The distance is |log Cs - log Ct|, and the published loss its square over 4 d^2.
        VERIFY_NEAR(first("LogCORAL"), 30 * std::pow(first("covariance distance") / 20, 2), 1e-9);
        QCOMPARE_GT(run.accuracy().value(),
                    runMethod(matchedControl(run.spec.method), domains).accuracy().value() + 3);
    }

    void withoutAGpuNetworksStayOnTheCpu()
    {
        if (hardware().onGpu)
            QSKIP("there is a GPU");
        QVERIFY(!refusalOf([] { chooseDevice({Device::Cuda}); }).empty());
        chooseDevice({.precision = Precision::Float32});
        Random random(1);
        const std::string exact =
            makeNetwork(smallTrunk(random), Depth::All)->hardware().describe();
        chooseDevice({});
        QCOMPARE(exact, "CPU, float32");
    }

    void aBatchIsNeverLeftWithOneRow()
    {
        const std::vector domains{shared(Blobs{"s", 3, 11}.make()),
                                  shared(Blobs{"t", 3, 11, 12, 1, 2}.make())};
        const RunResult run =
            runMethod({"deep-logcoral", {{"batch", "32"}, {"steps", "40"}}}, domains);
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        VERIFY_CONTAINS(runMethod({"deep-coral", {{"batch", "1"}}}, domains).message, "at least 2");
    }

    void aDivergingRunKeepsItsLastFiniteState()
    {
        const RunResult run = runMethod({"deep-logcoral", {{"rate", "500"}}}, blobDomains());
        QVERIFY(run.status == RunStatus::Failed);
        VERIFY_CONTAINS(run.message, "diverged at step");
        QVERIFY(
            decodeSafetensors(networkFileOf(run)).at("head.output.weight").matrix().allFinite());
    }

    void aContinuedRunEqualsOneThatNeverStopped()
    {
        for (const char *backbone : {"none", "small"}) {
            const RunResult whole =
                runMethod({"deep-logcoral", {{"steps", "12"}, {"backbone", backbone}}}, examples());
            const RunResult continued = interrupted(whole.spec, examples(), 5);
            QVERIFY2(continued.status == RunStatus::Done, continued.message.c_str());
            QCOMPARE(continued.log.curves.front().values, whole.log.curves.front().values);
            QVERIFY(!whole.network().empty() && continued.network() == whole.network());
        }
    }

    void aNetworkFromScratchReadsTheExampleAndNewPictures()
    {
        const auto domains = examples();
        const RunResult run = runMethod({"deep-logcoral"}, domains);
        VERIFY_CONTAINS(joined(run.log.notes), "from scratch");
        QCOMPARE_GT(run.accuracy().value(), 50);
        RunContext context;
        const Labels again = classify(*run.model(), *domains[1], context).labels;
        QCOMPARE_GE(agreement(again, run.classified()->predictions.labels), 0.995);
        VERIFY_CONTAINS(refusalOf([&] { classify(*run.model(), Blobs().make(), context); }),
                        "reads pictures");
    }

    void safetensorsComeBackOrAreRefused()
    {
        Random random(6);
        const Weights weights = newHead(5, 4, 3, random);
        const std::string bytes = encodeSafetensors(weights);
        QCOMPARE(decodeSafetensors(bytes).at("head.hidden.weight").values,
                 weights.at("head.hidden.weight").values);
        for (std::size_t size = 0; size < bytes.size(); size += 7)
            VERIFY_CONTAINS(refusalOf([&] { decodeSafetensors(bytes.substr(0, size)); }),
                            "cut short");
    }
};

SHIFTLAB_TEST(DeepTest)
#include "DeepTest.moc"
