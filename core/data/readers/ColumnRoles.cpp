#include "core/data/readers/ColumnRoles.h"

#include "core/data/readers/LabelGuess.h"

namespace shiftlab {
namespace {

/// Gives roles to the columns that have none yet, by their content.
class RoleGuesser
{
public:
    RoleGuesser(Table &table, const ReadOptions &options, ColumnUses &uses)
        : m_table(table), m_options(options), m_uses(uses), m_survey(table, uses, options)
    {
    }

    void guess()
    {
        // Version 0.2 guessed nothing from the content of an ARFF file.
        const bool guesses = !m_options.hasOldRules() || !m_table.sampledRows.empty();
        for (Index column = 0; guesses && column < m_table.width(); ++column) {
            ColumnUse &use = m_uses[column];
            if (use.settled || use.type)
                continue;
            if (isRowNumber(column) || isNumericId(column) || isTextId(column))
                use.settle(wants(FieldRole::Names) ? FieldRole::Names : FieldRole::Unknown,
                           "an id");
            else if (std::string reason = reasonToLeaveOut(column); !reason.empty())
                use.settle(FieldRole::Unknown, std::move(reason));
        }
        if (guesses && wants(FieldRole::Labels) && !hasOnlyExpectedFeatures())
            guessLabels(m_table, m_survey, m_options, m_uses);
        if (m_options.labels.empty() && !m_options.hasOldRules())
            requireNoRivalLabels(m_table, m_survey, m_uses);
        for (Index column = 0; column < m_table.width(); ++column) {
            ColumnUse &use = m_uses[column];
            if (use.settled)
                continue;
            if (!m_options.features.empty())
                use.settle(FieldRole::Unknown, "not among the chosen features");
            else if (!use.type && isFreeText(column))
                use.settle(FieldRole::Unknown, "free text");
            else
                use.settle(FieldRole::Features);
        }
    }

private:
    bool wants(FieldRole role) const
    {
        const bool chosen = role == FieldRole::Names
                                ? !m_options.names.empty()
                                : !m_options.labels.empty() || !m_options.labelFile.empty();
        return !chosen && !columnWithRole(m_uses, role);
    }

    /// Whether the table is exactly as wide as the plain matrix that it goes with.
    bool hasOnlyExpectedFeatures() const
    {
        const auto usable = [](const ColumnUse &use) {
            return !use.settled || use.role == FieldRole::Features;
        };
        return !m_options.hasOldRules() && m_options.width == std::ranges::count_if(m_uses, usable);
    }

    /// A first column with no heading beside others that have one, or a column that counts the
    /// rows.
    bool isRowNumber(Index column) const
    {
        const ColumnContent &content = m_survey.content(column);
        const bool anywhere = m_table.hasHeader && !m_options.hasOldRules();
        if ((column > 0 && !anywhere) || m_table.width() < 2 || content.distinct == 0)
            return false;
        if (column == 0 && m_table.hasHeader && m_table.columns[0].name.empty())
            return true;
        return m_table.size() >= 8 && content.rising && (content.first == 0 || content.first == 1)
               && content.last - content.first + 1 == double(m_table.size());
    }

    /// Whole numbers that never repeat, under a heading such as `patient`.
    bool isNumericId(Index column) const
    {
        return !m_options.hasOldRules() && m_survey.content(column).whole
               && hintOf(m_table.columns[column].name) == HeadingHint::Entity
               && !m_survey.repeats(column);
    }

    /// Text that never repeats.
    bool isTextId(Index column) const
    {
        const ColumnContent &content = m_survey.content(column);
        // Version 0.2 did not read amounts such as 12 kg, and knew them by their look.
        const bool amount = m_options.hasOldRules()
                            && content.example.find_first_of(" %$\xe2") != std::string::npos
                            && content.example.find_first_of("0123456789") < 4;
        // In a few rows, classes and categories need not repeat either.
        const bool enough = m_options.hasOldRules()
                                ? m_table.size() >= 12 || column == 0 || !wants(FieldRole::Labels)
                                : content.filled() >= 12 || (column == 0 && content.filled() > 2);
        return m_survey.isText(column) && m_table.columns[column].values.empty() && enough
               && !amount && !isProse(column) && !m_survey.repeats(column);
    }

    /// Sentences, which would make poor names for the samples.
    bool isProse(Index column) const
    {
        return !m_options.hasOldRules()
               && std::ranges::count(m_survey.content(column).example, ' ') >= 4;
    }

    /// Text with too many distinct values for a model to learn from each.
    bool isFreeText(Index column) const
    {
        constexpr Index mostCategories = 1000;
        const ColumnContent &content = m_survey.content(column);
        const Index few = isProse(column) ? 10 : 30;
        return m_survey.isText(column) && m_table.columns[column].values.empty()
               && (content.distinct > mostCategories
                   || (content.distinct > few && 2 * content.distinct > content.filled()));
    }

    std::string reasonToLeaveOut(Index column) const
    {
        const std::string &heading = m_table.columns[column].name;
        const ColumnContent &content = m_survey.content(column);
        const HeadingHint hint = hintOf(heading);
        const bool old = m_options.hasOldRules();
        if ((hint == HeadingHint::Remark || (old && hint == HeadingHint::Time))
            && content.numbers <= content.texts)
            return "a remark";
        if (old)
            return {};
        if (content.filled() == 0)
            return "empty";
        if (hint == HeadingHint::Weight || hint == HeadingHint::Fold)
            return hint == HeadingHint::Weight ? "sample weights" : "folds";
        return isProse(column) && isFreeText(column) ? "free text" : "";
    }

    Table &m_table;
    const ReadOptions &m_options;
    ColumnUses &m_uses;
    TableSurvey m_survey;
};

} // namespace

void guessRoles(Table &table, const ReadOptions &options, ColumnUses &uses)
{
    RoleGuesser(table, options, uses).guess();
}

} // namespace shiftlab
