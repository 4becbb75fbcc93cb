#pragma once

#include "core/base/Matrix.h"

#include <array>
#include <functional>

namespace shiftlab {

/// Points being arranged, n x 3 with each coordinate contiguous. In a plane, z stays 0.
struct Layout
{
    Eigen::ArrayX3f points;

    explicit Layout(const Matrix &start) : points(Eigen::ArrayX3f::Zero(start.rows(), 3))
    {
        points.leftCols(start.cols()) = start.cast<float>();
    }

    Matrix coordinates(int dimensions) const { return points.leftCols(dimensions).cast<double>(); }
};

/// Called before each step; it may throw Cancelled.
using StepObserver = std::function<void(const Layout &, int step, int steps)>;

/// A group of points that a SIMD loop handles at once, with one point in each lane. No sum runs
/// across lanes, so the compiler can vectorise these loops without reordering arithmetic.
struct Lanes
{
    static constexpr int count = 32;
    using Values = std::array<float, count>;

    alignas(64) Values x{};
    Values y{};
    Values z{};

    void set(int lane, const Eigen::ArrayX3f &points, Index row)
    {
        x[lane] = points(row, 0);
        y[lane] = points(row, 1);
        z[lane] = points(row, 2);
    }

    Eigen::Array<float, 1, 3> at(int lane) const { return {x[lane], y[lane], z[lane]}; }
};

} // namespace shiftlab
