#include "core/session/migration/Views.h"

#include "core/analysis/EmbeddingPanel.h"
#include "core/base/Serialiser.h"

#include <ranges>

namespace shiftlab {

namespace {

/// Today's key of each space, by its old one.
using SpaceKeys = std::map<std::string, std::string>;

std::string shortHash(const std::string &text)
{
    return fmt::format("{:016x}", hashOf(text));
}

template <typename Number>
std::vector<Number> numbersIn(const format2::Arrays &arrays, const std::string &name)
{
    if (!arrays.contains(name))
        return {};
    const Matrix &values = *format2::arrayIn(arrays, name);
    if (!(values.array().abs() < 1e9).all())
        throw InputError("a view's '{}' is out of range", name);
    return {values.data(), values.data() + values.size()};
}

std::string oldSpaceKey(const format2::RunSpec &spec, const format2::Session &old)
{
    Strings conditions;
    for (const auto &[key, value] : spec.conditions.details)
        conditions.push_back(key == "splits"   ? "published splits"
                             : key == "select" ? value + " selection"
                                               : value);
    if (spec.conditions.preprocessing != Preprocessing::None)
        conditions.push_back(nameOf(spec.conditions.preprocessing));
    conditions.push_back(nameOf(spec.conditions.protocol));
    return shortHash(fmt::format(
        "{} {} {} {} {} {} {}", spec.method.id, formatParameters(spec.method.parameters),
        joined(conditions), spec.trial, spec.seed, recordNamed(old, spec.task.source).contentHash,
        recordNamed(old, spec.task.target).contentHash));
}

/// For each adaptation run and its control.
SpaceKeys spaceKeysOf(const format2::Session &old, const Session &session)
{
    SpaceKeys keys;
    for (const auto &[before, run] : std::views::zip(old.runs, session.runs)) {
        if (!run->spec.is<Adaptation>())
            continue;
        format2::RunSpec control = before.spec;
        control.method = controlOf(run->spec).method;
        keys.emplace(oldSpaceKey(before.spec, old), session.spaceKey(run->spec));
        keys.emplace(oldSpaceKey(control, old), session.spaceKey(controlOf(run->spec)));
    }
    return keys;
}

/// The fields of a cached panel are named KEY/FIELD.
EmbeddingPanel panelIn(const format2::ViewState &view, const std::string &key)
{
    const auto text = [&](const std::string &field) {
        return format2::textIn(view.settings, key + '/' + field);
    };
    const Matrix &coordinates = *format2::arrayIn(view.arrays, key + "/coordinates");
    EmbeddingPanel panel{
        coordinates, parseReal(text("variance share")), parseReal(text("accuracy")),
        Index(format2::countIn(view.settings, key + "/source size", coordinates.rows()))};
    for (std::size_t i = 0;
         i < format2::countIn(view.settings, key + "/classes", view.settings.size()); ++i)
        panel.classNames.push_back(text(fmt::format("classes {}", i)));
    panel.labels = numbersIn<int>(view.arrays, key + "/labels");
    panel.predicted = numbersIn<int>(view.arrays, key + "/predicted");
    panel.confidence = numbersIn<float>(view.arrays, key + "/confidence");
    return panel;
}

/// The first panel was laid out by itself, and the others were turned to match it.
void migratePanels(const format2::ViewState &old, const SpaceKeys &spaces, ViewState &view)
{
    const ProjectionOptions options = usedOptions(old.settings);
    const auto migrate = [&](const SpaceKeys::value_type &space,
                             const SpaceKeys::value_type &reference) {
        const std::string key = shortHash(embeddingKey(space.first, options, reference.first));
        if (!old.arrays.contains(key + "/coordinates"))
            return false;
        view.computed[ViewState::keyFor(embeddingKey(space.second, options, reference.second))] =
            std::make_shared<std::string>(serialised(panelIn(old, key)));
        return true;
    };
    for (const auto &first : spaces) {
        if (!migrate(first, {}))
            continue;
        for (const auto &other : spaces)
            migrate(other, first);
    }
}

ViewState viewOf(const format2::ViewState &old, const SpaceKeys &spaces)
{
    ViewState view;
    for (const auto &[key, value] : old.settings) {
        if (!key.contains('/'))
            view.settings[key] = spaces.contains(value) ? spaces.at(value) : value;
    }
    constexpr std::string_view cameraPrefix = "camera ";
    for (const std::string &name : old.arrays | std::views::keys) {
        if (name.starts_with(cameraPrefix))
            view.cameras[name.substr(cameraPrefix.size())] = numbersIn<double>(old.arrays, name);
    }
    if (old.arrays.contains("hidden")) {
        const auto hidden = numbersIn<double>(old.arrays, "hidden");
        view.settings["hidden"] = joined(hidden | std::views::transform(formatReal), " ");
    }
    return view;
}

} // namespace

void migrateViews(const format2::Session &old, Session &session)
{
    const SpaceKeys spaces = spaceKeysOf(old, session);
    for (const auto &[id, state] : old.views) {
        if (id == "chosen-runs") {
            session.chosenRuns = numbersIn<int>(state.arrays, "ids");
        } else if (id == "selection") {
            for (const std::string &dataset : state.arrays | std::views::keys)
                session.selection[dataset] = numbersIn<Index>(state.arrays, dataset);
        } else {
            session.views[id] = viewOf(state, spaces);
        }
        if (id == "embedding")
            migratePanels(state, spaces, session.views[id]);
    }
}

} // namespace shiftlab
