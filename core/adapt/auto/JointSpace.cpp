#include "core/adapt/auto/JointSpace.h"

#include "core/adapt/baseline/Directions.h"
#include "core/linalg/Neighbours.h"

namespace shiftlab {
namespace {

Matrix stacked(const Matrix &upper, const Matrix &lower)
{
    return (Matrix(upper.rows() + lower.rows(), upper.cols()) << upper, lower).finished();
}

} // namespace

JointSpace::JointSpace(const Matrix &sourceRows, const Matrix &targetRows, int classCount,
                       const std::stop_token &stop)
    : map(principalMap(stacked(sourceRows, targetRows), stop)),
      source(map(sourceRows, stop)),
      target(map(targetRows, stop)),
      graph(neighbourDirections(target), classCount, stop)
{
}

JointSpace::JointSpace(Transform fittedMap, Matrix mappedSource, const Matrix &targetRows,
                       int classCount, const std::stop_token &stop)
    : map(std::move(fittedMap)),
      source(std::move(mappedSource)),
      target(map(targetRows, stop)),
      graph(neighbourDirections(target), classCount, stop)
{
}

Indices JointSpace::nearestTargetRows(const std::stop_token &stop) const
{
    const Neighbours found =
        nearestNeighbours(neighbourDirections(target), neighbourDirections(source), 1, stop);
    return {found.indices.data(), found.indices.data() + found.indices.size()};
}

Matrix neighbourDirections(const Matrix &mapped)
{
    return directions(mapped, 64);
}

} // namespace shiftlab
