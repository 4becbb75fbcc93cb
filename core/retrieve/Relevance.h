#pragma once

#include "core/data/Dataset.h"
#include "core/retrieve/Ranking.h"

namespace shiftlab {

enum class RelevanceSource { Automatic, Labels, Holidays, UkBench, None };

constexpr auto choiceNames(RelevanceSource /*unused*/)
{
    return names("auto", "labels", "holidays", "ukbench", "none");
}

/// Which rows are queries, and what each should find.
struct Relevance
{
    Indices queries; ///< Rows of the query dataset.
    std::vector<Judgement> judgements;
    Strings notes;
};

/// The two datasets may be one. Automatic takes labels, else file names that follow the Holidays
/// or UKBench rule, else nothing. Throws an InputError if another source is not there.
Relevance relevanceOf(const Dataset &database, const Dataset &queries, RelevanceSource source);

/// From a MAT file with `gnd(i).ok` and `gnd(i).junk`, and perhaps `qidx` and `imlist`.
Relevance relevanceFromFile(const Dataset &database, const Dataset &queries, const Path &file);

/// A file name without its folder and its picture extension, in lower case.
std::string imageStem(std::string_view name);

} // namespace shiftlab
