#include "core/deep/mucale/MuCaLe.h"

namespace shiftlab {

std::vector<int> MuCaLeOptions::learntSizes(Index classes, bool hasHierarchy) const
{
    const bool automatic = groups == "auto" || groups.empty();
    if (automatic && hasHierarchy)
        return {};
    if (classes < 3)
        throw InputError("the source has {}, too few to form groups", counted(classes, "class"));
    if (automatic)
        return {usualGroupCount(classes)};
    std::vector<int> sizes;
    for (const std::string_view text : split(groups, '+')) {
        const double size = parseReal(trimmed(text)).value_or(0);
        if (!(size >= 2 && size < double(classes)) || size != std::floor(size)) {
            throw InputError(
                "mucale.groups must be auto, or whole numbers from 2 to {} joined by +, not '{}'",
                classes - 1, groups);
        }
        sizes.push_back(int(size));
    }
    return sizes;
}

const Schema<MuCaLeOptions> &mucaleSchema()
{
    using Options = MuCaLeOptions;
    static const Schema<Options> schema =
        Schema<Options>()
            .add(&Options::epochs, {.key = "epochs",
                                    .label = "Epochs",
                                    .help = "How many times each network sees the source.",
                                    .minimum = 1,
                                    .maximum = 10000})
            .add(&Options::groups,
                 {.key = "groups",
                  .label = "Learnt groups",
                  .help = "Adds levels by k-means on the specific network's class means: 20, or "
                          "20+6 for two. auto adds one where there is no hierarchy."})
            .add(&Options::backbone,
                 {.key = "backbone",
                  .label = "Backbone",
                  .help = "What reads the pictures: small (from scratch), resnet18, resnet50, "
                          "dinov2-small, a .safetensors file, or none to use the features. auto "
                          "takes the source's own network, or else small."})
            .add(&Options::flip, {.key = "flip",
                                  .label = "Flip pictures",
                                  .help = "Mirror pictures in every other epoch. Switch it off "
                                          "where left and right matter."})
            .add(&Options::depth, {.key = "depth",
                                   .label = "Layers to train",
                                   .help = "How much of a pretrained backbone each level trains.",
                                   .advanced = true})
            .add(&Options::hidden,
                 {.key = "hidden",
                  .label = "Hidden units",
                  .help = "The width of the new layer on features or on a pretrained backbone.",
                  .minimum = 1,
                  .maximum = 8192,
                  .advanced = true})
            .add(&Options::batch, {.key = "batch",
                                   .label = "Batch",
                                   .help = "Samples a step.",
                                   .minimum = 2,
                                   .maximum = 65536,
                                   .advanced = true})
            .add(&Options::rate,
                 {.key = "rate",
                  .label = "Learning rate",
                  .help = "The peak of the one cycle; 0 is 0.1 from scratch, and 0.01 otherwise.",
                  .maximum = 1000,
                  .logScale = true,
                  .advanced = true})
            .add(&Options::decay, {.key = "decay",
                                   .label = "Weight decay",
                                   .help = "Pulls the weights towards 0.",
                                   .maximum = 1,
                                   .logScale = true,
                                   .advanced = true});
    return schema;
}

std::string levelName(std::size_t level)
{
    return level == 0 ? "specific" : level == 1 ? "generic" : fmt::format("level {}", level + 1);
}

} // namespace shiftlab
