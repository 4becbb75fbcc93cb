#pragma once

#include "core/base/Parameters.h"
#include "core/retrieve/Encoder.h"

// Query and database expansion. An image's code c becomes c + sum of s^power c_j over its nearest
// database images j, where s is their similarity. A kernel's codes cannot be written down, so the
// sums are taken over similarities, which are linear in the codes.
namespace shiftlab {

struct ExpansionOptions
{
    int queryNeighbours = 0;
    int databaseNeighbours = 0;
    double power = 2;
};

/// Every retrieval method has these parameters.
const Schema<ExpansionOptions> &expansionSchema();

struct Expansion
{
    ExpansionOptions options;

    // n x (1 + neighbours), and null if the database is not expanded: the rows whose codes make up
    // each expanded code, and their weights, which give it length 1.
    SharedMatrix members;
    SharedMatrix weights;

    /// Whether its parts fit a database of this size, which a damaged session's may not.
    bool isWhole(Index databaseSize) const;

    /// As similarities(), but for the expanded queries and database. `ownRows` holds each query's
    /// own database row, which does not count as its neighbour, or -1.
    Matrix scores(const Encoder &encoder, const Codes &queries, const Indices &ownRows,
                  const Codes &database, const std::stop_token &stop) const;
};

/// Compares every pair of the database's images, if the options ask for database neighbours.
Expansion fitExpansion(const ExpansionOptions &options, const Encoder &encoder,
                       const Codes &database, const Phase &phase);

} // namespace shiftlab
