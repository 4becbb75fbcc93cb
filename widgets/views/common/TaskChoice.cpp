#include "widgets/views/common/TaskChoice.h"

#include "core/analysis/Verdict.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {

std::vector<SharedRun> runsOnChosenTask(const Document &document, Controls &controls)
{
    std::map<std::string, Task> tasks; // By title.
    std::string usual;
    for (const SharedRun &run : document.session().runs) {
        if (run->status == RunStatus::Done && run->spec.is<Adaptation>()) {
            const Task task = withoutLabels(run->spec.task);
            usual = tasks.try_emplace(task.title(), task).first->first;
        }
    }
    if (const std::string planned = withoutLabels(document.task()).title(); tasks.contains(planned))
        usual = planned;

    Controls::Choices choices;
    for (const auto &[title, task] : tasks)
        choices.emplace_back(title, qs(title));
    controls.setChoices("task", choices, int(std::distance(tasks.begin(), tasks.find(usual))));
    controls.setShown("task", tasks.size() > 1);
    const auto chosen = tasks.find(controls.value("task"));
    return chosen == tasks.end() ? std::vector<SharedRun>()
                                 : runsOnTask(document.session().runs, chosen->second);
}

} // namespace shiftlab
