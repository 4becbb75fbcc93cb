#include "core/base/Hash.h"
#include "core/deep/mucale/MuCaLe.h"
#include "core/kinds/transfer/Transfer.h"

// What the user sets up for transfer: its task and its settings.

namespace shiftlab {

namespace {

const Schema<TransferSettings> &transferSchema()
{
    static const auto schema = Schema<TransferSettings>().add(
        &TransferSettings::multiLabel,
        {.key = "multi-label",
         .label = "Multi-label",
         .help = "What separates the classes of a sample that has several, as in cat;sofa. "
                 "The new task is then scored by mAP."});
    return schema;
}

} // namespace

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
    Parameters all = transferSchema().changed({{"multi-label", nameOf(multiLabel)}});
    if (!hierarchy.empty())
        all["hierarchy"] = hierarchy;
    return all;
}

void TransferSettings::read(const Parameters &form)
{
    Parameters own = form;
    own.erase("hierarchy");
    multiLabel = transferSchema().read(transferSchema().resolve(own, "transfer")).multiLabel;
}

Strings TransferSettings::describe() const
{
    Strings parts;
    if (!hierarchy.empty())
        parts.push_back(fmt::format("hierarchy {:04x}", hashOf(hierarchy) >> 48));
    if (multiLabel != LabelSeparator::None)
        parts.emplace_back("multi-label");
    return parts;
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
                               .settings = transferSchema(),
                               .answerNoun = "prediction"};
    return info;
}

} // namespace shiftlab
