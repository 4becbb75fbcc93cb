#include "core/deep/NetworkParameter.h"

namespace shiftlab {

Parameter networkParameter(const std::string &key, const ParameterUse &use)
{
    static const std::map<std::string, Parameter> shared{
        {"backbone",
         {.label = "Backbone",
          .help = "What reads the pictures: resnet18, resnet50, dinov2-small, a .safetensors "
                  "file, small (from scratch), or none to use the features."}},
        {"depth",
         {.label = "Layers to train", .help = "How much of a pretrained backbone learns."}},
        {"hidden",
         {.label = "Hidden units", .help = "The width of the new hidden layer.", .maximum = 8192}},
        {"flip", {.label = "Flip pictures", .help = "Switch it off where left and right matter."}},
        {"batch", {.label = "Batch", .help = "Samples a step.", .maximum = 65536}},
        {"rate",
         {.label = "Learning rate",
          .help = "The highest of the schedule.",
          .maximum = 1000,
          .logScale = true}},
        {"decay",
         {.label = "Weight decay",
          .help = "Pulls the weights towards 0.",
          .maximum = 1,
          .logScale = true}}};
    Parameter parameter = shared.at(key);
    parameter.key = key;
    if (!use.help.empty())
        parameter.help += ' ' + use.help;
    parameter.minimum = use.minimum;
    parameter.advanced = use.advanced;
    return parameter;
}

} // namespace shiftlab
