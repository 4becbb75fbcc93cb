#include "core/base/Hash.h"
#include "core/deep/mucale/MuCaLe.h"
#include "core/kinds/transfer/Transfer.h"

// What the user sets up for transfer: its task and its settings.

namespace shiftlab {

void TransferTask::assign(Side side, const std::string &name)
{
    if (side == Side::Target) {
        for (std::string *other : {&source, &train}) {
            if (*other == name)
                *other = test;
        }
        test = name;
        return;
    }
    std::string &role = side == Side::Source ? source : train;
    if (test == name)
        test = role;
    role = name;
}

void TransferTask::fill(const Strings &available)
{
    const bool isNew = train.empty() && test.empty();
    for (std::string *role : {&source, &train, &test}) {
        if (!std::ranges::contains(available, *role))
            *role = firstIdle(available, {source, train, test});
    }
    // With only two datasets, the source is the training set too.
    if (isNew && test.empty() && !train.empty())
        test = std::exchange(train, source);
}

std::string TransferTask::title(std::string_view arrow) const
{
    return fmt::format("{}{}{}", source, arrow, test);
}

Parameters TransferSettings::values() const
{
    return hierarchy.empty() ? Parameters() : Parameters{{"hierarchy", hierarchy}};
}

Strings TransferSettings::describe() const
{
    return hierarchy.empty() ? Strings()
                             : Strings{fmt::format("hierarchy {:04x}", hashOf(hierarchy) >> 48)};
}

const KindInfo &Transfer::info()
{
    static const KindInfo info{.id = "transfer",
                               .name = "Transfer",
                               .roles = {{Side::Source, "S", "source"},
                                         {Side::Auxiliary, "L", "train"},
                                         {Side::Target, "T", "test"}},
                               .methods = {{"mucale", "MuCaLe-Net",
                                            "Trains a network for each level of a hierarchy of "
                                            "classes, and fuses their features for a new task.",
                                            mucaleSchema()}},
                               .startingMethods = {{"mucale"}},
                               .scores = {{std::string(accuracyScore), "Accuracy"},
                                          {std::string(balancedAccuracyScore), "Balanced"}},
                               .preprocessing = std::nullopt, // Each network scales its own input.
                               .answerNoun = "prediction"};
    return info;
}

} // namespace shiftlab
