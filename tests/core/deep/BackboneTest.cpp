#include "core/data/Example.h"
#include "core/data/images/ImageFiles.h"
#include "core/deep/Architectures.h"
#include "core/deep/Backbones.h"
#include "core/model/Predictions.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// The tests that need SHIFTLAB_DATA also fetch the pretrained weights.
class BackboneTest : public QObject
{
    Q_OBJECT

    static Path fixture(std::string_view name)
    {
        return Path(SHIFTLAB_SOURCE_DIR) / "tests/data" / name;
    }

    /// `count` rows that go round the pictures of an example domain.
    static SharedDataset rowsOf(std::string_view example, Index count)
    {
        struct Repeating final : ImageSet
        {
            std::shared_ptr<const ImageSet> images;
            Index count = 0;

            Index size() const override { return count; }
            Picture picture(Index row, int side) const override
            {
                return images->picture(row % images->size(), side);
            }
        };
        Dataset dataset = drawExample(example);
        const auto repeating = std::make_shared<Repeating>();
        repeating->images = std::exchange(dataset.images, repeating);
        repeating->count = count;
        dataset.features = Random(1).normal(count, 1);
        dataset.labels.resize(count);
        return shared(std::move(dataset));
    }

    RunContext m_context;

private Q_SLOTS:
    void featuresAgreeWithTimmAndTransformers()
    {
        SKIP_WITHOUT_DATA();
        const std::string text = readFile(fixture("backbone-features.txt"));
        for (const std::string_view line : split(trimmed(text), '\n')) {
            const std::vector<std::string_view> words = split(line, ' ');
            const auto extractor = makeNetworkExtractor(std::string(words[0]), m_context);
            const Picture photo =
                ImageFiles({dataPath(words[1])}).picture(0, extractor->shorterSide());
            const RowVector features = extractor->extract({&photo, 1}).cast<double>();
            RowVector expected(words.size() - 2);
            std::ranges::transform(words | std::views::drop(2), expected.begin(),
                                   [](auto word) { return *parseReal(word); });
            QCOMPARE(features.size(), expected.size());
            QCOMPARE_GE(features.normalized().dot(expected.normalized()), 0.995);
        }
    }

    /// Frozen layers are fused, and many use Winograd's tiles. Those that learn are plain libtorch.
    void frozenLayersAgreeWithLearningOnes()
    {
        SKIP_WITHOUT_DATA();
        const auto images = drawExample(exampleSource).images;
        const std::vector pictures{images->picture(0, 256), images->picture(1, 256)};
        const auto featuresOf = [&](const Weights &weights, Depth depth, Precision precision,
                                    std::span<const Picture> some) {
            chooseDevice({Device::Cpu, precision});
            const auto network = makeNetwork(weights, depth);
            chooseDevice({});
            const Batch batch{.pictures = network->freeze(some, std::vector<Crop>(some.size()))};
            return Matrix(network->infer(batch).hidden.cast<double>().rowwise().normalized());
        };
        for (const char *backbone : {"resnet18", "resnet50", "dinov2-small"}) {
            const Weights weights = trunkIn(weightsFile(backbone, m_context));
            const Matrix plain = featuresOf(weights, Depth::All, Precision::Float32, pictures);
            QCOMPARE_LE(
                largestGap(featuresOf(weights, Depth::Head, Precision::Float32, pictures), plain),
                1e-4);
            const Matrix rough =
                featuresOf(weights, Depth::Head, Precision::Automatic, std::span(pictures).last(1));
            QCOMPARE_GE(rough.row(0).dot(plain.row(1)), 0.995);
        }
    }

    void onlyTheChosenLayersLearn()
    {
        SKIP_WITHOUT_DATA();
        struct Case
        {
            std::string backbone;
            std::string depth;
            std::string learning;
            std::string frozen;
        };
        const std::vector domains{rowsOf(exampleSource, 10), rowsOf(exampleTarget, 6)};
        for (const auto &[backbone, depth, learning, frozen] :
             {Case{"resnet18", "last-stage", "layer4.0.conv1.weight", "layer3.1.conv2.weight"},
              Case{"resnet18", "all", "conv1.weight", "bn1.running_mean"},
              Case{"dinov2-small", "last-stage", "encoder.layer.10.mlp.fc1.weight",
                   "encoder.layer.9.mlp.fc2.weight"}}) {
            const RunResult run = runMethod(
                {"deep-logcoral",
                 {{"backbone", backbone}, {"depth", depth}, {"steps", "2"}, {"batch", "4"}}},
                domains);
            QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
            const Weights before = trunkIn(weightsFile(backbone, m_context));
            const Weights after = decodeSafetensors(networkFileOf(run));
            QVERIFY(after.at(learning).values != before.at(learning).values);
            QVERIFY(after.at(frozen).values == before.at(frozen).values);
        }
    }

    void aRunTooLargeForMemoryIsRefusedFirst()
    {
        SKIP_WITHOUT_DATA();
        const RunResult run = runMethod(
            {"deep-coral", {{"backbone", "resnet18"}, {"depth", "all"}, {"batch", "65536"}}},
            {rowsOf(exampleSource, 65536), rowsOf(exampleTarget, 65536)});
        VERIFY_CONTAINS(run.message, "GB of memory");
        QVERIFY(run.log.curves.empty());
    }

    void onnxNetworksGetStandardisedPixels()
    {
        Picture orange{40, 30};
        for (int pixel = 0; pixel < 40 * 30; ++pixel)
            orange.rgb.insert(orange.rgb.end(), {255, 128, 0});
        for (const char *name : {"channels-fixed.onnx", "channels-open.onnx"}) {
            const FloatMatrix features =
                makeNetworkExtractor(fixture(name), m_context)->extract({&orange, 1});
            QCOMPARE_LE(largestGap(features.cast<double>(), Matrix{{2.249, 0.205, -1.804, 0.650}}),
                        2e-3);
        }
        QCOMPARE(makeNetworkExtractor(fixture("channels-fixed.onnx"), m_context)->shorterSide(),
                 27);
    }

    void localWeightsWorkAndWrongOnesAreNamed()
    {
        const ScratchFolder folder;
        Random random(1);
        const std::vector<Picture> pictures{{1, 1, {1, 2, 3}},
                                            {1, 3000, std::vector<std::uint8_t>(9000, 7)}};
        const auto extract = [&](const char *name, const std::string &bytes) {
            return makeNetworkExtractor(folder.write(name, bytes), m_context)->extract(pictures);
        };
        Weights small = smallTrunk(random);
        QCOMPARE(extract("small.safetensors", encodeSafetensors(small)).cols(), 256);

        small.erase("small.bn3.bias");
        VERIFY_CONTAINS(refusalOf([&] { extract("a.safetensors", encodeSafetensors(small)); }),
                        "small.bn3.bias");
        VERIFY_CONTAINS(refusalOf([&] {
                            extract("b.safetensors",
                                    encodeSafetensors({{"x", Array::filled(1, 0)}}));
                        }),
                        "ResNet");
        VERIFY_CONTAINS(refusalOf([&] { extract("c.safetensors", "text"); }),
                        "not a safetensors file");
        VERIFY_CONTAINS(refusalOf([&] { extract("d.onnx", "text"); }),
                        "d.onnx: it is not an ONNX file");
        VERIFY_CONTAINS(refusalOf([&] { makeNetworkExtractor("resnet19", m_context); }),
                        "resnet18");
    }
};

SHIFTLAB_TEST(BackboneTest)
#include "BackboneTest.moc"
