#include "core/deep/Training.h"

#include "core/base/Memory.h"
#include "core/deep/Losses.h"
#include "core/model/ClassScores.h"

#include <cmath>
#include <future>

namespace shiftlab {
namespace {

const std::string stepName = fmt::format("{}step", optimiserPrefix);

/// A loss past this has diverged, even if it is still finite.
constexpr double hopelessLoss = 1e6;
constexpr int stepsBetweenSnapshots = 50;
constexpr int gpuStepsBetweenSnapshots = 500; ///< A snapshot copies every array off the GPU.

class Sampler
{
public:
    Sampler(Stream stream, int steps, std::uint64_t seed)
        : m_stream(std::move(stream)), m_seed(seed)
    {
        m_stream.perStep = std::min(m_stream.perStep, std::ssize(m_stream.rows));
        const Index draws = steps * m_stream.perStep;
        m_stream.rows.resize(std::min(draws, std::ssize(m_stream.rows)));
        m_epochs = (draws - 1) / std::ssize(m_stream.rows) + 1;
    }

    Index perStep() const { return m_stream.perStep; }
    double preparedBytes() const { return m_stream.inputs->preparedBytes(m_stream.rows, m_epochs); }
    void prepare(const ProgressSink &progress) const
    {
        m_stream.inputs->prepare(m_stream.rows, m_epochs, progress);
    }
    void appendOne(Batch &batch) const
    {
        m_stream.inputs->append({{m_stream.rows.front()}}, batch);
    }

    void append(int step, Batch &batch, Labels &labels)
    {
        const Index size = std::ssize(m_stream.rows);
        std::vector<Draw> draws;
        for (Index position = step * perStep(); position < (step + 1) * perStep(); ++position) {
            if (std::exchange(m_epoch, position / size) != position / size)
                m_order = Random(m_seed, m_epoch).permutation(size);
            const Index i = m_order[position % size];
            draws.push_back({m_stream.rows[i], m_epoch});
            if (!m_stream.labels.empty())
                labels.push_back(m_stream.labels[i]);
        }
        m_stream.inputs->append(draws, batch);
    }

private:
    Stream m_stream;
    std::uint64_t m_seed;
    Index m_epochs = 0;
    Index m_epoch = -1;
    Indices m_order;
};

/// 0 for a dropped unit, and for the others the factor that keeps the mean.
FloatMatrix dropoutMask(Index rows, Index columns, double chance, Random &random)
{
    const auto threshold = std::uint64_t(chance * 256); // One random byte a unit.
    const float kept = 256.0F / float(256 - threshold);
    FloatMatrix mask(rows, columns);
    std::uint64_t bits = 0;
    for (Index i = 0; i < mask.size(); ++i) {
        bits = i % 8 == 0 ? random.nextSeed() : bits >> 8;
        mask.data()[i] = kept * float(int((bits & 0xFF) >= threshold));
    }
    return mask;
}

double rateAt(int step, const Schedule &schedule)
{
    if (!schedule.oneCycle)
        return std::ldexp(schedule.rate, -(5 * step / schedule.steps));
    constexpr double peak = 0.25;
    const double done = (step + 0.5) / schedule.steps;
    return schedule.rate * std::min(done / peak, (1 - done) / (1 - peak));
}

FloatMatrix stacked(const FloatMatrix &top, const FloatMatrix &bottom)
{
    return (FloatMatrix(top.rows() + bottom.rows(), top.cols()) << top, bottom).finished();
}

class Trainer
{
public:
    Trainer(Network &network, TrainingJob job, const Weights &resumed, RunContext &context)
        : m_network(network),
          m_job(std::move(job)),
          m_context(context),
          m_domainLoss(m_job.domainWeights)
    {
        Random seeds(m_job.seed);
        m_dropoutSeed = seeds.nextSeed();
        for (const Stream &stream : m_job.labelled)
            m_samplers.emplace_back(stream, m_job.schedule.steps, seeds.nextSeed());
        if (m_job.target)
            m_samplers.emplace_back(*m_job.target, m_job.schedule.steps, seeds.nextSeed());
        if (resumed.contains(stepName))
            m_step = int(resumed.at(stepName).values.front());
        m_domainLoss.loadFrom(resumed);
    }

    void run()
    {
        if (m_network.hardware().onGpu)
            m_turn.emplace(m_context, m_job.progressFrom);
        prepare();
        try {
            while (m_step < m_job.schedule.steps)
                step();
        } catch (const Cancelled &) {
            m_context.log().checkpoint = encodeSafetensors(checkpoint());
            throw;
        }
        m_context.log().checkpoint = encodeSafetensors(checkpoint());
    }

private:
    void prepare()
    {
        Batch one;
        m_samplers.front().appendOne(one);
        const double bytesEach = m_network.trainingBytes(one);
        double prepared = 0;
        double training = 0;
        for (const Sampler &sampler : m_samplers) {
            prepared += sampler.preparedBytes();
            training += bytesEach * double(sampler.perStep());
        }
        if (m_turn)
            m_network.requireGpuMemory(std::exchange(training, 0));
        requireMemory(prepared + training, "training with this batch size and these crops");

        const double share =
            prepared > 0 ? (m_job.progressTo - m_job.progressFrom) / 3 / double(m_samplers.size())
                         : 0;
        for (const Sampler &sampler : m_samplers) {
            sampler.prepare([&](const Progress &done) {
                m_context.report(m_job.progressFrom + share * done.fraction, "frozen layers");
            });
            m_job.progressFrom += share;
        }
    }

    bool learnsFromTarget() const
    {
        return m_domainLoss.adapts() || m_job.selfTraining.selfTrains();
    }

    std::vector<Term> addTargetLosses(const Outputs &outputs, Outputs &gradients)
    {
        const Index rows = m_samplers.back().perStep();
        const double progress = double(m_step + 1) / m_job.schedule.steps;
        std::vector<Term> terms =
            m_domainLoss.add(outputs, m_samplers.front().perStep(), rows, gradients, progress);
        if (m_job.selfTraining.selfTrains()) {
            if (m_sourceShares.size() == 0)
                m_sourceShares = labelShares(m_job.labelled.front().labels, outputs.logits.cols());
            // The weights grow over the first half, as the network's guesses become worth keeping.
            terms.append_range(addSelfTrainingLoss(
                m_job.selfTraining, std::min(1.0, 2 * progress), m_sourceShares,
                outputs.logits.bottomRows(rows).cast<double>(), gradients.logits.bottomRows(rows)));
        }
        return terms;
    }

    /// The labelled rows, then the target's. With no adaptation, the target is only watched.
    struct Drawn
    {
        Batch batch;
        Batch watched;
        Labels labels;
        Index rows = 0;
    };

    Drawn draw(int step)
    {
        Drawn drawn;
        for (Sampler &sampler : m_samplers) {
            const bool steers = std::cmp_less(&sampler - m_samplers.data(), m_job.labelled.size())
                                || learnsFromTarget();
            sampler.append(step, steers ? drawn.batch : drawn.watched, drawn.labels);
            drawn.rows += sampler.perStep();
        }
        return drawn;
    }

    /// While a GPU takes this step, the cores draw the next one's pictures.
    Drawn drawAhead()
    {
        Drawn drawn = m_ahead.valid() ? m_ahead.get() : draw(m_step);
        if (m_turn && m_step + 1 < m_job.schedule.steps) {
            m_ahead = std::async(std::launch::async,
                                 [this, next = m_step + 1, threads = ThreadBudget::current()] {
                                     const ThreadBudget budget(threads);
                                     return draw(next);
                                 });
        }
        return drawn;
    }

    Outputs forward(const Drawn &drawn)
    {
        const auto &[batch, watched, labels, rows] = drawn;
        Random random(m_dropoutSeed, m_step);
        const FloatMatrix mask =
            dropoutMask(rows, m_job.hiddenWidth, m_job.schedule.dropout, random);
        if (!m_job.target || learnsFromTarget())
            return m_network.forward(batch, mask);
        const Outputs target =
            m_network.infer(watched, mask.bottomRows(m_samplers.back().perStep()));
        const Outputs source = m_network.forward(batch, mask.topRows(labels.size()));
        return {stacked(source.hidden, target.hidden), stacked(source.logits, target.logits)};
    }

    void step()
    {
        const bool snapshotDue =
            m_snapshot.empty()
            || m_step % (m_turn ? gpuStepsBetweenSnapshots : stepsBetweenSnapshots) == 0;
        Weights snapshot = snapshotDue ? checkpoint() : Weights();
        const Drawn drawn = drawAhead();
        const Outputs outputs = forward(drawn);
        if (!(outputs.logits.array().abs() < hopelessLoss).all())
            diverge("the network's outputs are out of all range");

        Outputs gradients{FloatMatrix::Zero(outputs.hidden.rows(), outputs.hidden.cols()),
                          FloatMatrix::Zero(outputs.logits.rows(), outputs.logits.cols())};
        std::vector<Term> terms{
            {"cost"},
            {"classification", crossEntropy(outputs.logits, drawn.labels, gradients.logits)}};
        if (m_job.target)
            terms.append_range(addTargetLosses(outputs, gradients));
        for (const Term &term : std::span(terms).subspan(1))
            terms.front().value += term.value;
        if (!(terms.front().value < hopelessLoss))
            diverge(fmt::format("the cost reached {:.3g}", terms.front().value));
        if (snapshotDue)
            m_snapshot = std::move(snapshot);

        const Schedule &schedule = m_job.schedule;
        const double rate = rateAt(m_step, schedule);
        m_network.update(gradients, {rate, rate * schedule.trunkShare, schedule.decay});
        ++m_step;
        report(std::move(terms), outputs.logits.cols());
    }

    void report(std::vector<Term> terms, Index classes)
    {
        const int steps = m_job.schedule.steps;
        if (m_job.target) {
            terms.push_back({"covariance distance", m_domainLoss.logEuclideanDistance()});
            const int pathPoints = int(std::clamp<Index>(100'000 / (classes * classes), 1, 30));
            if (m_step == 1 || m_step == steps || m_step % (steps / pathPoints + 1) == 0)
                m_context.log().path.emplace_back(m_domainLoss.covariances()).step = m_step;
        }
        m_context.report(std::lerp(m_job.progressFrom, m_job.progressTo, double(m_step) / steps),
                         fmt::format("step {} of {}", m_step, steps), std::move(terms));
    }

    Weights checkpoint() const
    {
        Weights arrays = m_network.weights(true);
        arrays[stepName] = Array::filled(1, float(m_step));
        m_domainLoss.saveTo(arrays);
        return arrays;
    }

    [[noreturn]] void diverge(const std::string &reason)
    {
        if (m_snapshot.empty())
            throw NumericalError("training cannot start: {}; are the domains on one scale?",
                                 reason);
        m_context.log().checkpoint = encodeSafetensors(m_snapshot);
        throw NumericalError(
            "training diverged at step {}: {}. Lower the rate or the loss weights; "
            "the network of step {} is kept",
            m_step + 1, reason, m_snapshot.at(stepName).values.front());
    }

    Network &m_network;
    TrainingJob m_job;
    RunContext &m_context;
    DomainLoss m_domainLoss;
    RowVector m_sourceShares; ///< Of the classes, for self-training.
    std::vector<Sampler> m_samplers;
    std::uint64_t m_dropoutSeed = 0;
    int m_step = 0;
    Weights m_snapshot; ///< A recent state whose outputs were finite.
    std::optional<GpuTurn> m_turn;
    std::future<Drawn> m_ahead; ///< Last, since its work reads the members above.
};

} // namespace

void train(Network &network, TrainingJob job, const Weights &resumed, RunContext &context)
{
    Trainer(network, std::move(job), resumed, context).run();
}

} // namespace shiftlab
