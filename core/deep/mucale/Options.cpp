#include "core/deep/NetworkParameter.h"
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
                 networkParameter("backbone",
                                  {.help = "auto takes the source's own network, or else small.",
                                   .advanced = false}))
            .add(&Options::flip,
                 networkParameter("flip", {.help = "Pictures are mirrored in every other epoch.",
                                           .advanced = false}))
            .add(&Options::depth, networkParameter("depth", {}))
            .add(&Options::hidden,
                 networkParameter(
                     "hidden",
                     {.help = "It lies on features or on a pretrained backbone.", .minimum = 1}))
            .add(&Options::batch, networkParameter("batch", {.minimum = 2}))
            .add(&Options::rate,
                 networkParameter(
                     "rate",
                     {.help = "There is one cycle; 0 is 0.1 from scratch, and 0.01 otherwise."}))
            .add(&Options::decay, networkParameter("decay", {}));
    return schema;
}

std::string levelName(std::size_t level)
{
    return level == 0 ? "specific" : level == 1 ? "generic" : fmt::format("level {}", level + 1);
}

} // namespace shiftlab
