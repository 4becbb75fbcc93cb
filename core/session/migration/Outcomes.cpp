#include "core/session/migration/Outcomes.h"

#include <ranges>

namespace shiftlab {

namespace {

using format2::arrayIn;
using format2::countIn;
using format2::textIn;

void require(bool condition, const format2::Run &run)
{
    if (!condition)
        throw InputError("run {} contradicts itself", run.id);
}

class Converter
{
public:
    Converter(format2::Run &run, const format2::Session &session, EncoderShelf &encoders)
        : m_run(run), m_task(run.spec.task), m_session(session), m_encoders(encoders)
    {
    }

    Classified classified(NetworkRole roleOnPictures) const
    {
        Classified outcome{m_run.classNames,
                           predictions(m_run.predicted, m_run.confidence),
                           {m_run.truth, m_run.shots}};
        if (!m_run.model)
            return outcome;
        const format2::Model &old = *m_run.model;
        const bool isLinear =
            old.kind == ClassifierKind::Svm || old.kind == ClassifierKind::Logistic;
        const Head head =
            isLinear ? Head(LinearHead{old.rows, old.labels})
                     : Head(NearestHead{old.rows, old.labels, old.kind == ClassifierKind::Cosine});
        const int classCount = knownClassCount();
        outcome.model = {targetBackbone(),
                         {encoderOf(m_task.target), {old.embedTarget}},
                         nullptr,
                         {head, classCount},
                         Strings(m_run.classNames.begin(), m_run.classNames.begin() + classCount)};
        outcome.sourceMapping = {encoderOf(m_task.source), {old.embedSource}};
        if (!old.pictureOutputs.empty()) {
            require(old.pictureOutputs.size() == 2 && !m_run.checkpoint.empty(), m_run);
            outcome.stored = {old.pictureOutputs[0], old.pictureOutputs[1]};
        }
        if (!m_run.checkpoint.empty()) {
            outcome.model->network = std::make_shared<TrainedNetwork>(
                outcome.stored ? roleOnPictures : NetworkRole::Folded, std::move(m_run.checkpoint));
        }
        return outcome;
    }

    Retrieved retrieved() const
    {
        const std::string &queries = m_task.target.empty() ? m_task.source : m_task.target;
        SearchIndex index{encoder(),
                          targetBackbone(),
                          {encoderOf(queries), transform("query input")},
                          {array("codes")}};
        if (index.encoder.lastMachine())
            index.database = {array("codes"), array("coordinates"), array("lengths")};
        if (const std::string names = textIn(m_run.texts, "names"); !names.empty())
            index.names = split(names, '\0') | std::ranges::to<Strings>();
        for (const auto pair : array("repeats")->rowwise()) {
            require(pair.size() == 2 && pair.cwiseAbs().maxCoeff() < 1e15, m_run);
            index.repeats.emplace_back(Index(pair[0]), Index(pair[1]));
        }
        return {std::move(index),
                {array("queries"), array("ranked rows"), array("ranked scores"), array("verdicts"),
                 array("measures"), array("precision by recall")}};
    }

    Transferred transferred() const
    {
        require(m_run.variants.size() >= 3, m_run);
        Transferred outcome{
            .classified = classified(NetworkRole::Fused),
            .hierarchy = textIn(m_run.texts, "hierarchy"),
            .errorsGroups = m_run.texts.contains("errors") ? m_run.texts.at("errors") : "",
            .units = {*array("matches"), {*array("peculiar specific"), *array("peculiar generic")}},
            .filters = {*array("filters specific"), *array("filters generic")}};
        for (Index variant = 0; variant < std::ssize(m_run.variants); ++variant)
            outcome.levels.push_back(representation(variant));
        for (Representation *last : {&outcome.seeds, &outcome.fused}) {
            *last = std::move(outcome.levels.back());
            outcome.levels.pop_back();
        }
        return outcome;
    }

private:
    const SharedMatrix &array(const std::string &name) const { return arrayIn(m_run.arrays, name); }
    const std::string &text(const std::string &name) const { return textIn(m_run.texts, name); }
    double number(const std::string &name) const { return parseReal(text(name)).value_or(0); }
    std::size_t count(const std::string &name) const
    {
        return countIn(m_run.texts, name, m_run.texts.size() + m_run.arrays.size());
    }

    /// The class names also list those that only the target has, after the model's own.
    int knownClassCount() const
    {
        const Labels &labels = m_run.model ? m_run.model->labels : m_run.predicted;
        const int last = labels.empty() ? -1 : std::ranges::max(labels);
        require(last >= 0 && last < std::ssize(m_run.classNames), m_run);
        return last + 1;
    }

    Predictions predictions(const Labels &labels, const std::vector<float> &confidence) const
    {
        const auto isClass = [&](int label) {
            return label >= 0 && label < std::ssize(m_run.classNames);
        };
        require(!labels.empty() && labels.size() == confidence.size()
                    && std::ranges::all_of(labels, isClass),
                m_run);
        return predictionsFrom(labels, confidence,
                               std::max(knownClassCount(), std::ranges::max(labels) + 1));
    }

    SharedEncoder encoderOf(const std::string &dataset) const
    {
        const Index width = format2::recordNamed(m_session, dataset).width;
        require(width > 0 && width <= 50'000'000, m_run);
        SharedEncoder &encoder = m_encoders[width];
        if (!encoder)
            encoder = std::make_shared<ColumnEncoder>(ColumnEncoder::ofPlainNumbers(width));
        return encoder;
    }

    /// The conditions say "source/target" where the two differ.
    Backbone targetBackbone() const
    {
        const std::string features = Parameters(m_run.spec.conditions.details)["features"];
        return {features.substr(features.rfind('/') + 1)};
    }

    Transform transform(const std::string &name) const
    {
        Transform whole;
        for (std::size_t i = 0; i < count(name); ++i) {
            const std::string stage = fmt::format("{} {}", name, i);
            whole.then(parseChoice<StageKind>(text(stage), stage));
            for (std::size_t j = 0; j < count(stage + " arrays"); ++j)
                whole.stages.back().arrays.push_back(array(fmt::format("{} {}", stage, j)));
        }
        return whole;
    }

    Encoder encoder() const
    {
        Encoder encoder{transform("transform")};
        if (m_run.arrays.contains("triangle"))
            encoder.triangle = array("triangle");
        if (m_run.arrays.contains("svm pool"))
            encoder.svm = {array("svm pool"), number("svm lambda")};
        for (std::size_t i = 0; i < count("machines"); ++i) {
            const std::string name = fmt::format("machine {} ", i);
            encoder.machines.push_back(
                {{parseChoice<KernelType>(text(name + "kernel"), name), number(name + "gamma")},
                 number(name + "lambda"),
                 array(name + "landmarks"),
                 array(name + "basis"),
                 number(name + "has pivots") != 0,
                 array(name + "mean"),
                 array(name + "inverse")});
        }
        return encoder;
    }

    Representation representation(Index variant) const
    {
        const Matrix &labels = *array("predictions");
        const Matrix &confidence = *array("confidence");
        require(variant < labels.rows() && variant < confidence.rows()
                    && labels.cwiseAbs().maxCoeff() < 1e9,
                m_run);
        const auto ownLabels = labels.row(variant);
        const auto ownConfidence = confidence.row(variant);
        Representation each{m_run.variants[variant].name, m_run.variants[variant].scores,
                            predictions({ownLabels.begin(), ownLabels.end()},
                                        {ownConfidence.begin(), ownConfidence.end()})};
        if (m_run.arrays.contains("errors")) {
            const Matrix &errors = *array("errors");
            require(variant < errors.rows() && errors.cols() == 2, m_run);
            each.errorsWithin = errors(variant, 0);
            each.errorsAcross = errors(variant, 1);
        }
        return each;
    }

    format2::Run &m_run;
    const format2::Task &m_task;
    const format2::Session &m_session;
    EncoderShelf &m_encoders;
};

} // namespace

Outcome outcomeOf(format2::Run &run, const KindInfo &kind, const format2::Session &session,
                  EncoderShelf &encoders)
{
    const Converter converter(run, session, encoders);
    if (&kind == &Retrieval::info())
        return converter.retrieved();
    if (&kind == &Transfer::info())
        return converter.transferred();
    return converter.classified(NetworkRole::Pictures);
}

} // namespace shiftlab
