#pragma once

#include "core/analysis/CovarianceShift.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

struct GapRow
{
    QString title;
    std::shared_ptr<const DomainGap> gap; ///< Null while there is only a notice.
    QString notice;
};

/// The log-determinants and spectra of the chosen row's space, above the table of distances.
/// `paths` is null while that space has none, and `notice` says why.
Content measuresContent(const std::vector<GapRow> &rows, std::size_t chosen,
                        const std::shared_ptr<const ShownGeodesics> &paths, const QString &notice,
                        double t, const QString &caption);

} // namespace shiftlab
