#include "core/deep/mucale/MuCaLe.h"

#include "core/base/Threads.h"
#include "core/deep/Architectures.h"
#include "core/deep/mucale/SmallPictures.h"

#include <numeric>

namespace shiftlab {
namespace {

// What only a cancelled run needs lies under the optimiser's prefix, which exports leave out.
const std::string controlPrefix = fmt::format("{}control", optimiserPrefix);
const std::string unfinishedPrefix = fmt::format("{}unfinished.", optimiserPrefix);

constexpr Index rowsForClassMean = 50;

/// The rows that tell the scale of the features.
constexpr Index rowsForScale = 256;

Transform columnStandardisation(const Matrix &rows)
{
    const Moments moments = columnMoments(rows);
    const RowVector spread = moments.spread();
    return Transform()
        .shift(-moments.mean)
        .scale((spread.array() > 0).select(spread.cwiseInverse(), 1));
}

class LevelTrainer
{
public:
    LevelTrainer(const MuCaLeTask &task, MuCaLeOptions options, double progressTo,
                 RunContext &context)
        : m_task(task),
          m_source(*task.source),
          m_options(std::move(options)),
          m_context(context),
          m_learntSizes(m_options.learntSizes(task.classCount, !task.levels.empty())),
          m_levelCount(1 + task.levels.size() + m_learntSizes.size()),
          m_seedCount(task.asInVersion02 ? 2 : m_levelCount),
          m_progressEach(progressTo / double(m_levelCount + m_seedCount - 1))
    {
        if (fromScratch())
            m_options.depth = Depth::All;
        if (onFeatures())
            m_standardise = task.mixedUnits ? columnStandardisation(*m_source.rows)
                                            : standardisation(*m_source.rows);
        if (!context.log().checkpoint.empty())
            m_result.model = decodeSafetensors(context.log().checkpoint);
    }

    MuCaLeNetworks run()
    {
        // The control's seed comes second, so that more levels change neither specific network.
        const std::uint64_t specificSeed = m_context.random().nextSeed();
        const std::uint64_t controlSeed = m_context.random().nextSeed();
        Labels own(m_task.classCount);
        std::ranges::iota(own, 0);
        add(levelName(0), levelPrefix(0), own, specificSeed);

        noteGpu(m_result.networks.front().network->hardware(), m_context);
        m_result.levels = m_task.levels;
        for (const int size : m_learntSizes)
            m_result.levels.push_back(
                learntLevel(specificMeans(), size, specificSeed, m_context.stop()));
        for (const Level &level : m_result.levels) {
            const std::size_t number = m_result.networks.size();
            add(levelName(number), levelPrefix(number), level.ofClass,
                m_context.random().nextSeed());
        }
        add("second seed", controlPrefix + '.', own, controlSeed);
        for (std::size_t seed = 3; seed <= m_seedCount; ++seed)
            add(fmt::format("seed {}", seed), fmt::format("{}{}.", controlPrefix, seed), own,
                m_context.random().nextSeed());
        erase(controlPrefix);
        if (!fromScratch() && !m_task.asInVersion02)
            addUntouched();
        return std::move(m_result);
    }

private:
    bool fromScratch() const { return m_options.backbone == smallBackbone; }
    bool onFeatures() const { return m_options.backbone == noBackbone; }

    void erase(std::string_view prefix)
    {
        std::erase_if(m_result.model,
                      [&](const auto &entry) { return entry.first.starts_with(prefix); });
    }

    /// Trains a network, unless the checkpoint has it already.
    void add(const std::string &name, const std::string &prefix, const Labels &ofClass,
             std::uint64_t seed)
    {
        Weights weights = weightsUnder(m_result.model, prefix);
        if (weights.empty()) {
            weights = trained(name, ofClass, seed);
            erase(unfinishedPrefix);
            putUnder(m_result.model, prefix, weights);
            m_context.log().checkpoint = encodeSafetensors(m_result.model);
        }
        m_result.networks.push_back({makeNetwork(std::move(weights), m_options.depth)});
    }

    /// Scales the untouched features to the total variance of the levels'.
    void addUntouched()
    {
        Random random(0);
        Weights weights = untrained(0, 1, random);
        if (onFeatures())
            setStandardisation(weights, m_standardise);

        Indices rows = m_task.labelled.rows;
        rows.resize(std::min(std::ssize(rows), rowsForScale));
        const Matrix levels = joinedColumns(levelFeatures(
            std::span(m_result.networks).first(m_levelCount), input(), rows, m_context.stop()));
        // Standardised features have a mean variance of 1.
        std::vector<float> &scales = weights.at("head.scale").values;
        const double variance = columnMoments(levels).totalVariance() / double(scales.size());
        for (float &scale : scales)
            scale *= variance > 0 ? float(std::sqrt(variance)) : 1;
        putUnder(m_result.model, untouchedPrefix, weights);
        m_result.networks.push_back({makeNetwork(std::move(weights), m_options.depth), true});
    }

    NetworkInput input() const
    {
        return {m_source.rows, onFeatures() ? nullptr : m_source.images.get()};
    }

    Weights trained(const std::string &name, const Labels &ofClass, std::uint64_t seed)
    {
        Random random(seed);
        TrainingJob job{.schedule = schedule(), .seed = random.nextSeed()};
        const Weights resumed = weightsUnder(m_result.model, unfinishedPrefix);
        Weights start = resumed.empty() ? untrained(fromScratch() ? 0 : m_options.hidden,
                                                    std::ranges::max(ofClass) + 1, random)
                                        : resumed;
        job.hiddenWidth = start.at("head.output.weight").shape.back();
        const auto network = makeNetwork(std::move(start), m_options.depth);
        const std::unique_ptr<Inputs> inputs = inputsFor(*network, job.seed);
        Stream stream{inputs.get(), m_task.labelled.rows, {}, m_options.batch};
        for (const int label : m_task.labelled.labels)
            stream.labels.push_back(ofClass[label]);
        job.labelled = {std::move(stream)};

        // Its own context keeps its checkpoint apart. The run's context stops it, through the sink.
        RunContext own({}, [&](const Progress &step) { report(name, step); });
        try {
            const ThreadBudget budget(onFeatures() ? 1 : ThreadBudget::current());
            train(*network, std::move(job), resumed, own);
        } catch (const Error &) {
            if (!own.log().checkpoint.empty()) {
                putUnder(m_result.model, unfinishedPrefix, decodeSafetensors(own.log().checkpoint));
                m_context.log().checkpoint = encodeSafetensors(m_result.model);
            }
            throw;
        }
        Weights weights = network->weights(false);
        if (onFeatures())
            setStandardisation(weights, m_standardise);
        return weights;
    }

    void report(const std::string &name, const Progress &step)
    {
        std::vector<Term> terms;
        if (!step.terms.empty())
            terms.push_back({name, step.terms.front().value});
        m_context.report((double(m_result.networks.size()) + step.fraction) * m_progressEach,
                         fmt::format("{}: {}", name, step.activity), std::move(terms));
    }

    Schedule schedule() const
    {
        const double rows = double(m_task.labelled.size());
        const double steps = std::ceil(m_options.epochs * std::max(1.0, rows / m_options.batch));
        const double usualRate = fromScratch() ? 0.1 : 0.01;
        return {.steps = int(std::min(steps, 1e7)),
                .rate = m_options.rate > 0 ? m_options.rate : usualRate,
                .trunkShare = fromScratch() ? 1 : 0.1,
                .decay = m_options.decay,
                .dropout = fromScratch() ? 0 : 0.5,
                .oneCycle = true};
    }

    Weights untrained(int hiddenUnits, int classCount, Random &random) const
    {
        if (onFeatures())
            return newHead(m_source.width(), hiddenUnits, classCount, random);
        return startingNetwork(m_options.backbone, *m_source.images, hiddenUnits, classCount,
                               random, m_context);
    }

    std::unique_ptr<Inputs> inputsFor(const Network &network, std::uint64_t seed) const
    {
        if (onFeatures())
            return std::make_unique<FeatureInputs>(*m_source.rows, m_standardise);
        if (fromScratch()) {
            const auto pictures = m_source.memo.get("small pictures", [&] {
                return smallPictures(*m_source.images, network.shorterSide(), m_context.stop());
            });
            return std::make_unique<ShiftedPictures>(pictures, network, m_options.flip, seed);
        }
        const Augmentation augmentation{m_options.depth == Depth::All ? 0 : 2, m_options.flip};
        return std::make_unique<PictureInputs>(
            *m_source.images, network, augmentation, m_source.memo,
            m_options.backbone + nameOf(m_options.depth) + network.hardware().describe(),
            m_context.stop());
    }

    Matrix specificMeans() const
    {
        LabelledRows sample;
        Indices taken(m_task.classCount);
        for (Index i = 0; i < m_task.labelled.size(); ++i) {
            if (const int label = m_task.labelled.labels[i]; ++taken[label] <= rowsForClassMean) {
                sample.rows.push_back(m_task.labelled.rows[i]);
                sample.labels.push_back(label);
            }
        }

        return classMeans(levelFeatures(std::span(m_result.networks).first(1), input(), sample.rows,
                                        m_context.stop())
                              .front(),
                          sample.labels, m_task.classCount);
    }

    const MuCaLeTask &m_task;
    const Domain &m_source;
    MuCaLeOptions m_options;
    RunContext &m_context;
    std::vector<int> m_learntSizes;
    std::size_t m_levelCount;
    std::size_t m_seedCount; ///< Of the control, which has as many networks as the fusion.
    double m_progressEach;
    Transform m_standardise;
    MuCaLeNetworks m_result;
};

} // namespace

MuCaLeNetworks trainMuCaLe(const MuCaLeTask &task, const MuCaLeOptions &options, double progressTo,
                           RunContext &context)
{
    return LevelTrainer(task, options, progressTo, context).run();
}

} // namespace shiftlab
