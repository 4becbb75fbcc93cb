#pragma once

#include "core/kinds/retrieval/SearchIndex.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// A retrieval run on show.
struct RankedRun
{
    QString title;
    std::string key; ///< Tells it from other runs, in any sitting.
    SharedRun run;
    Rankings rankings;
};

Content precisionRecallContent(const std::vector<RankedRun> &runs, const QString &caption);

/// The scores of one SLEM setting, by factorisation and then by rank.
struct RankSweep
{
    struct Point
    {
        int rank = 0;
        std::optional<double> map;
        double seconds = 0; ///< Offline work and encoding.
    };
    std::map<QString, std::vector<Point>> lines;
};

/// The other runs are drawn as levels to compare with.
Content rankContent(const RankSweep &sweep, const std::vector<RankedRun> &others,
                    const QString &caption);

} // namespace shiftlab
