#include "core/run/Task.h"

#include "core/model/Pooling.h"
#include "core/run/Registry.h"

#include <ranges>

namespace shiftlab {

namespace {

const AllKinds::Kind &tagOf(const KindInfo &kind)
{
    return AllKinds::all.at(std::ranges::find(allKinds(), &kind) - allKinds().begin());
}

} // namespace

const KindInfo &Task::kind() const
{
    return *allKinds()[index()];
}

Strings Task::on(Side side) const
{
    const std::vector<Strings> holders =
        std::visit([](const auto &own) { return own.holders(); }, *this);
    Strings datasets;
    for (const auto &[role, held] : std::views::zip(kind().roles, holders)) {
        if (role.side == side)
            datasets.append_range(held);
    }
    std::erase(datasets, "");
    return datasets;
}

std::string Task::name(Side side) const
{
    return pooledName(on(side));
}

bool Task::uses(std::string_view dataset) const
{
    return std::ranges::any_of(kind().roles, [&](const Role &role) {
        return std::ranges::contains(on(role.side), dataset);
    });
}

std::string Task::title(std::string_view arrow) const
{
    return std::visit([&](const auto &own) { return own.title(arrow); }, *this);
}

void Task::assign(Side side, const std::string &dataset)
{
    std::visit([&](auto &own) { own.assign(side, dataset); }, *this);
}

void Task::fill(const Strings &available)
{
    std::visit([&](auto &own) { own.fill(available); }, *this);
}

const KindInfo &Conditions::kind() const
{
    return *allKinds()[settings.index()];
}

Parameters Conditions::values() const
{
    return std::visit([](const auto &own) { return own.values(); }, settings);
}

void Conditions::read(const Parameters &form)
{
    std::visit([&](auto &own) { own.read(form); }, settings);
}

std::vector<std::string *> Conditions::files()
{
    return std::visit([](auto &own) { return own.files(); }, settings);
}

Task emptyTaskOf(const KindInfo &kind)
{
    return std::visit([]<typename Kind>(Kind) { return Task(typename Kind::Task()); }, tagOf(kind));
}

Conditions startingConditionsOf(const KindInfo &kind)
{
    const auto settingsOf = []<typename Kind>(Kind) {
        return AllKinds::Settings(typename Kind::Settings());
    };
    return {kind.preprocessing.value_or(Preprocessing::None), std::visit(settingsOf, tagOf(kind))};
}

std::string describe(const Conditions &conditions)
{
    Strings parts;
    if (const std::optional<Preprocessing> usual = conditions.kind().preprocessing) {
        if (!conditions.features.empty())
            parts.push_back(conditions.features);
        // Version 0.2 had none for its default.
        if (conditions.preprocessing != (conditions.asInVersion02 ? Preprocessing::None : *usual))
            parts.push_back(nameOf(conditions.preprocessing));
    }
    parts.append_range(
        std::visit([](const auto &own) { return own.describe(); }, conditions.settings));
    if (conditions.asInVersion02)
        parts.emplace_back("from 0.2");
    return joined(parts);
}

} // namespace shiftlab
