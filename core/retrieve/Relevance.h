#pragma once

#include "core/data/Dataset.h"
#include "core/retrieve/Ranking.h"

namespace shiftlab {

enum class RelevanceSource { Automatic, Labels, Holidays, UkBench, None };

constexpr auto choiceNames(RelevanceSource /*unused*/)
{
    return names("auto", "labels", "holidays", "ukbench", "none");
}

/// Revisited Oxford and Paris list a query's easy and its hard images apart. Their Medium protocol
/// wants both. These two want one list each, and ignore the other as junk.
struct GradedJudgement
{
    Judgement easy;
    Judgement hard;
};

/// Which rows are queries, and what each should find.
struct Relevance
{
    Indices queries; ///< Rows of the query dataset.
    std::vector<Judgement> judgements;
    Strings notes;
    std::vector<GradedJudgement> graded; ///< One for each query, or none.
};

/// The two datasets may be one. Automatic takes labels, else file names that follow the Holidays
/// or UKBench rule, else nothing. Throws an InputError if another source is not there.
Relevance relevanceOf(const Dataset &database, const Dataset &queries, RelevanceSource source);

/// From a MAT file with `gnd(i).ok` (or `easy` and `hard`) and `gnd(i).junk`, and perhaps `qidx`
/// and `imlist`.
Relevance relevanceFromFile(const Dataset &database, const Dataset &queries, const Path &file);

/// A file name without its folder and its picture extension, in lower case.
std::string imageStem(std::string_view name);

} // namespace shiftlab
