#pragma once

#include "core/kinds/adaptation/Adaptation.h"
#include "core/run/Run.h"
#include "core/session/Session.h"

// The records of formats 1 and 2, frozen. Three of them gained members at the end in format 2.
// The structs that they share with today's format must keep their members: Stage, Curve,
// CovariancePair, MethodChoice, Variant and DatasetOrigin.

namespace shiftlab {

namespace format2 {

using Arrays = std::map<std::string, SharedMatrix, std::less<>>;

struct Task
{
    std::string source;
    std::string target;
    std::string auxiliary;
};

struct Conditions
{
    Preprocessing preprocessing = Preprocessing::None;
    Protocol protocol = Protocol::Full;
    Parameters details;
};

struct RunSpec
{
    MethodChoice method;
    Task task;
    Conditions conditions;
    int trial = 0;
    std::uint64_t seed = 0;
};

struct Model
{
    std::vector<Stage> embedSource;
    std::vector<Stage> embedTarget;
    ClassifierKind kind = ClassifierKind::Nearest;
    SharedMatrix rows;
    Labels labels;
    std::vector<float> trust;
    std::vector<SharedMatrix> pictureOutputs;
};

struct Run
{
    static constexpr unsigned membersInFormat1 = 19;

    int id = 0;
    RunSpec spec;
    RunStatus status = RunStatus::Failed;
    std::string message;
    double seconds = 0;
    Scores scores;
    std::vector<Variant> variants;
    Strings notes;
    std::vector<Curve> curves;
    std::vector<CovariancePair> path;
    std::string checkpoint;
    Strings classNames;
    Labels predicted;
    std::vector<float> confidence;
    Labels truth;
    Indices shots;
    std::optional<Model> model;
    Arrays arrays;
    Parameters texts;
    std::string name;
};

struct Plan
{
    std::vector<Task> tasks;
    std::vector<MethodChoice> methods;
    Conditions conditions;
    int trials = 1;
    std::uint64_t seed = 0;
    std::string kind;
    bool controls = false;
};

struct Pictures
{
    Strings files;
};

struct Dataset
{
    std::string name;
    DatasetOrigin origin;
    Matrix features;
    Labels labels;
    Strings classNames;
    Strings sampleNames;
    std::optional<Pictures> pictures;
    std::string representation;
    Strings notes;
    std::uint64_t contentHash = 0;
    Indices queryRows;
    Index missingValues = 0;
    Parameters reading;
};

struct DatasetRecord
{
    static constexpr unsigned membersInFormat1 = 6;

    std::string name;
    Path path;
    Parameters options;
    std::uint64_t contentHash = 0;
    Index size = 0;
    Index width = 0;
    std::optional<Dataset> packed;
    std::uint64_t rowsHash = 0;
};

struct ViewState
{
    Parameters settings;
    Arrays arrays;
};

struct Session
{
    static constexpr unsigned membersInFormat1 = 6;

    Path folder;
    std::vector<DatasetRecord> datasets;
    std::vector<Run> runs;
    Plan plan;
    std::map<std::string, ViewState, std::less<>> views;
    std::string notes;
    std::map<std::string, PackedFiles, std::less<>> sideFiles;
};

/// These throw an InputError if the value is missing.
const SharedMatrix &arrayIn(const Arrays &arrays, const std::string &name);
const std::string &textIn(const Parameters &texts, const std::string &name);

/// A whole number from 0 to `most`.
std::size_t countIn(const Parameters &texts, const std::string &name, std::size_t most);

/// The record with that name, or an empty one.
const DatasetRecord &recordNamed(const Session &session, const std::string &name);

} // namespace format2

} // namespace shiftlab
