// A search index and its rankings, as a run's named arrays and texts.
#include "core/experiment/SearchIndex.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr char nameSeparator = '\0';

void require(bool condition)
{
    if (!condition)
        throw InputError("this run holds no usable search index; run it again");
}

struct Writer
{
    RunResult &run;

    void operator()(const std::string &name, const SharedMatrix &array) const
    {
        run.arrays[name] = array;
    }
    template <typename Value>
    void operator()(const std::string &name, const Value &value) const
    {
        if constexpr (Choice<Value>)
            run.texts[name] = nameOf(value);
        else
            run.texts[name] = formatReal(double(value));
    }
    void size(const std::string &name, const auto &list) const { (*this)(name, list.size()); }
};

struct Reader
{
    const RunResult &run;

    void operator()(const std::string &name, SharedMatrix &array) const
    {
        require(run.arrays.contains(name) && run.arrays.at(name));
        array = run.arrays.at(name);
    }
    template <typename Value>
    void operator()(const std::string &name, Value &value) const
    {
        require(run.texts.contains(name));
        if constexpr (Choice<Value>)
            value = parseChoice<Value>(run.texts.at(name), name);
        else
            value = Value(parseReal(run.texts.at(name)).value_or(0));
    }
    void size(const std::string &name, auto &list) const
    {
        double count = 0;
        (*this)(name, count);
        require(count >= 0 && count <= double(run.texts.size() + run.arrays.size()));
        list.resize(std::size_t(count));
    }
};

// Each of these lists a type's members once, for a Writer and a Reader alike.

void visitTransform(const auto &visit, const std::string &name, auto &transform)
{
    visit.size(name, transform.stages);
    for (std::size_t i = 0; i < transform.stages.size(); ++i) {
        auto &stage = transform.stages[i];
        visit(fmt::format("{} {}", name, i), stage.kind);
        visit.size(fmt::format("{} {} arrays", name, i), stage.arrays);
        for (std::size_t j = 0; j < stage.arrays.size(); ++j)
            visit(fmt::format("{} {} {}", name, i, j), stage.arrays[j]);
    }
}

void visitIndex(const auto &visit, auto &index)
{
    visitTransform(visit, "query input", index.queryInput);
    visitTransform(visit, "transform", index.encoder.transform);
    if (index.encoder.triangle)
        visit("triangle", index.encoder.triangle);
    if (index.encoder.svm) {
        visit("svm pool", index.encoder.svm->pool);
        visit("svm lambda", index.encoder.svm->lambda);
    }
    visit.size("machines", index.encoder.machines);
    for (std::size_t i = 0; i < index.encoder.machines.size(); ++i) {
        auto &machine = index.encoder.machines[i];
        const std::string name = fmt::format("machine {} ", i);
        visit(name + "kernel", machine.kernel.type);
        visit(name + "gamma", machine.kernel.gamma);
        visit(name + "lambda", machine.lambda);
        visit(name + "landmarks", machine.landmarks);
        visit(name + "basis", machine.basis);
        visit(name + "has pivots", machine.hasPivots);
        visit(name + "mean", machine.mean);
        visit(name + "inverse", machine.inverse);
    }
    visit("codes", index.database.rows);
    if (index.encoder.lastMachine()) {
        visit("coordinates", index.database.coordinates);
        visit("lengths", index.database.lengths);
    }
}

void visitRankings(const auto &visit, auto &rankings)
{
    visit("queries", rankings.queries);
    visit("ranked rows", rankings.rows);
    visit("ranked scores", rankings.scores);
    visit("verdicts", rankings.verdicts);
    visit("measures", rankings.measures);
    visit("precision by recall", rankings.precisionByRecall);
}

bool hasShape(const SharedMatrix &array, Index rows, Index columns)
{
    return array->rows() == rows && array->cols() == columns;
}

void requireConsistent(const SearchIndex &index)
{
    const Codes &codes = index.database;
    const SharedMatrix &triangle = index.encoder.triangle;
    require(codes.size() > 0 && (!triangle || triangle->rows() == triangle->cols()));
    const KernelMachine *previous = nullptr;
    for (const KernelMachine &machine : index.encoder.machines) {
        const Index rank = machine.rank();
        const Index landmarks = machine.landmarks->rows();
        require(hasShape(machine.mean, 1, rank) && hasShape(machine.inverse, rank, rank)
                && hasShape(machine.basis, landmarks, rank)
                && (!machine.hasPivots || landmarks == rank)
                && (!previous || previous->rank() == machine.landmarks->cols()));
        previous = &machine;
    }
    require(!previous
            || (hasShape(codes.coordinates, codes.size(), previous->rank())
                && hasShape(codes.lengths, 2, codes.size())));
}

} // namespace

void storeRetrieval(const SearchIndex &index, const Rankings &rankings, RunResult &run)
{
    visitIndex(Writer{run}, index);
    visitRankings(Writer{run}, rankings);
    run.texts["names"] = joined(index.names, {&nameSeparator, 1});
    Matrix repeats(index.repeats.size(), 2);
    for (Index i = 0; i < repeats.rows(); ++i)
        repeats.row(i) << double(index.repeats[i].first), double(index.repeats[i].second);
    run.arrays["repeats"] = share(std::move(repeats));
}

SearchIndex searchIndexOf(const RunResult &run)
{
    SearchIndex index;
    if (run.arrays.contains("triangle"))
        index.encoder.triangle = run.arrays.at("triangle");
    if (run.arrays.contains("svm pool"))
        index.encoder.svm.emplace();
    visitIndex(Reader{run}, index);
    requireConsistent(index);
    if (run.texts.contains("names") && !run.texts.at("names").empty())
        index.names = split(run.texts.at("names"), nameSeparator) | std::ranges::to<Strings>();
    SharedMatrix repeats;
    Reader{run}("repeats", repeats);
    for (const auto pair : repeats->rowwise()) {
        require(pair.size() == 2 && pair[1] >= 0 && pair[1] < pair[0]
                && pair[0] < double(index.database.size()));
        index.repeats.emplace_back(Index(pair[0]), Index(pair[1]));
    }
    return index;
}

Rankings rankingsOf(const RunResult &run)
{
    Rankings rankings;
    visitRankings(Reader{run}, rankings);
    const Index count = rankings.size();
    const Index kept = rankings.rows->cols();
    require(count > 0 && hasShape(rankings.queries, count, 1) && rankings.queries->minCoeff() >= 0
            && hasShape(rankings.rows, count, kept) && hasShape(rankings.scores, count, kept)
            && hasShape(rankings.verdicts, count, kept)
            && hasShape(rankings.measures, count, Rankings::MeasureCount));
    return rankings;
}

} // namespace shiftlab
