#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Terminal.h"
#include "core/data/CellText.h"
#include "core/data/DataCheck.h"
#include "core/data/Gaps.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace shiftlab::cli {
namespace {

Parameters choicesOf(const Dataset &dataset)
{
    Parameters choices = dataset.reading;
    std::erase_if(choices, [](const auto &choice) { return choice.second.empty(); });
    return choices;
}

Indices gapsIn(const Dataset &dataset)
{
    return dataset.missingValues == 0 ? Indices(dataset.width()) : gapsByColumn(dataset.features);
}

Json columnsOf(const Dataset &dataset)
{
    const Indices gaps = gapsIn(dataset);
    Json columns = Json::array();
    for (Index i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        columns.push_back({{"name", column.name},
                           {"type", nameOf(column.type)},
                           {"categories", column.categories},
                           {"gaps", gaps[i]},
                           {"restates-labels", column.restatesLabels}});
    }
    return columns;
}

/// Of a wide table, only the columns that are not plain numbers get a line.
void printColumns(const Dataset &dataset)
{
    constexpr Index mostLines = 40;
    std::vector<Strings> table{{"column", "type", "gaps", "values"}};
    const Indices gaps = gapsIn(dataset);
    Index plain = 0;
    for (Index i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        if (dataset.width() > mostLines && column.type == ColumnType::Number
            && !column.restatesLabels) {
            ++plain;
            continue;
        }
        table.push_back(
            {columnTitle(dataset, i), nameOf(column.type), std::to_string(gaps[i]),
             column.restatesLabels ? "restates the labels" : abridged(column.categories, 4)});
    }
    if (plain > 0)
        table.push_back({counted(plain, "column"), nameOf(ColumnType::Number), "", ""});
    for (const LeftOutColumn &column : dataset.leftOut | std::views::take(mostLines))
        table.push_back({column.name, "left out", "", column.reason});
    if (table.size() > 1)
        printTable(table);
}

Json jsonOf(const Dataset &dataset, const DatasetCheck *check)
{
    const Indices sizes = dataset.classSizes();
    Json classes = Json::object();
    for (int label = 0; label < dataset.classCount(); ++label)
        classes[dataset.classNames[label]] = sizes[label];
    Json result{{"name", dataset.name},        {"samples", dataset.size()},
                {"features", dataset.width()}, {"classes", classes},
                {"notes", dataset.notes},      {"reading", choicesOf(dataset)}};
    result["backbone"] = dataset.representation;
    result["columns"] = columnsOf(dataset);
    result["left-out"] = Json::array();
    for (const LeftOutColumn &column : dataset.leftOut)
        result["left-out"].push_back({{"name", column.name}, {"reason", column.reason}});
    if (check) {
        result["check"] = {{"constant-columns", check->constantColumns.size()},
                           {"rank", check->rank ? Json(*check->rank) : Json()},
                           {"missing-values", check->missingValues},
                           {"zero-rows", check->zeroRows},
                           {"repeated-rows", check->repeatedRows}};
    }
    return result;
}

Json jsonOf(const std::vector<SharedDataset> &datasets, const DataCheck &check)
{
    Json result;
    for (std::size_t i = 0; i < datasets.size(); ++i)
        result["datasets"].push_back(
            jsonOf(*datasets[i], check.datasets.empty() ? nullptr : &check.datasets[i]));
    if (datasets.size() == 1)
        return result["datasets"].front();
    for (const PairCheck &pair : check.pairs) {
        result["pairs"].push_back({{"first", pair.first},
                                   {"second", pair.second},
                                   {"columns-only-in-first", pair.columnsOnlyInFirst},
                                   {"columns-only-in-second", pair.columnsOnlyInSecond},
                                   {"classes-only-in-first", pair.classesOnlyInFirst},
                                   {"classes-only-in-second", pair.classesOnlyInSecond},
                                   {"shared-rows", pair.sharedRows}});
    }
    return result;
}

void print(const Dataset &dataset)
{
    fmt::println("{}, {}, {}", counted(dataset.size(), "sample"),
                 counted(dataset.width(), "feature"),
                 dataset.hasLabels() ? counted(dataset.classCount(), "class") : "no labels");
    if (const Parameters choices = choicesOf(dataset); !choices.empty())
        fmt::println("read with {}", formatParameters(choices));
    printColumns(dataset);
    const Indices sizes = dataset.classSizes();
    std::vector<Strings> table{{"class", "samples"}};
    for (int label = 0; label < dataset.classCount(); ++label)
        table.push_back({dataset.classNames[label], std::to_string(sizes[label])});
    if (dataset.hasLabels())
        printTable(table);
    for (const std::string &note : dataset.notes)
        fmt::println("note: {}", note);
    fmt::println("");
}

class InspectCommand final : public Command
{
    std::string name() const override { return "inspect"; }
    std::string description() const override
    {
        return "Show how datasets are read, and check them";
    }

    std::vector<Option> options() override
    {
        return {{"DATASETS", &m_datasets,
                 "A folder, FILE, FILE:FEATURES,LABELS or FILE:KEY=VALUE,...", true},
                backboneOption(m_backbone),
                {"--no-check", &m_skipCheck, "Only read them"}};
    }

    ExitStatus run() override
    {
        const std::vector<SharedDataset> datasets = loadAllDomains(m_datasets, m_backbone);
        const DataCheck check =
            m_skipCheck ? DataCheck() : checkData(datasets, ProgressBar().context());
        if (json) {
            printJson(jsonOf(datasets, check));
            return Success;
        }
        const bool several = datasets.size() > 1;
        for (const SharedDataset &dataset : datasets) {
            fmt::print("{}", several ? dataset->name + ": " : "");
            print(*dataset);
        }
        std::vector<Strings> table{{"data", "check", "result"}};
        for (const Finding &finding : findingsOf(check))
            table.push_back({finding.subject, finding.check, finding.result});
        for (Strings &row : table)
            row.erase(row.begin(), row.begin() + (several ? 0 : 1));
        if (!m_skipCheck)
            printTable(table);
        return Success;
    }

    Strings m_datasets;
    std::string m_backbone;
    bool m_skipCheck = false;
};

} // namespace

std::unique_ptr<Command> inspectCommand()
{
    return std::make_unique<InspectCommand>();
}

} // namespace shiftlab::cli
