#include "core/adapt/MeanGaps.h"
#include "core/adapt/Subspaces.h"
#include "core/kinds/adaptation/Split.h"
#include "core/linalg/Products.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// An independent numerical check of each baseline.
class BaselinesTest : public QObject
{
    Q_OBJECT

    static Matrix unitRows(const Dataset &dataset)
    {
        return dataset.features.rowwise().normalized();
    }

    const std::vector<SharedDataset> m_domains{shared(Blobs{.width = 90}.make()),
                                               shared(Blobs{"target", 3, 30, 90, 1, 2}.make())};

private Q_SLOTS:
    void saEqualsItsFormula()
    {
        const auto source = principalComponents(m_domains[0]->features, 5);
        const Matrix target = principalComponents(m_domains[1]->features, 5).axes.vectors;
        const Matrix expected =
            source.project(m_domains[0]->features) * source.axes.vectors.transpose() * target;
        const Matrix embedded = runMethod({"sa", {{"dimensions", "5"}}}, m_domains)
                                    .classified()
                                    ->sourceMapping.embed(m_domains[0]->features);
        QCOMPARE_LE(largestGap(rowProducts(embedded), rowProducts(expected)), 1e-8);
    }

    void theFlowKernelIsTheIntegralAlongTheGeodesic()
    {
        RunContext context;
        const Subspaces spaces(
            splitTask(RunSpec{.task = {"source", "target"}}.as<Adaptation>(), Workspace(m_domains))
                .view,
            3, context);
        // The Grassmann logarithm: (I - P P') Q (P'Q)^-1 = U tan(angles) V'.
        const auto overlap = singularValues(spaces.source.transpose() * spaces.target);
        const Matrix lifted = spaces.target * overlap.right
                              * overlap.values.cwiseInverse().asDiagonal()
                              * overlap.left.transpose();
        const auto [u, tangents, v] = singularValues(lifted - spaces.source);
        constexpr int steps = 400;
        Matrix integral = Matrix::Zero(90, 90);
        for (int step = 0; step < steps; ++step) {
            const Eigen::ArrayXd angles = tangents.array().atan() * (step + 0.5) / steps;
            integral += rowProducts(spaces.source * v * angles.cos().matrix().asDiagonal()
                                    + u * angles.sin().matrix().asDiagonal())
                        / steps;
        }
        QCOMPARE_LE(largestGap(rowProducts(spaces.geodesicFlow()), 2 * integral), 1e-5);
    }

    void meanGapsEqualTheDiscrepancyMatrix()
    {
        const Matrix x = Random(1).normal(7, 4);
        const Matrix e{{0.25, 0.25, 0.25, 0.25, -1.0 / 3, -1.0 / 3, -1.0 / 3},
                       {0.5, 0.5, 0, 0, -1, 0, 0},
                       {0, 0, 1, 0, 0, -0.5, -0.5}};
        const Matrix m = e.transpose() * Vector{{0.7 * 3, 0.3, 0.3}}.asDiagonal() * e;
        const Matrix gaps =
            meanGaps({x.topRows(4), {0, 0, 1, 2}, 3}, {x.bottomRows(3), {0, 1, 1}, 3}, 0.3);
        QCOMPARE_LE(largestGap(columnProducts(gaps), x.transpose() * m * x / m.norm()), 1e-12);
    }

    void tcaSolvesTheFullEigenproblem()
    {
        Matrix pooled(180, 90);
        pooled << unitRows(*m_domains[0]), unitRows(*m_domains[1]);
        const Matrix gap = columnMeans(pooled.topRows(90)) - columnMeans(pooled.bottomRows(90));
        const Matrix penalty = columnProducts(gap) * 45 + Matrix::Identity(90, 90);
        const Matrix expected =
            pooled.topRows(90)
            * generalisedEigen(covariance(pooled), penalty, 3).vectors.colwise().normalized();
        const Matrix embedded = runMethod({"tca", {{"dimensions", "3"}}}, m_domains)
                                    .classified()
                                    ->sourceMapping.embed(m_domains[0]->features);
        QCOMPARE_LE(largestGap(embedded.cwiseAbs(), expected.cwiseAbs()), 1e-3);
    }

    void transportKeepsTheMeanAndUndoesAShift()
    {
        Dataset moved = *m_domains[0];
        moved.name = "moved";
        moved.features.array() += 50;
        const auto mapped = [&](const char *epsilon) {
            return runMethod({"sinkhorn", {{"epsilon", epsilon}}},
                             {m_domains[0], shared(sealed(moved))})
                .classified()
                ->sourceMapping.embed(m_domains[0]->features);
        };
        // The plan's marginals are met to 0.001, and rows lie about 1 apart in each feature.
        QCOMPARE_LE((mapped("0.001") - moved.features).cwiseAbs().mean(), 0.005);
        QCOMPARE_LE(largestGap(columnMeans(mapped("0.5")), columnMeans(moved.features)), 0.01);
    }
};

SHIFTLAB_TEST(BaselinesTest)
#include "BaselinesTest.moc"
