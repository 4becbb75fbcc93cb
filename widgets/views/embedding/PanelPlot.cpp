#include "widgets/views/embedding/PanelPlot.h"

#include "widgets/style/PlainText.h"

namespace shiftlab {
namespace {

/// A flat panel's axes each reach from -1 to 1, unless one is so short that it may be mere
/// rounding.
Matrix shownCoordinatesOf(const EmbeddingState &state, const EmbeddingPanel &panel)
{
    if (state.hasEqualAxes || panel.coordinates.cols() != 2)
        return panel.coordinates;
    const RowVector reach = panel.coordinates.cwiseAbs().colwise().maxCoeff().cwiseMax(0.2);
    return panel.coordinates.array().rowwise() / reach.array();
}

std::vector<Point> positionsOf(const EmbeddingState &state, const EmbeddingPanel &panel)
{
    const SharedPanel &before = state.panels.front().panel;
    const bool morphs = before && before->size() == panel.size() && state.morph < 1;
    std::vector<Point> positions(panel.size(), Point::Zero());
    Eigen::Map<Eigen::Matrix3Xf> columns(positions.front().data(), 3, panel.size());
    Matrix shown = shownCoordinatesOf(state, panel);
    if (morphs)
        shown = state.morph * shown + (1 - state.morph) * shownCoordinatesOf(state, *before);
    columns.topRows(shown.cols()) = shown.transpose().cast<float>();
    return positions;
}

/// Each point's colour, by look-up, since there may be very many.
class Colours
{
public:
    Colours(Colouring colouring, const EmbeddingPanel &panel, const FigureStyle &style)
        : m_colouring(colouring), m_panel(panel), m_table{style.ink(0.3).rgb()}
    {
        const auto add = [&](const QColor &colour) { m_table.push_back(colour.rgb()); };
        if (colouring == Colouring::Class) {
            for (int label = 0; label < std::ssize(panel.classNames); ++label)
                add(style.category(label));
        } else if (colouring == Colouring::Confidence) {
            for (int step = 0; step <= rampSteps; ++step)
                add(style.ramp(double(step) / rampSteps));
        } else {
            add(colouring == Colouring::Domain ? style.source : outcomeColour(style, false));
            add(colouring == Colouring::Domain ? style.target : outcomeColour(style, true));
        }
    }

    QRgb operator()(Index point, int alpha) const
    {
        return (m_table[1 + entryOf(point)] & RGB_MASK) | QRgb(alpha) << 24;
    }

private:
    static constexpr int rampSteps = 100;

    /// -1 for a point that the colouring says nothing about.
    int entryOf(Index point) const
    {
        switch (m_colouring) {
        case Colouring::Class:
            return m_panel.shownClass(point);
        case Colouring::Domain:
            return int(point >= m_panel.sourceSize);
        case Colouring::Outcome:
            return m_panel.isScored(point) ? int(m_panel.isRight(point)) : -1;
        case Colouring::Confidence:
            break;
        }
        const int step = std::clamp(int(m_panel.confidence[point] * rampSteps), 0, rampSteps);
        return m_panel.predicted[point] == noLabel ? -1 : step;
    }

    Colouring m_colouring;
    const EmbeddingPanel &m_panel;
    std::vector<QRgb> m_table;
};

enum class Presence : char { Hidden, FilteredOut, Dimmed, Plain, Stressed };

std::vector<Presence> presenceOf(const EmbeddingState &state, const EmbeddingPanel &panel)
{
    std::vector presence(panel.size(), state.filtered ? Presence::FilteredOut : Presence::Plain);
    for (const Index point : state.filtered.value_or(Indices()))
        presence[point] = Presence::Stressed;
    if (!state.selected.empty())
        std::ranges::replace_if(
            presence, [](Presence p) { return p >= Presence::Plain; }, Presence::Dimmed);
    for (const Index point : state.selected) {
        if (presence[point] == Presence::Dimmed)
            presence[point] = Presence::Stressed;
    }
    const std::set hidden(state.hidden.begin(), state.hidden.end());
    for (Index point = 0; !hidden.empty() && point < panel.size(); ++point) {
        const int domain =
            point < panel.sourceSize ? EmbeddingState::sourceId : EmbeddingState::targetId;
        if (hidden.contains(domain) || hidden.contains(panel.shownClass(point)))
            presence[point] = Presence::Hidden;
    }
    return presence;
}

/// A layer for each presence and domain, so that what matters most lies on top.
std::vector<Markers> markersOf(const EmbeddingState &state, const EmbeddingPanel &panel,
                               const std::vector<Point> &positions,
                               const std::vector<Presence> &presence, const FigureStyle &style)
{
    const float crowd = float(panel.size()) * std::max(1.0F, float(state.panels.size()) / 2);
    const float size = std::clamp(6 * std::pow(1200 / crowd, 0.25F), 2.0F, 9.0F);
    const Colours colours(state.colouring, panel, style);
    const QRgb faint = translucent(style.ink(0.3), 0.35).rgba();
    std::vector<Markers> layers;
    for (const Presence kind :
         {Presence::FilteredOut, Presence::Dimmed, Presence::Plain, Presence::Stressed}) {
        const float scaled = kind == Presence::Stressed ? size + 1.5F : size;
        const bool behind = kind < Presence::Plain;
        layers.push_back({Shape::Circle, 0.9F * scaled, kind == Presence::Stressed, behind});
        layers.push_back({Shape::Triangle, scaled, !behind && size > 3, behind});
    }
    // Files are often sorted by class. A stride that is prime keeps the last from covering the
    // rest.
    constexpr Index stride = 1000000007;
    for (Index i = 0; i < panel.size(); ++i) {
        const Index point = i * stride % panel.size();
        const Presence kind = presence[point];
        if (kind == Presence::Hidden)
            continue;
        const bool isTarget = point >= panel.sourceSize;
        const int alpha = kind == Presence::Dimmed               ? 45
                          : kind == Presence::Plain && !isTarget ? 170
                                                                 : 240;
        Markers &layer = layers[2 * (int(kind) - 1) + int(isTarget)];
        layer.positions.push_back(positions[point]);
        layer.colours.push_back(kind == Presence::FilteredOut ? faint : colours(point, alpha));
        if (kind != Presence::FilteredOut)
            layer.ids.push_back(int(point));
    }
    return layers;
}

/// Where the points are densest: the one with the closest fifth of the others.
Point denseSpotOf(const std::vector<Point> &points)
{
    std::vector<float> distances(points.size());
    return std::ranges::min(points, {}, [&](const Point &centre) {
        std::ranges::transform(points, distances.begin(),
                               [&](const Point &p) { return (p - centre).squaredNorm(); });
        const auto rank = distances.begin() + std::ssize(distances) / 5;
        std::ranges::nth_element(distances, rank);
        return *rank;
    });
}

std::vector<PointLabel> labelsOf(const EmbeddingPanel &panel, const std::vector<Point> &positions,
                                 const std::vector<Presence> &presence, const FigureStyle &style)
{
    const std::size_t enough = panel.classNames.size() > 50 ? 12 : 40;
    std::vector<std::vector<Point>> members(panel.classNames.size());
    for (Index point = 0; point < panel.size(); ++point) {
        const int label = panel.shownClass(point);
        if (label != noLabel && presence[point] >= Presence::Dimmed
            && members[label].size() < enough)
            members[label].push_back(positions[point]);
    }
    std::vector<PointLabel> labels;
    for (int label = 0; label < std::ssize(members); ++label) {
        if (!members[label].empty())
            labels.push_back({denseSpotOf(members[label]), classTag(panel.classNames, label),
                              style.category(label)});
    }
    return labels;
}

} // namespace

QString classTag(const Strings &classNames, int label)
{
    const auto isShort = [](const std::string &name) { return name.size() <= 3; };
    const bool byName = classNames.size() <= 12 || std::ranges::all_of(classNames, isShort);
    return byName ? qs(classNames[label]) : QString::number(label + 1);
}

QColor outcomeColour(const FigureStyle &style, bool right)
{
    return right ? style.source : style.bad;
}

ScatterPlot panelPlot(const EmbeddingState &state, int index, const FigureStyle &style)
{
    const EmbeddingPanel &panel = *state.panels[index].panel;
    const std::vector<Point> positions = positionsOf(state, panel);
    const std::vector<Presence> presence = presenceOf(state, panel);
    Scene scene{.markers = markersOf(state, panel, positions, presence, style)};
    if (state.neighbourhood && state.neighbourhood->panel == index) {
        const Point &centre = positions[state.neighbourhood->point];
        Lines &links = scene.lines.emplace_back(style.text, 1.2F);
        Markers &ends = scene.markers.emplace_back(Shape::Circle, 4);
        for (const Index other : state.neighbourhood->nearest) {
            links.paths.push_back({centre, positions[other]});
            ends.add(positions[other], style.text);
        }
        scene.markers.emplace_back(Shape::Diamond, 9).add(centre, style.text);
    }

    const bool turns = panel.coordinates.cols() == 3;
    for (int axis = 0; turns && axis < 3; ++axis) // So that the eye can tell how it is turned.
        scene.lines.push_back({style.ink(0.22), 1, {{-Point::Unit(axis), Point::Unit(axis)}}});
    ScatterPlot plot{.scene = std::make_shared<const Scene>(std::move(scene)),
                     .cameraName = turns ? "space" : "plane",
                     .turns = turns,
                     .id = index,
                     .siblings = state.panels.size(),
                     .stretches = !turns && !state.hasEqualAxes};
    if (turns)
        plot.initialCamera = {.yaw = -0.5, .pitch = 0.35, .zoom = 0.97};
    if (state.labelsClasses && state.colouring == Colouring::Class)
        plot.labels = labelsOf(panel, positions, presence, style);
    return plot;
}

} // namespace shiftlab
