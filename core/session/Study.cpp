#include "core/session/Study.h"

#include "core/adapt/Validation.h"
#include "core/base/TextFile.h"
#include "core/data/Catalogue.h"
#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/data/ReadOptions.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/session/Toml.h"

#include <ranges>
#include <sstream>

namespace shiftlab {
namespace {

constexpr std::size_t longestFile = 1 << 20;

constexpr std::string_view presetsText =
#include "studies.toml.inc"
    ;

template <typename Value>
Value valueOf(const toml::node &node, std::string_view expected)
{
    if (const auto value = node.value_exact<Value>())
        return *value;
    throw InputError("it must be {}", expected);
}

std::string textOf(const toml::node &node)
{
    return valueOf<std::string>(node, "text in quotes");
}

template <Choice Enum>
Enum choiceOf(const toml::node &node)
{
    return parseChoice<Enum>(lowerCase(trimmed(textOf(node))), "it");
}

const toml::array &listOf(const toml::node &node)
{
    if (!node.is_array() || node.as_array()->empty())
        throw InputError("it must be a list in brackets, and not an empty one");
    return *node.as_array();
}

/// As `--set` would take it; a list is a sweep.
std::string parameterText(const toml::node &node)
{
    if (const toml::array *list = node.as_array())
        return '[' + joined(*list | std::views::transform(parameterText)) + ']';
    if (node.is_boolean())
        return *node.value<bool>() ? "true" : "false";
    return node.is_number() ? formatReal(node.value_or(0.0)) : textOf(node);
}

class Reader
{
public:
    explicit Reader(Path folder) : m_folder(std::move(folder)) { m_study.plan.controls = true; }

    Study read(const toml::table &table)
    {
        // The benchmark's preprocessing is only a default, so it goes first.
        if (const toml::node *benchmark = table.get("benchmark"))
            at("benchmark", *benchmark, [&] {
                m_study.plan.conditions.preprocessing =
                    benchmarkNamed(textOf(*benchmark)).preprocessing;
            });
        for (const auto &[key, node] : inFileOrder(table)) {
            if (key == "methods" && node->is_table())
                readMethods(*node->as_table());
            else
                at(key, *node, [&] { readSetting(key, *node); });
        }
        if (m_study.benchmark.empty() && m_study.datasets.empty())
            throw InputError("it names no `datasets` and no `benchmark`");
        if (m_study.plan.methods.empty())
            throw InputError("it names no method; add a line such as [methods.ils]");
        return m_study;
    }

private:
    static std::vector<std::pair<std::string, const toml::node *>>
    inFileOrder(const toml::table &table)
    {
        std::vector<std::pair<std::string, const toml::node *>> entries;
        for (const auto &[key, node] : table)
            entries.emplace_back(key.str(), &node);
        std::ranges::stable_sort(
            entries, {}, [](const auto &entry) { return entry.second->source().begin.line; });
        return entries;
    }

    static void at(std::string_view key, const toml::node &node,
                   const std::function<void()> &action)
    {
        try {
            action();
        } catch (const InputError &error) {
            throw InputError("line {}, {}: {}", node.source().begin.line, key, error.what());
        }
    }

    void readSetting(const std::string &key, const toml::node &node)
    {
        Plan &plan = m_study.plan;
        AdaptationSettings &settings = *plan.conditions.adaptation();
        if (key == "title")
            m_study.title = textOf(node);
        else if (key == "benchmark")
            m_study.benchmark = textOf(node);
        else if (key == "datasets")
            std::ranges::for_each(listOf(node), [&](const toml::node &item) { readDataset(item); });
        else if (key == "leave-one-out")
            m_study.leavesOneOut = valueOf<bool>(node, "true or false");
        else if (key == "tasks")
            std::ranges::for_each(listOf(node), [&](const toml::node &item) { readTask(item); });
        else if (key == "preprocess")
            plan.conditions.preprocessing = choiceOf<Preprocessing>(node);
        else if (key == "protocol")
            settings.protocol = choiceOf<Protocol>(node);
        else if (key == "splits")
            settings.splits = (m_folder / textOf(node)).lexically_normal();
        else if (key == "select")
            settings.selection = choiceOf<Validation>(node);
        else if (key == "open-set")
            settings.openSet = valueOf<bool>(node, "true or false");
        else if (key == "trials")
            plan.trials = std::stoi(
                Parameter{.minimum = 1, .maximum = mostTrials, .kind = ParameterKind::Integer}
                    .validated(parameterText(node)));
        else if (key == "seed")
            plan.seed = valueOf<std::int64_t>(node, "a whole number");
        else if (key == "controls")
            plan.controls = valueOf<bool>(node, "true or false");
        else
            throw InputError(
                "there is no such key; there are title, benchmark, datasets, tasks, "
                "leave-one-out, preprocess, "
                "protocol, splits, select, open-set, trials, seed, controls and [methods.ID]");
    }

    void readDataset(const toml::node &node)
    {
        DatasetOrigin origin;
        if (const toml::table *table = node.as_table()) {
            for (const auto &[key, value] : *table)
                origin.options.emplace(key.str(), parameterText(value));
            const auto path = origin.options.extract("path");
            origin.path = path ? path.mapped() : throw InputError("a dataset needs a path");
        } else {
            origin = parseDatasetArgument(textOf(node));
        }
        readOptionsSchema().resolve(origin.options, "dataset");
        for (auto &[key, value] : origin.options) {
            std::error_code ignored;
            if (std::ranges::contains(pathOptions, key) && !value.empty()
                && exists(m_folder / value, ignored))
                value = m_folder / value;
        }
        if (!isExample(origin.path))
            origin.path = m_folder / origin.path;
        m_study.datasets.push_back(std::move(origin));
    }

    void readTask(const toml::node &node)
    {
        if (!node.is_array() || node.as_array()->size() < 2)
            throw InputError(
                R"(each task must be ["source", "target"], perhaps with more sources)");
        auto sources =
            *node.as_array() | std::views::transform(textOf) | std::ranges::to<Strings>();
        const std::string target = sources.back();
        sources.pop_back();
        m_study.plan.tasks.emplace_back(AdaptationTask{sources, target});
    }

    /// A backbone may also be a name, or a sweep.
    std::string locatedBackbone(const std::string &backbone) const
    {
        const Path file = (m_folder / backbone).lexically_normal();
        std::error_code ignored;
        return file.has_extension() && is_regular_file(file, ignored) ? file.string() : backbone;
    }

    void readMethods(const toml::table &methods)
    {
        for (const auto &[id, node] : inFileOrder(methods)) {
            at("methods." + id, *node, [&] {
                adaptationMethod(methodNamed(id).id);
                if (!node->is_table())
                    throw InputError("write it as [methods.{}]", id);
            });
            MethodChoice &method = m_study.plan.methods.emplace_back(id);
            for (const auto &[key, value] : inFileOrder(*node->as_table())) {
                at(key, *value, [&] {
                    const std::string text = parameterText(*value);
                    method.parameters[key] = key == "backbone" ? locatedBackbone(text) : text;
                    resolvedMethods({method});
                });
            }
        }
    }

    Path m_folder;
    Study m_study;
};

/// The sources, then the target.
Strings datasetsOf(const Task &task)
{
    Strings datasets = task.on(Side::Source);
    datasets.push_back(task.target());
    return datasets;
}

std::string tomlString(const std::string &text)
{
    const toml::value value(text);
    std::ostringstream stream;
    stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return stream.str();
}

} // namespace

std::vector<DatasetOrigin> Study::origins(RunContext &context) const
{
    std::vector<DatasetOrigin> all;
    if (!benchmark.empty())
        all = fetchBenchmark(benchmarkNamed(benchmark), context);
    all.append_range(datasets);
    return all;
}

Plan Study::planFor(const Strings &datasetNames) const
{
    Plan complete = plan;
    for (const Task &task : plan.tasks) {
        for (const std::string &name : datasetsOf(task)) {
            if (!std::ranges::contains(datasetNames, name))
                throw InputError("a task names '{}', and the datasets are {}", name,
                                 joined(datasetNames));
        }
    }
    if (plan.tasks.empty())
        complete.tasks = leavesOneOut ? leaveOneOutTasks(datasetNames) : allTasks(datasetNames);
    return complete;
}

Study readStudy(const Path &file)
{
    if (std::error_code ignored; !exists(file, ignored) && studyPresets().contains(file))
        return studyPresets().at(file);
    if (readFile(file, longestFile + 1).size() > longestFile)
        throw InputError("{}: an experiment file is at most 1 MB", file.string());
    try {
        return Reader(absolute(file).parent_path()).read(toml::parse(TextFile(file).text()));
    } catch (const toml::parse_error &error) {
        throw InputError("{}: line {}: {}", file.string(), error.source().begin.line,
                         error.description());
    } catch (const InputError &error) {
        throw InputError("{}: {}", file.string(), error.what());
    }
}

std::map<std::string, Study> studyPresets()
{
    std::map<std::string, Study> presets;
    const toml::table all = toml::parse(presetsText);
    for (const auto &[name, node] : all)
        presets.emplace(name.str(), Reader({}).read(*node.as_table()));
    return presets;
}

std::string studyText(const Session &session, const Path &folder)
{
    const Plan &plan = session.plan;
    const AdaptationSettings *settings = plan.conditions.adaptation();
    if (!settings)
        throw InputError("an experiment file holds adaptation, not {}", plan.kind().id);
    const auto pathText = [&](const Path &path) {
        return tomlString(isExample(path) ? path : path.lexically_proximate(folder));
    };
    std::string text = "datasets = [\n";
    for (const DatasetRecord &record : session.datasets) {
        text += "  { path = " + pathText(record.origin.path);
        for (const auto &[key, value] : record.origin.options)
            text += fmt::format(", {} = {}", key, tomlString(value));
        text += " },\n";
    }
    text += "]\ntasks = [\n";
    for (const Task &task : plan.tasks)
        text +=
            fmt::format("  [{}],\n", joined(datasetsOf(task) | std::views::transform(tomlString)));
    text += fmt::format(
        "]\npreprocess = \"{}\"\nprotocol = \"{}\"\ntrials = {}\nseed = {}\ncontrols = {}\n",
        nameOf(plan.conditions.preprocessing), nameOf(settings->protocol), plan.trials,
        std::int64_t(plan.seed), plan.controls);
    if (settings->selection)
        text += fmt::format("select = \"{}\"\n", nameOf(*settings->selection));
    if (settings->openSet)
        text += "open-set = true\n";
    if (!settings->splits.empty())
        text += fmt::format("splits = {}\n", pathText(settings->splits));
    for (const MethodChoice &method : plan.methods) {
        text += fmt::format("\n[methods.{}]\n", adaptationMethod(method.id).id);
        for (const auto &[key, value] : method.parameters)
            text += fmt::format("{} = {}\n", key, tomlString(value));
    }
    return text;
}

} // namespace shiftlab
