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

/// Strips of thumbnails, each with as many lines as fill its share of the figure.
struct StripsFigure
{
    static constexpr Index mostTiles = 48;

    std::optional<Tile> query;
    std::vector<Strip> strips;
    std::vector<Tile> choices; ///< Small tiles beside the query, centred on the chosen one.
    QString caption;

    void operator()(Canvas &canvas, QRectF area) const;
};

} // namespace shiftlab
