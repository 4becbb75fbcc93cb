#include "core/base/MappedFile.h"
#include "core/data/Weights.h"
#include "core/data/images/ImageFiles.h"
#include "core/deep/Architectures.h"
#include "core/deep/Backbones.h"
#include "core/deep/TrunkLayout.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// The user's own ONNX files and weights as backbones.
class OwnNetworksTest : public QObject
{
    Q_OBJECT

    RowVector featuresOf(const std::string &backbone)
    {
        const Picture picture = decodePicture(readFile(fixture("onnx/picture.png")), 0);
        return makeNetworkExtractor(backbone, m_context)->extract({&picture, 1}).cast<double>();
    }

    std::string refusal(const std::string &backbone)
    {
        return refusalOf([&] { featuresOf(backbone); });
    }

    const ScratchFolder m_folder;
    RunContext m_context;

private Q_SLOTS:
    void featuresAgreeWithPyTorch()
    {
        const std::string text = readFile(fixture("onnx/features.txt"));
        for (const std::string_view line : split(trimmed(text), '\n')) {
            const std::vector<std::string_view> words = split(line, ' ');
            RowVector expected(words.size() - 1);
            std::ranges::transform(words | std::views::drop(1), expected.begin(),
                                   [](auto word) { return *parseReal(word); });
            const RowVector features = featuresOf(fixture("onnx") / words[0]);
            QCOMPARE(features.size(), expected.size());
            const double error = (features - expected).norm() / expected.norm();
            const double tolerance = words[0].contains(".onnx") ? 5e-3 : 2e-2; // For bfloat16.
            QVERIFY2(error < tolerance, fmt::format("{}: {}", words[0], error).c_str());
        }
    }

    void aChoiceAmongOutputsIsNoted()
    {
        m_context.log() = {};
        featuresOf(fixture("onnx/two-outputs.onnx"));
        VERIFY_CONTAINS(joined(m_context.log().notes),
                        "the first of the outputs tokens (1 x 17 x 8), images_2 (1 x 6)");
    }

    void optionsChangeTheNameAndTheFingerprint()
    {
        const std::string file = fixture("onnx/two-outputs.onnx");
        const auto plain = makeNetworkExtractor(file + ":crop=0.875", m_context);
        const auto other = makeNetworkExtractor(file + ":output=2", m_context);
        QCOMPARE(plain->name(), "two-outputs.onnx");
        QCOMPARE(other->name(), "two-outputs.onnx:output=2");
        QCOMPARE_NE(plain->fingerprint(), other->fingerprint());
        QCOMPARE(makeNetworkExtractor(file + ":rules=0.2", m_context)->fingerprint(),
                 hashOfFile(file));
    }

    void wrongOptionsAreNamed()
    {
        const std::string file = fixture("onnx/two-outputs.onnx");
        VERIFY_CONTAINS(refusal(file + ":output=logits"), "no output 'logits'; it has tokens");
        VERIFY_CONTAINS(refusal(file + ":size=64"), "has a fixed size");
        VERIFY_CONTAINS(refusal(file + ":std=1+2"), "std must be one number, or 3");
        VERIFY_CONTAINS(refusal(file + ":output=2,pooling=class-token"), "has no tokens");
        VERIFY_CONTAINS(refusal("resnet18:size=64"), "only for an ONNX backbone");
    }

    void aNetworkTakesItsOtherFilesAlong()
    {
        for (const Path &file :
             {fixture("onnx/two-outputs.onnx"), fixture("onnx/vit/model.safetensors")}) {
            const Path alone = m_folder.write(file.filename().string(), selfContainedFile(file));
            QCOMPARE(hashOfWeights(alone), hashOfWeights(file));
            QCOMPARE(largestGap(featuresOf(alone), featuresOf(file)), 0);
        }

        const Path moved = m_folder.write("moved.onnx", readFile(fixture("onnx/two-outputs.onnx")));
        VERIFY_CONTAINS(refusal(moved),
                        "its weights are in two-outputs.onnx.data, which must lie beside it");
        m_folder.write("two-outputs.onnx.data", "short");
        VERIFY_CONTAINS(refusal(moved), "is cut short");
        VERIFY_CONTAINS(refusal(m_folder.write("bare.safetensors",
                                               readFile(fixture("onnx/vit/model.safetensors")))),
                        "keep its config.json beside it");
    }

    void arraysThatNoLayerUsesAreRefused()
    {
        Random random(1);
        for (Weights weights :
             {smallTrunk(random), trunkIn(fixture("onnx/registers/model.safetensors"))}) {
            weights["se.gate.weight"] = Array::filled(4, 1);
            VERIFY_CONTAINS(
                refusal(m_folder.write("extra.safetensors", encodeSafetensors(weights))),
                "does not use: se.gate.weight");
        }
    }
};

SHIFTLAB_TEST(OwnNetworksTest)
#include "OwnNetworksTest.moc"
