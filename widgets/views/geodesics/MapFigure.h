#pragma once

#include "core/analysis/DomainMap.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// The map, beside each other domain's distance from the target.
Content mapContent(const std::shared_ptr<const DomainMap> &map, const std::string &target,
                   SpdMetric metric, const QString &caption);

} // namespace shiftlab
