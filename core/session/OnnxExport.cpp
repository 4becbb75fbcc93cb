#include "core/session/OnnxExport.h"

#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/data/images/Extraction.h"
#include "core/deep/Architectures.h"
#include "core/deep/Backbones.h"
#include "core/deep/TrunkLayout.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/deep/onnx/ModelGraph.h"
#include "core/deep/onnx/NetworkGraph.h"
#include "core/deep/onnx/OwnBackbone.h"
#include "core/deep/onnx/PictureGraph.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace shiftlab {

namespace {

using onnx::Graph;
using onnx::Value;

std::string jsonText(const nlohmann::ordered_json &value)
{
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

const Model &modelOf(const RunResult &run)
{
    if (!run.model())
        throw InputError("run {} has no model to export", run.id);
    return *run.model();
}

/// Whether a file's header lists an array of a trunk.
bool listsTrunk(std::string_view safetensors)
{
    return std::ranges::any_of(indexSafetensors(safetensors).tensors,
                               [](const auto &entry) { return !entry.first.contains("head."); });
}

/// What comes before a run's model: what the target's features were made from, and by what.
class Front
{
public:
    Front(const RunResult &run, const Session &session) : m_model(modelOf(run))
    {
        if (const DatasetRecord *target = session.findDataset(run.spec.task.target())) {
            m_backbone = backboneArgumentOf(anchored(target->origin).options);
            if (m_backbone.empty() && isExample(target->origin.path))
                m_backbone = m_model.backbone.name;
        }
        m_choice = BackboneChoice::parse(m_backbone);
        m_isOwnNetwork = m_model.startsWithNetwork() && listsTrunk(m_model.network->safetensors);
        m_isFused = !m_isOwnNetwork && isFusedModelFile(m_choice.name);
    }

    bool readsPictures() const
    {
        return m_isOwnNetwork
               || (m_isFused ? MappedFile(m_choice.name).read(listsTrunk) : !m_backbone.empty());
    }

    /// What to ask of a JPEG's decoder, once rows() has run.
    int shorterSide() const { return m_shorterSide; }

    Graph &graph() const { return *m_graph; }

    /// Builds the graph as far as the rows that the model's map takes.
    Value rows(RunContext &context)
    {
        const ColumnEncoder &columns = *m_model.input.columns;
        const bool isFused =
            m_model.startsWithNetwork() && m_model.network->role == NetworkRole::Fused;
        const Weights network = m_model.startsWithNetwork()
                                    ? decodeSafetensors(m_model.network->safetensors)
                                    : Weights();
        Value x;
        if (m_isOwnNetwork)
            x = picturesFor(isFused ? weightsUnder(network, levelPrefix(0)) : network);
        else if (m_backbone.empty())
            x = onnx::encodedInputs(graph(), columns);
        else
            x = onnx::encodedMatrix(backboneFeatures(context), columns);
        if (network.empty())
            return x;
        return isFused ? onnx::fusedFeaturesOf(x, network) : onnx::logitsOf(x, network);
    }

private:
    Value picturesFor(const Weights &network)
    {
        makeNetwork(network, Depth::Head); // It refuses arrays that form no known trunk.
        m_shorterSide = trunkLayoutOf(network).framing.resized;
        return onnx::declarePictures(graph());
    }

    Value backboneFeatures(RunContext &context)
    {
        const std::string &name = m_choice.name;
        if (std::ranges::contains(descriptorNames(), name)) {
            m_shorterSide = makeExtractor(name, {}, context)->shorterSide();
            const Value pictures = onnx::declarePictures(graph());
            // A gradient histogram has 36 numbers for each inner corner of its cells.
            const Index cells =
                1 + std::lround(std::sqrt(m_model.input.columns->unnamedWidth / 36));
            return name == "hog" ? onnx::gradientHistogramsOf(pictures, cells)
                                 : onnx::colourHistogramsOf(pictures);
        }

        if (m_model.backbone.weightsHash != 0) {
            requireReadableFile(name);
            m_model.backbone.requireSameAs({.weightsHash = hashOfWeights(name)});
        }
        if (isOnnxFile(name)) {
            const onnx::OwnBackbone own(name, m_choice.onnx);
            m_graph = std::make_unique<Graph>(own.opset());
            m_shorterSide = own.shorterSide();
            return own.featuresOf(onnx::declarePictures(graph(), own.takesOnePicture()));
        }
        if (!m_isFused) {
            const Weights trunk = trunkIn(weightsFile(name, context));
            return onnx::trunkFeatures(picturesFor(trunk), trunk);
        }
        const Weights fused = MappedFile(name).read(decodeSafetensors);
        const Weights first = weightsUnder(fused, levelPrefix(0));
        const Index width = arrayIn(first, "head.shift").matrix().cols();
        return onnx::fusedFeaturesOf(
            readsPictures() ? picturesFor(first)
                            : graph().input(onnx::featuresInput, onnx::Type::Float, {"n", width}),
            fused);
    }

    const Model &m_model;
    std::string m_backbone; ///< Empty if the target's file holds its features.
    BackboneChoice m_choice;
    bool m_isOwnNetwork = false; ///< Whether the model's own network reads the pictures.
    bool m_isFused = false;
    int m_shorterSide = 0;
    std::unique_ptr<Graph> m_graph = std::make_unique<Graph>();
};

std::string columnsJson(const std::vector<onnx::ColumnInput> &inputs)
{
    nlohmann::ordered_json all;
    for (const auto &[name, column] : inputs) {
        all.push_back({{"input", name}, {"type", nameOf(column.type)}});
        if (!column.categories.empty())
            all.back()["values"] = column.categories;
    }
    return jsonText(all);
}

/// A JSON string is a Python one too, so a heading cannot become code.
std::string tablePython(const std::vector<onnx::ColumnInput> &inputs)
{
    std::string text = "table = pd.read_csv(\"new.csv\")\n";
    for (const auto &[name, column] : inputs) {
        const std::string cells =
            fmt::format("table[{}]", jsonText(column.name.empty() ? name : column.name));
        if (column.type == ColumnType::Date) {
            text += fmt::format(
                "when = pd.to_datetime({}, format=\"mixed\", dayfirst={}, utc=True)\n"
                "table[{}] = (when - pd.Timestamp(0, tz=\"UTC\")) / pd.Timedelta(days=1)\n",
                cells, column.dateFormat.starts_with("%d") ? "True" : "False", jsonText(name));
        } else if (!column.name.empty() && column.name != name) {
            text += fmt::format("table[{}] = {}\n", jsonText(name), cells);
        }
    }
    return text + R"python(inputs = {
    i.name: np.array([str(v).strip() for v in table[i.name]], object)
    if i.type == "tensor(string)" else table[i.name].to_numpy("float64")
    for i in model.get_inputs()
}
)python";
}

} // namespace

std::string onnxModelOf(const RunResult &run, const Session &session, RunContext &context)
{
    context.report(0, "building the model");
    const Model &model = modelOf(run);
    const Index width = model.startsWithNetwork() ? run.classified()->stored->target->cols()
                                                  : model.input.columns->outputWidth();
    if (model.input.embed.outputWidth(width) != model.classifier.width())
        throw InputError("the model of run {} contradicts itself", run.id);

    Front front(run, session);
    const Value latent = onnx::mapped(front.rows(context), model.input.embed);
    std::map<std::string, std::string> metadata{
        {"classes", jsonText(onnx::addClassifier(latent, model.classifier, model.classNames))},
        {"method", run.spec.method.id}};
    if (front.readsPictures())
        metadata["draft"] = jsonText({2 * front.shorterSide(), 2 * front.shorterSide()});
    else if (const auto inputs = onnx::columnInputsOf(*model.input.columns); !inputs.empty())
        metadata["columns"] = columnsJson(inputs);
    throwIfCancelled(context.stop());
    return front.graph().model(metadata, pythonFor(run, session, "model.onnx"));
}

std::string pythonFor(const RunResult &run, const Session &session, const std::string &fileName)
{
    std::string imports;
    std::string reading = "inputs = {\"features\": np.load(\"new.npy\").astype(\"float32\")}\n";
    if (Front(run, session).readsPictures()) {
        imports = "from PIL import Image, ImageOps\n";
        reading = R"python(picture = Image.open("new.jpg")
picture.draft("RGB", json.loads(about["draft"]))
inputs = {"images": np.asarray(ImageOps.exif_transpose(picture).convert("RGB"))[None]}
)python";
    } else if (const auto inputs = onnx::columnInputsOf(*modelOf(run).input.columns);
               !inputs.empty()) {
        imports = "import pandas as pd\n";
        reading = tablePython(inputs);
    }
    return fmt::format(R"python(import json
import numpy as np
import onnxruntime
{}
model = onnxruntime.InferenceSession({})
about = model.get_modelmeta().custom_metadata_map
{}probabilities, label = model.run(None, inputs)
classes = json.loads(about["classes"])  # The columns of probabilities.
)python",
                       imports, jsonText(fileName), reading);
}

} // namespace shiftlab
