#pragma once

#include "core/analysis/EmbeddingPanel.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

enum class Colouring { Class, Domain, Outcome, Confidence };

constexpr auto choiceNames(Colouring /*unused*/)
{
    return names("class", "domain", "outcome", "confidence");
}

struct ShownPanel
{
    QString title;
    SharedPanel panel; ///< Null while there is only a notice.
    QString notice;
    QString score;
};

/// A point of one panel, joined to its nearest source samples.
struct Neighbourhood
{
    int panel = 0;
    Index point = 0;
    Indices nearest;
};

/// All that decides how the panels look. The first is the one that the others are turned to match.
struct EmbeddingState
{
    // The legend's ids for the domains. Those of classes are their labels.
    static constexpr int sourceId = -2;
    static constexpr int targetId = -3;

    Task task;
    bool showsCodes = false; ///< Of retrieval runs.
    ProjectionOptions options;
    std::vector<ShownPanel> panels;
    Colouring colouring = Colouring::Class;
    bool labelsClasses = true;
    bool hasEqualAxes = false;   ///< Or else each axis is scaled to fill its panel.
    bool startsUnscored = false; ///< The first panel belongs to no run.
    double morph = 1;            ///< From before adaptation (0) to after (1).
    std::vector<int> hidden;
    int legendStart = 0; ///< The class that leads the legend, for when not all fit.
    Indices selected;
    std::optional<Indices> filtered; ///< The points that pass the filter, if there is one.
    QString filterText;
    std::optional<Neighbourhood> neighbourhood;

    /// Any panel that has points, since all have the same samples; or null.
    const EmbeddingPanel *samples() const;

    /// "Source: amazon".
    QString describeSide(bool isSource) const;
};

Content embeddingContent(const EmbeddingState &state, const FigureStyle &style);

/// A row for each selected sample, with each panel's prediction.
DataTable selectionTable(const EmbeddingState &state);

std::string classNameOf(const EmbeddingPanel &panel, int label);

} // namespace shiftlab
