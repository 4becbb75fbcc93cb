#include "core/data/readers/FieldRole.h"

#include "core/base/Choice.h"

namespace shiftlab {
namespace {

using Vocabulary = std::pair<FieldRole, std::string_view>;

constexpr std::array vocabularies{
    Vocabulary{FieldRole::Queries, "is_query isquery"},
    Vocabulary{FieldRole::Labels, "label labels class classes class_name classname class_id "
                                  "label_name label_id gnd y category species target targets"},
    Vocabulary{FieldRole::Features, "features feature feats feat fts feas fea embeddings "
                                    "embedding x data"},
    Vocabulary{FieldRole::Domains, "domain domains"},
    Vocabulary{FieldRole::Names, "filename filenames file_name filepath path paths file files "
                                 "imgnames imlist image images img name names id ids sample index "
                                 "idx row"}};

constexpr std::string_view joints = " _-./";

/// What is left of `name` beside `word`, if the word starts or ends it: X_src, Xs, trainX.
std::optional<std::string_view> beside(std::string_view name, std::string_view lower,
                                       std::string_view word)
{
    if (lower.size() <= word.size())
        return std::nullopt;
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (const std::size_t cut = name.size() - word.size(); lower.ends_with(word)) {
        if (joints.contains(name[cut - 1]))
            return name.substr(0, cut - 1);
        if (isUpper(name[cut]) && !isUpper(name[cut - 1]))
            return name.substr(0, cut);
    }
    if (const std::size_t cut = word.size(); lower.starts_with(word)) {
        if (joints.contains(name[cut]))
            return name.substr(cut + 1);
        if (word.size() == 1 || isUpper(name[cut]) || name[cut] == '{')
            return name.substr(cut);
    }
    return std::nullopt;
}

} // namespace

FieldName parseFieldName(std::string_view name)
{
    const std::string lower = lowerCase(name);
    std::string whole = lower;
    std::ranges::replace(whole, ' ', '_');
    FieldName best;
    std::size_t bestScore = 0;
    for (const auto &[role, words] : vocabularies) {
        int rank = 0;
        for (const std::string_view word : split(words, ' ')) {
            if (whole == word)
                return {role, "", rank};
            ++rank;
            // A name such as X_target holds two known words. The vaguer one is its qualifier.
            const bool weak =
                word.starts_with("target") || word == "data" || role == FieldRole::Names;
            const std::size_t score = word.size() + (weak ? 0 : 100);
            if (const auto rest = beside(name, lower, word); rest && score > bestScore) {
                best = {role, std::string(*rest), rank};
                bestScore = score;
            }
        }
    }
    return best;
}

HeadingHint hintOf(std::string_view heading)
{
    constexpr std::array<std::pair<HeadingHint, std::string_view>, 6> hints{
        {{HeadingHint::Remark, "note notes remark remarks comment comments description url split"},
         {HeadingHint::Time, "date timestamp"},
         {HeadingHint::Weight, "sample_weight sample_weights sampleweight sampleweights "
                               "instance_weight row_weight case_weight class_weight"},
         {HeadingHint::Fold, "fold kfold cv_fold"},
         {HeadingHint::Outcome, "outcome churn churned survived diagnosis fraud is_fraud response "
                                "ground_truth cell_type celltype"},
         {HeadingHint::Entity,
          "patient subject participant customer user record key serial donor batch"}}};
    std::string word = lowerCase(heading);
    std::ranges::replace_if(word, [](char c) { return joints.contains(c); }, '_');
    for (const auto &[hint, words] : hints) {
        if (words.contains(word) && std::ranges::contains(split(words, ' '), word))
            return hint;
    }
    return HeadingHint::None;
}

} // namespace shiftlab
