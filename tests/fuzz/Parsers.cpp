#include "tests/fuzz/Parsers.h"

#include "core/base/Environment.h"
#include "core/data/Catalogue.h"
#include "core/data/Origin.h"
#include "core/data/Source.h"
#include "core/data/SplitFile.h"
#include "core/data/Weights.h"
#include "core/data/images/FeatureCache.h"
#include "core/data/images/ImageFiles.h"
#include "core/data/readers/SideFile.h"
#include "core/deep/Backbones.h"
#include "core/deep/TrunkLayout.h"
#include "core/deep/mucale/Hierarchy.h"
#include "core/deep/onnx/OwnBackbone.h"
#include "core/deep/onnx/PictureGraph.h"
#include "core/kinds/adaptation/Adaptation.h"
#include "core/retrieve/Relevance.h"
#include "core/session/Archive.h"
#include "core/session/Envelope.h"
#include "core/session/OutsideResults.h"
#include "core/session/Report.h"
#include "core/session/Study.h"

#include <fstream>

namespace shiftlab::testing {
namespace {

void write(const Path &file, std::string_view bytes)
{
    std::ofstream(file, std::ios::binary) << bytes;
}

Dataset sixNamedRows()
{
    return {.name = "six",
            .features = Matrix::Identity(6, 2),
            .sampleNames = {"a", "b", "c", "d", "e", "f"}};
}

/// A first line such as `:labels=last,missing=mean` holds reading options, but none with a path.
void dataset(const Path &file)
{
    DatasetOrigin origin{file};
    if (const std::string bytes = readFile(file); bytes.starts_with(':')) {
        const std::size_t end = std::min(bytes.find('\n'), bytes.size() - 1);
        origin.options = parseDatasetArgument("file" + bytes.substr(0, end)).options;
        for (const std::string_view key : pathOptions)
            origin.options.erase(std::string(key));
        write(file, bytes.substr(end + 1));
    }
    Source source(origin);
    source.fieldNames();
    RunContext context;
    if (source.holdsImages()) {
        source.listImages({});
        return;
    }
    for (Dataset &each : source.readFeatures(context))
        sealed(std::move(each));
}

void imageList(const Path &file)
{
    if (create_directories(file.parent_path() / "images/cat")) {
        for (const char *name : {"images/cat/a_1.jpg", "images/cat/b 2.png", "images/c.JPG"})
            write(file.parent_path() / name, "");
    }
    dataset(file);
}

void labelFile(const Path &file)
{
    const Dataset six = sixNamedRows();
    const Samples samples{.features = six.features, .names = six.sampleNames};
    datasetOf({.classes = readSideFile(file, FieldRole::Labels, samples, {})});
    readSideFile(file, FieldRole::Names, {.features = six.features}, {});
    findSharedKey({"id", "patient"}, {.labelFile = file});
}

void predictions(const Path &file)
{
    RunContext context;
    readOutsidePredictions(file, sixNamedRows(), {"cat", "dog", "1"}, true, context);
}

void embeddings(const Path &file)
{
    RunContext context;
    readOutsideEmbeddings(file, sixNamedRows(), sixNamedRows(), context);
}

void splits(const Path &file)
{
    readPublishedSplits(file, sixNamedRows(), sixNamedRows());
}

void groundTruth(const Path &file)
{
    Dataset queries = sixNamedRows();
    relevanceFromFile(sixNamedRows(), queries, file);
    queries.contentHash = 1;
    relevanceFromFile(sixNamedRows(), queries, file);
}

void hierarchy(const Path &file)
{
    const Hierarchy found =
        parseHierarchy(readHierarchyTable(file), {"cat", "Cat", "dog", "oak", "1"});
    parseHierarchy(found.csv(), found.classes);
    found.usableLevels();
}

void weights(const Path &file)
{
    for (const auto &[name, array] : decodeSafetensors(readFile(file)))
        array.matrix();
    const auto arrays = openSafetensorsFile(file);
    for (const ArrayInfo &array : arrays->arrays()) {
        if (array.unusable.empty())
            arrays->read(array, false, {});
    }
}

/// As far as the bytes that ONNX Runtime would get.
void network(const Path &file)
{
    write(file.parent_path() / "input.onnx.data", std::string(64, '\0'));
    hashOfWeights(file);
    const onnx::OwnBackbone backbone(file, {});
    onnx::Graph graph(backbone.opset());
    backbone.featuresOf(onnx::declarePictures(graph));
    graph.model();
}

/// The bytes are both of a transformer's files of settings.
void networkSettings(const Path &file)
{
    const Path folder = file.parent_path();
    Weights weights{{"embeddings.cls_token", Array::filled(8, 0)},
                    {"encoder.layer.0.norm1.weight", Array::filled(8, 0)}};
    write(folder / "model.safetensors", encodeSafetensors(weights));
    for (const char *name : {"config.json", "preprocessor_config.json"})
        write(folder / name, readFile(file));
    weights.merge(settingsBeside(folder / "model.safetensors"));
    trunkLayoutOf(weights);
}

void study(const Path &file)
{
    resolvedMethods(readStudy(file).planFor({"a", "b"}).methods);
}

/// A method's id, then `key=value` on each line.
void parameters(const Path &file)
{
    MethodChoice method;
    const std::string text = readFile(file);
    for (const std::string_view line : split(text, '\n')) {
        if (const auto equals = line.find('='); equals != std::string_view::npos)
            method.parameters.emplace(line.substr(0, equals), line.substr(equals + 1));
        else if (method.id.empty())
            method.id = line;
    }
    for (const MethodChoice &point : resolvedMethods({method}))
        describe(point);
}

void datasetArgument(const Path &file)
{
    const DatasetOrigin origin = anchored(parseDatasetArgument(readFile(file)));
    readOptionsSchema().read(readOptionsSchema().resolve(origin.options, "dataset"));
    datasetName(origin);
}

void featureCache(const Path &file)
{
    setenv("SHIFTLAB_CACHE", file.parent_path().c_str(), 1);
    if (!exists(cacheFolder() / "features"))
        FeatureCache(1).store({}, {});
    for (const auto &entry :
         std::filesystem::recursive_directory_iterator(cacheFolder() / "features")) {
        if (entry.is_regular_file())
            write(entry.path(), readFile(file));
    }
    const FeatureCache cache(1);
    for (const std::uint64_t imageHash : {0, 1, 2})
        cache.find(imageHash);
}

void catalogue(const Path &file)
{
    const std::unique_ptr<const char, int (*)(const char *)> variable("SHIFTLAB_CATALOGUE",
                                                                      unsetenv);
    setenv(variable.get(), file.c_str(), 1);
    readCatalogue();
}

void picture(const Path &file)
{
    decodePicture(readFile(file), 4);
}

/// Behind the checksum, and then what a user would do first.
void session(const Path &file)
{
    const std::string bytes = readFile(file);
    StoredSession stored;
    try {
        stored = decodeSession(std::string_view(bytes).substr(envelopeHeaderSize), bytes.at(8));
    } catch (const std::exception &error) {
        throw InputError("{}", error.what()); // As SessionFile does.
    }
    decodeSession(encodeSession(stored));
    for (const SharedRun &run : stored.session.runs) {
        for (const DatasetRecord &record : stored.session.datasets) {
            if (run->model() && !run->model()->startsWithNetwork()
                && record.name == run->spec.task.target())
                run->model()->classify(Matrix::Ones(2, std::clamp<Index>(record.width, 1, 100)));
        }
    }
    reportFor(stored.session, "report.html");
}

} // namespace

const std::map<std::string, Parser, std::less<>> &parsers()
{
    static const std::map<std::string, Parser, std::less<>> all{{"arff", dataset},
                                                                {"cache", featureCache},
                                                                {"csv", dataset},
                                                                {"h5", dataset},
                                                                {"hierarchy", hierarchy},
                                                                {"jpg", picture},
                                                                {"json", catalogue},
                                                                {"labels", labelFile},
                                                                {"list", imageList},
                                                                {"mat", dataset},
                                                                {"npy", dataset},
                                                                {"npz", dataset},
                                                                {"png", picture},
                                                                {"safetensors", weights},
                                                                {"spec", datasetArgument},
                                                                {"splits", splits},
                                                                {"svm", dataset},
                                                                {"sweep", parameters},
                                                                {"toml", study},
                                                                {"gz", dataset},
                                                                {"h5ad", dataset},
                                                                {"parquet", dataset},
                                                                {"tab", dataset},
                                                                {"tif", picture},
                                                                {"xlsx", dataset},
                                                                {"shiftlab", session},
                                                                {"truth", groundTruth},
                                                                {"predictions", predictions},
                                                                {"embeddings", embeddings},
                                                                {"onnx", network},
                                                                {"config", networkSettings}};
    return all;
}

std::string parseBytes(std::string_view parser, std::string_view bytes, const Path &folder)
{
    const Path file = folder / parser / fmt::format("input.{}", parser);
    create_directories(file.parent_path());
    write(file, bytes);
    try {
        parsers().at(std::string(parser))(file);
    } catch (const InputError &error) {
        return error.what();
    }
    return {};
}

} // namespace shiftlab::testing
