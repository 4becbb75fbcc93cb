#include "core/run/Run.h"

#include "core/deep/Network.h"

namespace shiftlab {

std::vector<Variant> RunResult::variants() const
{
    return outcome ? std::visit([](const auto &own) { return own.variants(); }, *outcome)
                   : std::vector<Variant>();
}

const Classified *RunResult::classified() const
{
    const auto classifiedIn = []<typename Own>(const Own &own) -> const Classified * {
        if constexpr (std::same_as<Own, Classified>)
            return &own;
        else if constexpr (requires { own.classified; })
            return &own.classified;
        else
            return nullptr;
    };
    return outcome ? std::visit(classifiedIn, *outcome) : nullptr;
}

const Model *RunResult::model() const
{
    const Classified *own = classified();
    return own && own->model ? &*own->model : nullptr;
}

std::string_view RunResult::network() const
{
    return model() && model()->network ? model()->network->safetensors : log.checkpoint;
}

std::string describe(const RunResult &run)
{
    return run.name.empty() ? describe(run.spec.method) : run.name;
}

std::vector<SharedRun> runsOfKind(std::vector<SharedRun> runs, const KindInfo &kind)
{
    std::erase_if(runs, [&](const SharedRun &run) { return &run->spec.kind() != &kind; });
    return runs;
}

std::string networkFileOf(const RunResult &run)
{
    if (run.network().empty())
        throw InputError("run {} has no network: only the deep methods train one", run.id);
    Weights weights = decodeSafetensors(run.network());
    std::erase_if(weights,
                  [](const auto &entry) { return entry.first.starts_with(optimiserPrefix); });
    return encodeSafetensors(weights);
}

} // namespace shiftlab
