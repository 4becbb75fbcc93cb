#include "core/deep/onnx/PictureGraph.h"

#include <cmath>
#include <numbers>

namespace shiftlab::onnx {

// Resizing is written as products with matrices that the graph computes from the picture's size.
// ONNX's own Resize has no area filter, and before opset 18 no anti-aliasing.
namespace {

Value magnitude(const Value &x)
{
    return operate("Abs", {x});
}

Value floorOf(const Value &x)
{
    return operate("Floor", {x});
}

Value asBytes(const Value &levels)
{
    return smaller(larger(floorOf(levels + 0.5), 0.0), 255.0);
}

/// size x count: how far each old pixel's centre is from each new one's, in old pixels. The new
/// ones are `step` wide, and start with the one numbered `first`.
Value pixelDistances(const Value &size, const Value &step, const Operand &first, Index count)
{
    const Value centres =
        (countTo(size.graph->scalar(double(count), Type::Float)) + 0.5 + first) * step;
    return magnitude(reshaped(countTo(size) + 0.5, {-1, 1}) - centres);
}

Value unitSumColumns(const Value &weights)
{
    return weights / reduced("ReduceSum", weights, {0});
}

/// size x kept: resizes an axis to `resized` pixels, and keeps the middle ones.
Value framingWeights(const Value &size, const Value &resized, Index kept, const Framing &framing)
{
    const Value step = size / resized;
    const Value first =
        operate(framing.roundsOffsetDown ? "Floor" : "Round", {(resized - double(kept)) / 2.0});
    const Value t = pixelDistances(size, step, first, kept) / larger(step, 1.0);
    if (framing.squeezes)
        return unitSumColumns(larger(1.0 - t, 0.0));
    const Value far = smaller(t, 2.0); // Keys's cubic with a = -0.5, which is 0 from 2 on.
    return unitSumColumns(where(isLess(t, 1.0), (1.5 * t - 2.5) * t * t + 1.0,
                                ((2.5 - 0.5 * far) * far - 4.0) * far + 2.0));
}

/// size x count: how much each old pixel overlaps each new one.
Value areaWeights(const Value &size, Index count)
{
    const Value step = size / double(count);
    const Value overlap = (step + 1.0) / 2.0 - pixelDistances(size, step, 0.0, count);
    return unitSumColumns(larger(smaller(overlap, smaller(step, 1.0)), 0.0));
}

/// n x 3 x height x width.
Value planesOf(const Value &pictures)
{
    return cast(transposed(pictures, {0, 3, 1, 2}), Type::Float);
}

Value remainderOf(const Value &x, double period)
{
    return x - floorOf(x / period) * period;
}

/// The places of each block's four cells among cells x cells.
Indices cellsOfBlocks(Index cells)
{
    Indices places;
    for (Index y = 0; y + 1 < cells; ++y) {
        for (Index corner = y * cells; corner + 1 < (y + 1) * cells; ++corner)
            places.insert(places.end(), {corner, corner + 1, corner + cells, corner + cells + 1});
    }
    return places;
}

} // namespace

Value declarePictures(Graph &graph, bool onlyOne)
{
    Shape shape{"n", "height", "width", 3};
    if (onlyOne)
        shape.front() = 1;
    return graph.input(picturesInput, Type::Byte, shape);
}

Value framed(const Value &pictures, const Framing &framing, int width)
{
    Graph &graph = *pictures.graph;
    const Value oldHeight = sizeAlong(pictures, 1);
    const Value oldWidth = sizeAlong(pictures, 2);
    const Value leastHeight = graph.scalar(framing.resized, Type::Float);
    const Value leastWidth =
        graph.scalar(std::round(double(framing.resized) * width / framing.side), Type::Float);
    const auto covering = [&](const Value &least, const Value &inProportion) {
        return framing.squeezes ? least : floorOf(larger(least, inProportion));
    };
    const Value across = framingWeights(
        oldWidth, covering(leastWidth, leastHeight * oldWidth / oldHeight), width, framing);
    const Value down = framingWeights(
        oldHeight, covering(leastHeight, leastWidth * oldHeight / oldWidth), framing.side, framing);
    const Value levels =
        asBytes(product(transposed(down, {1, 0}), asBytes(product(planesOf(pictures), across))));
    return (levels / 255.0 - graph.floats(framing.means, {3, 1, 1}))
           / graph.floats(framing.deviations, {3, 1, 1});
}

Value gradientHistogramsOf(const Value &pictures, Index cells)
{
    constexpr Index cellSide = 8;
    constexpr double bins = 9;
    Graph &graph = *pictures.graph;
    const Index side = cells * cellSide;

    // OpenCV's weights for grey, in 15 bits.
    const Value luma = graph.floats(std::array{9798.F, 19235.F, 3735.F}, {3, 1, 1});
    const Value grey = asBytes(reduced("ReduceSum", planesOf(pictures) * luma, {1}) / 32768.0);
    const Value small =
        operate("Round", {product(transposed(areaWeights(sizeAlong(pictures, 1), side), {1, 0}),
                                  product(grey, areaWeights(sizeAlong(pictures, 2), side)))});

    Matrix difference = Matrix::Zero(side, side); // Of each pixel's two neighbours; 0 at the edges.
    for (Index i = 1; i + 1 < side; ++i) {
        difference(i, i - 1) = -1;
        difference(i, i + 1) = 1;
    }
    const Value dx = product(small, graph.matrix(difference.transpose(), Type::Float));
    const Value dy = product(graph.matrix(difference, Type::Float), small);
    const Value position = operate("Atan", {dy / (dx + 1e-9)}) * (bins / std::numbers::pi);
    const Value offsets = position - reshaped(countTo(graph.scalar(bins, Type::Float)), {-1, 1, 1});
    const Value shares =
        larger(1.0 - magnitude(remainderOf(offsets + bins / 2, bins) - bins / 2), 0.0);
    const Indices window{cellSide, cellSide};
    const Value histograms = operate("AveragePool", {shares * operate("Sqrt", {dx * dx + dy * dy})},
                                     {{"kernel_shape", window}, {"strides", window}});

    const Value byCell = transposed(reshaped(histograms, {0, 0, -1}), {0, 2, 1});
    const Value blocks =
        reshaped(picked(byCell, 1, cellsOfBlocks(cells)), {0, -1, 4 * Index(bins)});
    return reshaped(unitLength(blocks), {0, -1});
}

Value colourHistogramsOf(const Value &pictures)
{
    const Value pixels = reshaped(planesOf(pictures), {0, 3, -1});
    const Value red = picked(pixels, 1, {0});
    const Value green = picked(pixels, 1, {1});
    const Value blue = picked(pixels, 1, {2});
    const Value top = reduced("ReduceMax", pixels, {1});
    const Value range = top - reduced("ReduceMin", pixels, {1});

    // a b / c as OpenCV rounds it, through a reciprocal of 12 bits.
    const auto scaled = [](const Value &a, double b, const Value &c) {
        return floorOf(a * operate("Round", {4096 * b / larger(c, 1.0)}) / 4096.0 + 0.5);
    };
    const Value sector =
        where(isEqual(top, red), green - blue,
              where(isEqual(top, green), blue - red + 2.0 * range, red - green + 4.0 * range));
    const Value hue = remainderOf(scaled(sector, 256, 6.0 * range), 256);
    const Value bin = floorOf(hue / 32.0) * 64.0 + floorOf(scaled(range, 255, top) / 32.0) * 8.0
                      + floorOf(top / 32.0);

    const Value none = picked(bin, 2, Indices(512, 0)) * 0.0;
    const Value counts =
        operate("ScatterElements", {none, cast(bin, Type::Integer), bin * 0.0 + 1.0},
                {{"axis", 2}, {"reduction", "add"}});
    return reshaped(operate("Sqrt", {counts / sizeAlong(pixels, 2)}), {0, -1});
}

} // namespace shiftlab::onnx
