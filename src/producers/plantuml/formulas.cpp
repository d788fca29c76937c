#include "producers/plantuml/formulas.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/jvm.hpp"
#include "producers/plantuml/text_answers.hpp"
#include "producers/plantuml/worker.hpp"
#include "svg/parse.hpp"
#include "text/font_set.hpp"
#include "tools/java.hpp"

namespace figrender::plantuml {
namespace {

/// For one formula, which takes milliseconds unless a command expands without end.
constexpr std::chrono::seconds formula_patience{20};

Formula formula_in(const Message& message) {
    const auto length = [&](std::size_t index) {
        return parse_number(field(message, index)).value_or(0);
    };
    Formula formula{svg::parse(field(message, 1)).children.at(0), length(2), length(3), length(4)};
    svg::for_each_element(formula.picture, [](svg::Node& element) { element.line = 0; });
    return formula;
}

Diagnostic mistake_in(const std::optional<Message>& ending) {
    if (ending && ending->front() == "uncovered")
        return uncovered_character(to_code_points(field(*ending, 1)).at(0));
    if (ending && ending->front() == "error")
        return {.message = field(*ending, 1),
                .hint = "check its braces and the spelling of its commands"};
    if (ending && ending->front() != "exhausted")
        throw WorkerFailure("it said something unexpected: " + ending->front());
    return {.message = "cannot typeset this formula: it takes too long, or too much memory",
            .hint =
                "does a command that it defines use itself? If not, the machine may be too busy"};
}

} // namespace

FormulaSetter::FormulaSetter() = default;
FormulaSetter::~FormulaSetter() = default;

Result<std::vector<Formula>> FormulaSetter::typeset(const std::vector<std::string>& sources,
                                                    const FontSet& fonts,
                                                    const std::string& language) try {
    const std::scoped_lock lock(mutex_);
    // It is kept only if the job ends cleanly.
    std::unique_ptr<Worker> worker = std::move(worker_);
    if (!worker || !worker->is_alive())
        worker = std::make_unique<Worker>(formula_worker_command());
    worker->send({"formulas", as_list(sources)});
    Result<std::vector<Formula>> result;
    for (Deadline deadline = deadline_in(formula_patience);;) {
        const std::optional<Message> message = worker->receive(deadline);
        const std::string kind = message ? message->front() : "";
        if (kind == "formula") {
            result.value.push_back(formula_in(*message));
            deadline = deadline_in(formula_patience);
        } else if (const auto answer =
                       message ? answer_about_text(*message, fonts, language) : std::nullopt) {
            worker->send(*answer);
        } else {
            if (kind != "done")
                result.diagnostics.push_back(mistake_in(message));
            if (is_one_of(kind, {"done", "error", "uncovered"}))
                worker_ = std::move(worker);
            return result;
        }
    }
} catch (const WorkerFailure& failure) {
    throw SetupError({}, std::string("Java failed to typeset formulas: ") + failure.what(),
                     tools::java_hint());
}

} // namespace figrender::plantuml
