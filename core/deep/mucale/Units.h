#pragma once

#include "core/deep/mucale/FusedModel.h"

// How alike two networks' units are.
namespace shiftlab {

/// For each column of `units`, its highest correlation with a column of `others`; NaN for a unit
/// that never varies. Both have the same rows.
Vector bestCorrelations(const FloatMatrix &units, const FloatMatrix &others,
                        const std::stop_token &stop = {});

struct UnitReport
{
    /// A row for each layer that learnt: the mean best correlation of the specific network's units
    /// with the generic network's, then with the second seed's.
    Matrix matches;

    /// For the specific and the generic network, the last hidden units that the other matches
    /// least. A row holds the unit, its best correlation, and the rows that excite it most.
    std::array<Matrix, 2> peculiar;
};

/// The networks are the specific one, the generic one and the second seed.
UnitReport compareUnits(const std::array<const Network *, 3> &networks, const NetworkInput &input,
                        const Indices &rows, const std::stop_token &stop);

/// Up to 64 filters of a network's first layer, each a row of 3 x side x side; or none.
Matrix firstFilters(const Weights &network);

} // namespace shiftlab
