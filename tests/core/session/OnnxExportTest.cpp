#include "core/session/OnnxExport.h"

#include "core/base/Csv.h"
#include "core/data/Example.h"
#include "core/deep/Architectures.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/session/HeldRows.h"
#include "core/session/Import.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <nlohmann/json.hpp>
#include <onnxruntime_cxx_api.h>

#include <deque>
#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

/// An exported model in ONNX Runtime, fed as the manual says.
class ExportedModel
{
public:
    struct Answers
    {
        Matrix probabilities;
        Strings labels;
    };

    explicit ExportedModel(const std::string &bytes)
        : m_session(m_environment, bytes.data(), bytes.size(), options())
    {
    }

    Strings inputNames() const { return m_session.GetInputNames(); }

    Strings classes() const
    {
        const auto text =
            m_session.GetModelMetadata().LookupCustomMetadataMapAllocated("classes", m_allocator);
        return nlohmann::json::parse(text.get());
    }

    Answers run(const Dataset &dataset)
    {
        if (inputNames() == Strings{"images"})
            return runOnPictures(*dataset.images);
        std::vector<Ort::Value> inputs;
        const FloatMatrix single = dataset.features.cast<float>();
        for (const std::string &name : inputNames())
            inputs.push_back(name == "features"
                                 ? tensorOf<float>({single.data(), std::size_t(single.size())},
                                                   {single.rows(), single.cols()})
                                 : columnNamed(dataset, name));
        return answersTo(inputs);
    }

private:
    static Ort::SessionOptions options()
    {
        Ort::SessionOptions own;
        own.SetIntraOpNumThreads(1);
        return own;
    }

    template <typename Element>
    Ort::Value tensorOf(std::span<const Element> values, const Indices &shape) const
    {
        Ort::Value tensor =
            Ort::Value::CreateTensor<Element>(m_allocator, shape.data(), shape.size());
        std::ranges::copy(values, tensor.GetTensorMutableData<Element>());
        return tensor;
    }

    Ort::Value columnNamed(const Dataset &dataset, const std::string &name) const
    {
        const Index position =
            std::ranges::find(dataset.columns, name, &Column::name) - dataset.columns.begin();
        const Column &column = dataset.columns.at(position);
        const Vector cells = dataset.features.col(position);
        const Index size = cells.size();
        if (column.categories.empty())
            return tensorOf<double>({cells.data(), std::size_t(size)}, {size});
        Ort::Value tensor =
            Ort::Value::CreateTensor(m_allocator, &size, 1, ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING);
        for (Index row = 0; row < size; ++row)
            tensor.FillStringTensorElement(cellText(column, cells[row]).c_str(), row);
        return tensor;
    }

    Answers runOnPictures(const ImageSet &images)
    {
        Answers all{Matrix(images.size(), classes().size())};
        for (Index row = 0; row < images.size(); ++row) {
            const Picture picture = images.picture(row, 0);
            std::vector<Ort::Value> inputs;
            inputs.push_back(
                tensorOf<std::uint8_t>(picture.rgb, {1, picture.height, picture.width, 3}));
            const Answers one = answersTo(inputs);
            all.probabilities.row(row) = one.probabilities;
            all.labels.append_range(one.labels);
        }
        return all;
    }

    Answers answersTo(const std::vector<Ort::Value> &inputs)
    {
        const Strings texts = inputNames();
        const auto inputNames =
            texts | std::views::transform(&std::string::c_str) | std::ranges::to<std::vector>();
        constexpr std::array outputNames{"probabilities", "label"};
        const auto outputs = m_session.Run({}, inputNames.data(), inputs.data(), inputs.size(),
                                           outputNames.data(), 2);
        const Indices shape = outputs[0].GetTensorTypeAndShapeInfo().GetShape();
        Answers answers{
            Eigen::Map<const FloatMatrix>(outputs[0].GetTensorData<float>(), shape[0], shape[1])
                .cast<double>()};
        for (Index row = 0; row < shape[0]; ++row)
            answers.labels.push_back(outputs[1].GetStringTensorElement(row));
        return answers;
    }

    Ort::Env m_environment{ORT_LOGGING_LEVEL_ERROR};
    Ort::AllocatorWithDefaultOptions m_allocator;
    Ort::Session m_session;
};

} // namespace

/// An exported model must answer as the saved one does.
class OnnxExportTest : public QObject
{
    Q_OBJECT

    using Datasets = std::vector<SharedDataset>;

    static std::vector<MethodChoice> everyMethod()
    {
        std::vector<MethodChoice> methods{{"ils", {{"kernel", "gaussian"}}}};
        for (const Method &method : adaptationMethods())
            methods.push_back({method.id, method.id.starts_with("deep")
                                              ? Parameters{{"steps", "20"}}
                                              : Parameters()});
        for (const char *classifier : {"cosine", "svm", "trees"})
            methods.push_back({"coral", {{"classifier", classifier}}});
        return methods;
    }

    /// `tolerance` is for the mean gap between probabilities.
    void compare(const MethodChoice &method, const Datasets &datasets,
                 const Conditions &conditions = {}, double tolerance = 1e-5,
                 double leastAgreement = 1)
    {
        const RunResult run = runMethod(method, datasets, conditions);
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        const Session session{.datasets = {recordOf(*datasets[0]), recordOf(*datasets[1])}};
        ExportedModel exported(onnxModelOf(run, session, m_context));
        m_inputs = exported.inputNames();
        const auto [probabilities, labels] = exported.run(*datasets[1]);
        m_labels = labels;

        const Strings &classNames = run.model()->classNames;
        const Predictions expected = classify(*run.model(), *datasets[1], m_context);
        Indices order;
        for (const std::string &name : exported.classes())
            order.push_back(std::ranges::find(classNames, name) - classNames.begin());
        double agreed = 0;
        for (const auto &[label, wanted] : std::views::zip(labels, expected.labels))
            agreed += label == (wanted == noLabel ? "" : classNames[wanted]) ? 1 : 0;
        const double gap =
            (probabilities - expected.probabilities(Eigen::placeholders::all, order).cast<double>())
                .cwiseAbs()
                .mean();
        QVERIFY2(agreed >= leastAgreement * double(labels.size()) && gap < tolerance,
                 fmt::format("{} ({}): {} of {} agree, gap {}", method.id,
                             formatParameters(method.parameters), agreed, labels.size(), gap)
                     .c_str());
        QVERIFY(std::ranges::is_sorted(exported.classes(), naturalLess));
    }

    Path mixedTable(const char *name, std::uint64_t seed, const Strings &towns) const
    {
        Random random(seed);
        std::string text = "weight,town,member,joined,label\n";
        for (int row = 0; row < 150; ++row) {
            const int label = row % 3;
            text += csvLine(
                {row % 17 == 0 ? "" : formatReal(1e4 + 300 * (label + random.normal())),
                 row % 19 == 0 ? "" : towns[(label + random.below(2)) % towns.size()],
                 row % 23 == 0                          ? ""
                 : random.uniform() < 0.2 + 0.3 * label ? "yes"
                                                        : "no",
                 fmt::format("2024-0{}-{}", 1 + label + random.below(3), 10 + random.below(18)),
                 fmt::format("class {}", 11 - label)});
        }
        return m_folder.write(name, text);
    }

    /// Four channels wide, with a bottleneck in its last stage.
    static Weights tinyResNet(Random &random)
    {
        Weights weights;
        const auto add = [&](const std::string &name, const std::string &norm, Index inputs,
                             Index side) {
            weights[name + ".weight"] = Array::random({4, inputs, side, side}, 2, random);
            for (const char *part : {".weight", ".bias", ".running_mean", ".running_var"}) {
                Array &array = weights[norm + part] = Array::filled(4, 0);
                std::ranges::generate(array.values,
                                      [&] { return float(random.uniform(0.5, 1.5)); });
            }
        };
        add("conv1", "bn1", 3, 7);
        for (int stage = 1; stage <= 4; ++stage) {
            const std::string block = fmt::format("layer{}.0.", stage);
            for (int i = 1; i <= (stage == 4 ? 3 : 2); ++i)
                add(fmt::format("{}conv{}", block, i), fmt::format("{}bn{}", block, i), 4, 3);
            if (stage > 1)
                add(block + "downsample.0", block + "downsample.1", 4, 1);
        }
        return weights;
    }

    /// The example's pictures, enlarged to sizes of their own.
    Datasets pictureFolders(const Parameters &options)
    {
        std::vector<DatasetOrigin> origins;
        for (const std::string_view example : {exampleSource, exampleTarget}) {
            const Dataset drawn = drawExample(example);
            origins.push_back({m_folder / drawn.name, options});
            for (int row = 0; row < 100; ++row) {
                const Picture small = drawn.images->picture(row, 0);
                const int width = 70 + row % 7 * 9;
                const int height = 66 + row % 5 * 11;
                std::string image = fmt::format("P6 {} {} 255\n", width, height);
                for (Index pixel = 0; pixel < Index(width) * height; ++pixel) {
                    const Index from = pixel / width * small.height / height * small.width
                                       + pixel % width * small.width / width;
                    image.append(small.rgb.begin() + 3 * from, small.rgb.begin() + 3 * from + 3);
                }
                const Path folder = Path(drawn.name) / drawn.classOf(row);
                create_directories(m_folder / folder.string());
                m_folder.write((folder / fmt::format("{}.ppm", row)).string(), image);
            }
        }
        return importDatasets(origins, {}, m_context);
    }

    const ScratchFolder m_folder;
    RunContext m_context;
    Strings m_inputs; ///< Of the last export.
    Strings m_labels;

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str()); }

    void everyMethodOnAnArray()
    {
        for (const MethodChoice &method : everyMethod())
            compare(method, blobDomains());
        QCOMPARE(m_inputs, Strings{"features"});
        for (const Preprocessing preprocessing : allValues<Preprocessing>())
            compare({"source-only"}, blobDomains(), {preprocessing});
    }

    void everyMethodOnAMixedTable()
    {
        const Datasets tables =
            importDatasets({{mixedTable("s.csv", 1, {"New York", "Łódź", "oslo", "3"})},
                            {mixedTable("t.csv", 2, {"NEW YORK", "łódź", "Oslo", "Lima"})}},
                           {}, m_context);
        for (const MethodChoice &method : everyMethod())
            compare(method, tables);
        QCOMPARE(m_inputs, (Strings{"joined", "member", "town", "weight"}));
    }

    void equalDistancesGoToTheSameRow()
    {
        Random random(1);
        const auto table = [&](const char *name) -> DatasetOrigin {
            std::string text = "a,b,c,d,e,f,g,label\n";
            for (int cell = 1; cell <= 8 * 200; ++cell)
                text += fmt::format("v{}{}", random.below(4), cell % 8 == 0 ? '\n' : ',');
            return {m_folder.write(name, text)};
        };
        compare({"source-only"}, importDatasets({table("s.csv"), table("t.csv")}, {}, m_context));
    }

    void anOpenSetGivesNoClass()
    {
        const Dataset source = Blobs{.classes = 5}.make();
        const Datasets domains{rowsWhere(source, [&](Index row) { return source.labels[row] < 3; }),
                               shared(Blobs{.name = "target", .classes = 5, .seed = 2}.make())};
        for (const char *method : {"baseline", "auto"}) {
            compare({method}, domains, {.settings = AdaptationSettings{.openSet = true}});
            QCOMPARE_GT(std::ranges::count(m_labels, ""), 10);
        }
    }

    void picturesGoThroughTheirBackbone()
    {
        Random random(1);
        Weights fused;
        for (std::size_t level = 0; level < 2; ++level) {
            putUnder(fused, levelPrefix(level), smallTrunk(random));
            putUnder(fused, levelPrefix(level), newHead(256, 16, 3, random));
        }
        // The trunks may compute in bfloat16 here, and never do in ONNX.
        for (const Parameters &options : std::vector<Parameters>{
                 {{"backbone", "hog"}},
                 {{"backbone", "colour-histogram"}},
                 {{"backbone",
                   m_folder.write("small.safetensors", encodeSafetensors(smallTrunk(random)))}},
                 {{"backbone", m_folder.write("fused.safetensors", encodeSafetensors(fused))}},
                 {{"backbone",
                   m_folder.write("resnet.safetensors", encodeSafetensors(tinyResNet(random)))}},
                 {{"backbone", fixture("onnx/vit/model.safetensors")}},
                 {{"backbone", fixture("onnx/registers/model.safetensors")}},
                 {{"backbone", fixture("onnx/two-outputs.onnx")},
                  {"output", "2"},
                  {"normalise", "clip"}},
                 {{"backbone", fixture("channels-open.onnx")}, {"size", "24x40"}}}) {
            compare({"source-only", {{"classifier", "logistic"}}}, pictureFolders(options), {},
                    2e-3, 0.95);
            QVERIFY2(!QTest::currentTestFailed(), options.at("backbone").c_str());
            QCOMPARE(m_inputs, Strings{"images"});
        }
    }

    void aTrainedNetworkReadsThePictures()
    {
        const Datasets example = importDatasets({{exampleSource}, {exampleTarget}}, {}, m_context);
        compare({"deep-coral", {{"steps", "30"}, {"backbone", "small"}}}, example, {}, 2e-3, 0.97);
        compare({"baseline"}, example, {}, 2e-3, 0.99);
        QCOMPARE(m_inputs, Strings{"images"});
    }

    void aChangedBackboneIsRefused()
    {
        Random random(1);
        const Datasets datasets =
            pictureFolders({{"backbone", m_folder.write("own.safetensors",
                                                        encodeSafetensors(smallTrunk(random)))}});
        const RunResult run = runMethod({"source-only"}, datasets);
        m_folder.write("own.safetensors", encodeSafetensors(smallTrunk(random)));
        VERIFY_CONTAINS(
            refusalOf([&] { onnxModelOf(run, {.datasets = {recordOf(*datasets[1])}}, m_context); }),
            "have changed");
    }

    void heldRowsAreCounted()
    {
        const auto rowsOf = [](const MethodChoice &method) {
            return rowsHeldBy(*runMethod(method, blobDomains()).model());
        };
        QCOMPARE(rowsOf({"source-only"}), 90);
        QCOMPARE(rowsOf({"meda"}), 180);
        QCOMPARE(rowsOf({"coral", {{"classifier", "svm"}}}), 0);
        QCOMPARE(rowsOf({"spl"}), 0);
    }
};

SHIFTLAB_TEST(OnnxExportTest)
#include "OnnxExportTest.moc"
