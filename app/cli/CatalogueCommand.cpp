#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/data/Catalogue.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

Json jsonOf(const Benchmark &benchmark)
{
    Strings paths;
    for (const BenchmarkPart &part : benchmark.parts)
        paths.push_back(benchmarkFolder(benchmark) / part.path);
    return {{"id", benchmark.id},
            {"name", benchmark.name},
            {"description", benchmark.description},
            {"credit", benchmark.credit},
            {"preprocess", nameOf(benchmark.preprocessing)},
            {"bytes", benchmark.bytes > 0 ? Json(std::int64_t(benchmark.bytes)) : Json()},
            {"downloaded", isDownloaded(benchmark)},
            {"datasets", paths}};
}

class CatalogueCommand final : public Command
{
    std::string name() const override { return "catalogue"; }
    std::string description() const override
    {
        return "List the public benchmarks, or download one";
    }

    std::vector<Option> options() override
    {
        return {{"ID", &m_id, "The one to download; `benchmark ID` also runs it"}};
    }

    ExitStatus run() override
    {
        if (m_id.empty())
            list();
        else
            fetch(benchmarkNamed(m_id));
        return Success;
    }

    void list() const
    {
        Json all = Json::array();
        std::vector<Strings> table{{"id", "name", "preprocess", "size", "downloaded"}};
        for (const Benchmark &benchmark : readCatalogue()) {
            all.push_back(jsonOf(benchmark));
            table.push_back({benchmark.id, benchmark.name, nameOf(benchmark.preprocessing),
                             benchmark.bytes > 0 ? formatBytes(benchmark.bytes) : "-",
                             isDownloaded(benchmark) ? "yes" : "no"});
        }
        if (json)
            printJson({{"benchmarks", all}});
        else
            printTable(table);
    }

    void fetch(const Benchmark &benchmark) const
    {
        const std::vector<DatasetOrigin> origins =
            fetchBenchmark(benchmark, ProgressBar().context());
        if (json) {
            printJson(jsonOf(benchmark));
            return;
        }
        printMessage("credit: " + benchmark.credit);
        for (const DatasetOrigin &origin : origins)
            fmt::println("{}", origin.path.string());
    }

    std::string m_id;
};

} // namespace

std::unique_ptr<Command> catalogueCommand()
{
    return std::make_unique<CatalogueCommand>();
}

} // namespace shiftlab::cli
