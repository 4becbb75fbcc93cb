#include "widgets/views/geodesics/PathsFigure.h"

#include "core/linalg/Decompositions.h"
#include "widgets/views/charts/Axis.h"
#include "widgets/views/charts/Plot.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/geodesics/Cone.h"

#include <Eigen/Geometry>

namespace shiftlab {
namespace {

constexpr std::array fixedStops{0.0, 0.25, 0.5, 0.75, 1.0};
constexpr std::size_t geodesicCount = geodesicMetrics.size();

/// One standard deviation along each principal axis, as columns.
Eigen::Matrix3f semiAxes(const Eigen::Matrix3d &covariance)
{
    const SymmetricEigen eigen = symmetricEigen(covariance);
    const Vector lengths = eigen.values.cwiseMax(1e-4 * eigen.values[0]).cwiseSqrt();
    Eigen::Matrix3d axes = eigen.vectors * lengths.asDiagonal();
    if (axes.col(0).dot(axes.col(1).cross(axes.col(2))) < 0) // A mirror would turn it inside out.
        axes.col(2) *= -1;
    return axes.cast<float>();
}

class EllipsoidRows
{
public:
    EllipsoidRows(const ShownGeodesics &paths, double t)
        : m_t(t), m_moving(std::size_t(std::clamp(std::round(4 * t), 1.0, 3.0)))
    {
        // In units of the ends' largest variance, so that any data fits a float.
        const double unit = std::max(paths.source.trace(), paths.target.trace());
        for (std::size_t row = 0; row < geodesicCount; ++row) {
            for (std::size_t column = 0; column < columnCount; ++column) {
                m_axes[row][column] = semiAxes(paths.pointAt(row, stopOf(column)) / unit);
                m_volumes[row][column] = paths.volumeAt(row, stopOf(column));
                m_longest = std::max(m_longest, m_axes[row][column].col(0).norm());
            }
        }
    }

    void operator()(Canvas &canvas, QRectF area) const
    {
        const FigureStyle &style = canvas.style();
        canvas.takeTitle(area, QObject::tr("Covariance along each geodesic"));
        const QRectF heads = takeTop(area, 20);
        const QSizeF cell(area.width() / columnCount, area.height() / geodesicCount);
        const Camera camera = canvas.camera("ellipsoids", {.yaw = -0.5, .pitch = 0.4});
        const auto cellAt = [&](std::size_t row, std::size_t column) {
            const QPointF corner(double(column) * cell.width(), double(row) * cell.height());
            return QRectF(area.topLeft() + corner, cell);
        };

        Plot plot(area);
        if (!canvas.look().isOnPaper)
            plot.fill(cellAt(0, m_moving) | cellAt(geodesicCount - 1, m_moving), style.ink(0.05));
        const double side = std::min(cell.width() - 4, cell.height() - 1.5 * Canvas::lineHeight);
        const auto scale =
            float(std::min(camera.zoom, 2.0) * side / 2 / plot.pixelsPerUnit() / m_longest);
        for (std::size_t row = 0; row < geodesicCount; ++row) {
            plot.rule(cellAt(row, 0).topLeft(), cellAt(row, columnCount - 1).topRight(),
                      style.ink(0.18));
            for (std::size_t column = 0; column < columnCount; ++column) {
                plot.scene().ellipsoids.push_back({plot.at(cellAt(row, column).center()),
                                                   scale * camera.rotation() * m_axes[row][column],
                                                   colourOf(style, row, column)});
            }
        }
        plot.draw(canvas);
        // Each ellipsoid turns about its own centre, so the scene's camera stays fixed.
        canvas.map().viewports.push_back(
            {std::make_shared<const Scene>(), area, camera, "ellipsoids", true});

        for (std::size_t column = 0; column < columnCount; ++column) {
            canvas.text({cellAt(0, column).left(), heads.top(), cell.width(), heads.height()},
                        headOf(column),
                        {.alignment = Qt::AlignHCenter,
                         .bold = column == m_moving && !canvas.look().isOnPaper});
            for (std::size_t row = 0; row < geodesicCount; ++row) {
                QRectF place = cellAt(row, column);
                canvas.text(takeBottom(place, Canvas::lineHeight),
                            "×" + formatNumber(m_volumes[row][column], 3),
                            {Qt::AlignHCenter, style.quiet(), false, 10});
            }
        }
        for (std::size_t row = 0; row < geodesicCount; ++row) {
            canvas.text({cellAt(row, 0).topLeft() + QPointF(0, 2),
                         QSizeF(area.width(), Canvas::lineHeight)},
                        titleOf(geodesicMetrics[row]), {.bold = true, .size = 11});
        }
    }

private:
    static constexpr std::size_t columnCount = fixedStops.size();

    double stopOf(std::size_t column) const
    {
        return column == m_moving ? m_t : fixedStops[column];
    }

    QString headOf(std::size_t column) const
    {
        if (column == 0 || column + 1 == fixedStops.size())
            return column == 0 ? QObject::tr("Source") : QObject::tr("Target");
        return "t = " + QString::number(stopOf(column), 'f', 2);
    }

    static QColor colourOf(const FigureStyle &style, std::size_t row, std::size_t column)
    {
        return column == 0                       ? style.source
               : column + 1 == fixedStops.size() ? style.target
                                                 : style.series(int(row));
    }

    double m_t;
    std::size_t m_moving; ///< The inner column that is nearest to t stands at t.
    std::array<std::array<Eigen::Matrix3f, columnCount>, geodesicCount> m_axes;
    std::array<std::array<double, columnCount>, geodesicCount> m_volumes{};
    float m_longest = 0;
};

DataTable pathsTable(const ShownGeodesics &paths)
{
    DataTable table{
        {"path", "t or step", "log determinant", "c11", "c12", "c13", "c22", "c23", "c33"}};
    const auto add = [&](Strings cells, const Eigen::Matrix3d &block) {
        for (Index i = 0; i < 3; ++i) {
            for (Index j = i; j < 3; ++j)
                cells.push_back(formatReal(block(i, j)));
        }
        table.push_back(std::move(cells));
    };
    for (std::size_t geodesic = 0; geodesic < geodesicCount; ++geodesic) {
        for (Index i = 0; i < paths.stops.size(); ++i) {
            add({nameOf(geodesicMetrics[geodesic]), formatReal(paths.stops[i]),
                 formatReal(paths.logDeterminants(i, Index(geodesic)))},
                paths.pointAt(geodesic, paths.stops[i]));
        }
    }
    for (const Index side : {0, 1}) {
        for (Index row = 0; row < paths.training.rows(); ++row) {
            add({side == 0 ? "source in training" : "target in training",
                 formatReal(paths.training(row, 0)), ""},
                paths.trainingBlock(row, side));
        }
    }
    return table;
}

} // namespace

QString titleOf(SpdMetric metric)
{
    constexpr std::array titles{"Euclidean", "Log-Euclidean", "Affine-invariant",
                                "Bures-Wasserstein", "Stein"};
    return titles.at(std::size_t(metric));
}

Content pathsContent(const std::shared_ptr<const ShownGeodesics> &paths, double t,
                     const QString &caption)
{
    const QString shares =
        QObject::tr(" The ellipsoids are on the axes where the domains differ most (%1 of the "
                    "pooled variance), with their volumes over the source's; the cone is on the "
                    "first two (%2).")
            .arg(formatPercent(100 * paths->shares.sum()),
                 formatPercent(100 * paths->shares.head(2).sum()));
    const Figure figure = [paths, t, caption = caption + shares](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        const auto [first, second] = splitInTwo(area, 0.54);
        EllipsoidRows(*paths, t)(canvas, first);
        drawCone(canvas, second, *paths, t);
    };
    return {figure, [paths] { return pathsTable(*paths); }, {}, {2, 1.2, 252, 500}};
}

} // namespace shiftlab
