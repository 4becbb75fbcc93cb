#pragma once

#include "core/retrieve/Ranking.h"
#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

struct Tile
{
    QString name;
    QImage picture; ///< Null if there is none, or not yet.
    QString caption;
    Relevancy relevancy = Relevancy::Unknown;
    QStringList tip;
    bool isChosen = false;

    // A click raises a hotspot of this kind, with this row.
    std::string kind;
    Index row = 0;
};

struct Strip
{
    QString title;
    QString figure; ///< Follows the title.
    std::vector<Tile> tiles;
    QString notice; ///< Stands in for the tiles.
};

/// Rows of thumbnails, each as long as fits. With no query beside them, a strip has two lines.
struct StripsFigure
{
    static constexpr Index mostTiles = 24;

    std::optional<Tile> query;
    std::vector<Strip> strips;
    std::vector<Tile> choices; ///< A row of small tiles on top, centred on the chosen one.
    QString caption;

    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
