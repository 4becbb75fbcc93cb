#pragma once

#include "core/analysis/DomainGap.h"
#include "core/data/Dataset.h"
#include "core/data/Preprocessing.h"

namespace shiftlab {

/// Domains and their classes, placed in a plane by the distances between their covariances.
/// These are taken on a few principal axes of all the data, since a class has few samples.
struct DomainMap
{
    Strings domains;
    Matrix distances; ///< Between the domains.

    // The domains come first, then their classes.
    Labels domainOf;
    Strings classOf;    ///< Empty for a whole domain.
    Matrix coordinates; ///< n x 2

    Index axisCount = 0;
    double axesShare = 0; ///< Of the data's variance, on those axes.
    double mapShare = 0;  ///< Of the distances' variance, in the plane.
};

struct MapOptions
{
    Preprocessing preprocessing = Preprocessing::Automatic;
    SpdMetric metric = SpdMetric::AffineInvariant;
    double ridge = defaultRidge;
    bool withClasses = true;
};

/// The datasets have one width. One with no two different rows is left out, and so is a class of
/// under five rows; of very many classes, each domain's largest are kept.
DomainMap mapDomains(const std::vector<SharedDataset> &datasets, const MapOptions &options,
                     const std::stop_token &stop = {});

} // namespace shiftlab
