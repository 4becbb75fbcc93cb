#include "core/deep/onnx/ModelGraph.h"

#include "core/model/ClassScores.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shiftlab::onnx {

namespace {

Value softmaxOf(const Value &scores)
{
    return operate("Softmax", {scores}, {{"axis", 1}});
}

Value unitSum(const Value &rows)
{
    const Value sum = reduced("ReduceSum", operate("Abs", {rows}), {1});
    return rows / where(isLess(0.0, sum), sum, 1.0);
}

Value afterStage(const Value &x, const Stage &stage)
{
    const auto array = [&](std::size_t i) { return x.graph->matrix(*stage.arrays.at(i)); };
    switch (stage.kind) {
    case StageKind::UnitLength:
        return unitLength(x);
    case StageKind::UnitSum:
        return unitSum(x);
    case StageKind::SquareRoot:
        return operate("Sign", {x}) * operate("Sqrt", {operate("Abs", {x})});
    case StageKind::Rectify:
        return larger(x, 0.0);
    case StageKind::Softmax:
        return softmaxOf(x);
    case StageKind::Shift:
        return x + array(0);
    case StageKind::Scale:
        return x * array(0);
    case StageKind::Project:
        return product(x, array(0));
    case StageKind::LowRank:
        break;
    }
    const Value basis = array(0);
    return x + product(product(x, basis) * array(1), transposed(basis, {1, 0}));
}

/// n x m, in the type of `queries`.
Value squaredDistances(const Value &queries, const Matrix &rows)
{
    // A large offset would swamp the differences. Rounding it keeps whole numbers exact.
    const RowVector centre = rows.colwise().mean().array().round();
    const Value x = queries - queries.graph->matrix(centre, queries.type);
    const Value y = queries.graph->matrix((rows.rowwise() - centre).transpose(), queries.type);
    return larger(product(x * -2.0, y) + reduced("ReduceSumSquare", y, {0})
                      + reduced("ReduceSumSquare", x, {1}),
                  0.0);
}

Value expansionAt(const Value &rows, const KernelExpansion &expansion)
{
    const Value squared =
        squaredDistances(cast(mapped(rows, expansion.features), Type::Float), *expansion.landmarks);
    const Value kernel = operate("Exp", {0.0 - smaller(operate("Sqrt", {squared}), 40.0)});
    return cast(product(kernel, rows.graph->matrix(*expansion.weights, Type::Float)), Type::Double);
}

/// `scores` has a column for each of `classes`. The other classes get 0.
Value probabilitiesFrom(const Value &scores, const Labels &classes, int classCount)
{
    Value own = softmaxOf(scores);
    if (std::ranges::equal(classes, std::views::iota(0, classCount)))
        return own;
    return product(own, scores.graph->matrix(oneHotRows(classes, classCount)));
}

Value probabilitiesOf(const Value &rows, const NearestHead &head, int classCount)
{
    Graph &graph = *rows.graph;
    const Index voters = std::min<Index>(5, head.rows->rows()); // See NearestHead.
    const Value distances = squaredDistances(head.byCosine ? unitLength(rows) : rows, *head.rows);
    // Veltkamp's split keeps 32 bits, so that equal distances go to the lower index.
    const Value wide = distances * (0x1p21 + 1);
    const std::vector<Value> nearest = graph.node(
        "TopK", {wide - (wide - distances), graph.integers({voters})}, {{"largest", 0}}, 2);
    const Value &squared = nearest[0];
    const Value closeness = where(isLess(0.0, squared), picked(squared, 1, {0}) / squared, 1.0);

    Matrix toFirst = Matrix::Zero(1, voters);
    toFirst(0, 0) = 1;
    const Value votes = (unitSum(closeness) + graph.matrix(toFirst)) / 2.0;
    const Value labels =
        operate("Gather", {graph.integers({head.labels.begin(), head.labels.end()}), nearest[1]});
    const Value classes = countTo(graph.scalar(classCount, Type::Integer));
    const Value marks = cast(isEqual(reshaped(labels, {-1, voters, 1}), classes), Type::Double);
    return reshaped(product(reshaped(votes, {-1, 1, voters}), marks), {-1, classCount});
}

Value probabilitiesOf(const Value &rows, const LinearHead &head, int classCount)
{
    const Matrix columns = head.weights->transpose();
    const Transform scores =
        Transform().project(columns.topRows(head.width())).shift(columns.bottomRows<1>());
    return probabilitiesFrom(mapped(rows, scores), head.classes, classCount);
}

Value probabilitiesOf(const Value &rows, const KernelHead &head, int classCount)
{
    return probabilitiesFrom(expansionAt(rows, head.scores) + rows.graph->matrix(head.biases),
                             head.classes, classCount);
}

/// Trees as the attributes of a TreeEnsembleRegressor, which numbers each tree's nodes from 0.
class TreeLists
{
public:
    explicit TreeLists(const TreesHead &head) : m_head(head)
    {
        for (Index tree = 0; tree < std::ssize(head.roots); ++tree)
            addTree(tree);
    }

    std::vector<Attribute> attributes() const
    {
        return {{"n_targets", std::ssize(m_head.classes)},
                {"nodes_treeids", m_trees},
                {"nodes_nodeids", m_nodes},
                {"nodes_modes", m_modes},
                {"nodes_featureids", m_columns},
                {"nodes_values_as_tensor", m_thresholds},
                {"nodes_truenodeids", m_below},
                {"nodes_falsenodeids", m_above},
                {"target_treeids", m_leafTrees},
                {"target_nodeids", m_leafNodes},
                {"target_ids", m_leafOutputs},
                {"target_weights_as_tensor", m_leaves}};
    }

private:
    void addTree(Index tree)
    {
        std::vector<int> queue{m_head.roots[tree]};
        for (Index number = 0; number < std::ssize(queue); ++number) {
            const int node = queue[number];
            const bool isLeaf = node < 0;
            m_trees.push_back(tree);
            m_nodes.push_back(number);
            m_modes.emplace_back(isLeaf ? "LEAF" : "BRANCH_LEQ");
            m_columns.push_back(isLeaf ? 0 : m_head.columns[node]);
            m_thresholds.push_back(isLeaf ? 0 : m_head.thresholds[node]);
            m_below.push_back(isLeaf ? 0 : std::ssize(queue));
            m_above.push_back(isLeaf ? 0 : std::ssize(queue) + 1);
            if (isLeaf) {
                m_leafTrees.push_back(tree);
                m_leafNodes.push_back(number);
                m_leafOutputs.push_back(m_head.outputs[tree]);
                m_leaves.push_back(m_head.leaves[-1 - node]);
            } else if (queue.size() > 2 * m_head.columns.size()) {
                throw InputError("the model's trees contradict themselves");
            } else {
                queue.insert(queue.end(), {m_head.below[node], m_head.above[node]});
            }
        }
    }

    const TreesHead &m_head;

    // For each node.
    Indices m_trees;
    Indices m_nodes;
    Strings m_modes;
    Indices m_columns;
    std::vector<double> m_thresholds;
    Indices m_below;
    Indices m_above;

    // For each leaf.
    Indices m_leafTrees;
    Indices m_leafNodes;
    Indices m_leafOutputs;
    std::vector<double> m_leaves;
};

Value probabilitiesOf(const Value &rows, const TreesHead &head, int classCount)
{
    if (head.roots.empty())
        return probabilitiesOf(
            rows,
            LinearHead{share(Matrix::Zero(std::ssize(head.classes), head.width() + 1)),
                       head.classes},
            classCount);
    Value scores = operate("ml.TreeEnsembleRegressor", {rows}, TreeLists(head).attributes());
    scores.type = Type::Float;
    return probabilitiesFrom(cast(scores, Type::Double), head.classes, classCount);
}

Value probabilitiesOf(const Value &rows, const BlendHead &head, int classCount)
{
    std::optional<Value> sum;
    for (const BlendHead::Member &member : head.members) {
        Value own = std::visit(
            [&](const auto &each) { return probabilitiesOf(rows, each, classCount); }, member.head);
        if (member.calibration.power != 1)
            own = softmaxOf(member.calibration.power * operate("Log", {larger(own, 1e-30)}));
        own = member.weight * own;
        sum = sum ? *sum + own : own;
    }
    Value mean =
        unitSum(head.classFactors.size() > 0 ? *sum * rows.graph->matrix(head.classFactors) : *sum);
    if (!head.correction)
        return mean;
    return unitSum(larger(mean + expansionAt(rows, *head.correction), 1e-3 / classCount));
}

/// n x 1.
Value isUnfamiliar(const Value &rows, const Familiarity &familiarity)
{
    const Value nearest =
        reduced("ReduceMin",
                squaredDistances(mapped(rows, familiarity.features), *familiarity.prototypes), {1});
    return isLess(familiarity.threshold, familiarity.correction
                                             ? nearest + expansionAt(rows, *familiarity.correction)
                                             : nearest);
}

} // namespace

Value mapped(Value rows, const Transform &transform)
{
    rows = cast(rows, Type::Double);
    for (const Stage &stage : transform.stages)
        rows = afterStage(rows, stage);
    return rows;
}

Strings addClassifier(const Value &rows, const Classifier &classifier, const Strings &classNames)
{
    Graph &graph = *rows.graph;
    const int count = classifier.classCount;
    const Value probabilities = std::visit(
        [&](const auto &head) { return probabilitiesOf(rows, head, count); }, classifier.head);

    Indices order(count);
    std::ranges::iota(order, 0);
    std::ranges::sort(order, naturalLess, [&](Index label) { return classNames[label]; });
    graph.output(probabilitiesOutput, cast(picked(probabilities, 1, order), Type::Float),
                 {"n", count});

    Value best = operate("ArgMax", {probabilities}, {{"axis", 1}});
    best.type = Type::Integer;
    Strings answers = classNames;
    if (classifier.openSet && classifier.familiarity) {
        best = where(isUnfamiliar(rows, *classifier.familiarity), double(count), best);
        answers.emplace_back();
    }
    graph.output(labelOutput, operate("Gather", {graph.texts(answers), reshaped(best, {-1})}),
                 {"n"});
    return order | std::views::transform([&](Index label) { return classNames[label]; })
           | std::ranges::to<Strings>();
}

} // namespace shiftlab::onnx
