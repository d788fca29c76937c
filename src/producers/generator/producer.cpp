#include "producers/generator/producer.hpp"

#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "catalog/translator.hpp"
#include "producers/drawn/kind.hpp"
#include "producers/generator/inputs.hpp"
#include "producers/generator/stanza.hpp"
#include "producers/generator/written.hpp"
#include "producers/spec/kind.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

namespace figrender::generator {
namespace {

std::string excerpt(const std::string& text, int line) {
    constexpr std::size_t longest = 120;
    const std::u32string whole = to_code_points(trim(line_of(text, line)));
    return to_utf8(whole.substr(0, longest)) + (whole.size() > longest ? "…" : "");
}

/// One figure of one run.
struct Draft {
    std::string figure;
    std::string language;
    std::string text;
};

/// The user has no file with what a generator wrote, so a diagnostic quotes the line instead.
std::function<void(Diagnostic&)> quoting(const Task& task, const Draft& draft) {
    const std::string what = fmt::format(
        "what the generator '{}' wrote{} for {}", stanza_of(task.project.config, task.source).name,
        draft.figure.empty() ? "" : " to " + draft.figure + ".svg", draft.language);
    return
        [what, place = location_of(task.source.root()), text = draft.text](Diagnostic& diagnostic) {
            const int line = std::exchange(diagnostic.location, place).line;
            diagnostic.message = fmt::format("{}\nat line {} of {}:\n{}", diagnostic.message, line,
                                             what, excerpt(text, line));
            diagnostic.source_line.clear();
        };
}

/// The task's source, as one in a single language whose file holds `draft`.
Source source_holding(const Source& source, const Draft& draft) {
    Source root = source.root();
    root.languages = {draft.language};
    root.is_language_neutral = false;
    root.written = std::make_shared<const std::string>(draft.text);
    if (!source.original)
        return root;
    Source translation = source;
    translation.original = std::make_shared<const Source>(std::move(root));
    return translation;
}

/// Has the kind whose text it is draw it.
Result<Product> draw(const Task& task, const Draft& draft, Producer& of_specs) {
    const Source source = source_holding(task.source, draft);
    Result<Product> result;
    try {
        const Task own{task.project, source, task.reader, task.fonts, task.translator};
        result =
            is_spec(draft.text) ? of_specs.produce(own) : drawn::make_producer({})->produce(own);
    } catch (const InputError& error) {
        result.diagnostics = error.diagnostics();
    }
    const auto quote = quoting(task, draft);
    for (Diagnostic& diagnostic : result.diagnostics)
        if (is_one_of(diagnostic.location.path, {"", written_text_name}) &&
            diagnostic.severity != Severity::note)
            quote(diagnostic);
    for (Drawing& drawing : result.value.drawings) {
        drawing.figure = task.source.draws_several ? draft.figure : "";
        drawing.as_generated = draft.text;
        if (drawing.place)
            drawing.place = quote;
    }
    return result;
}

/// A program that takes no notice of its language passes every other check.
std::optional<Diagnostic> same_words_warning(const Task& task,
                                             const std::vector<Drawing>& drawings) {
    static const Pattern word(R"(\b\p{L}\p{Ll}{2,}\b|\p{Lo}{2})");
    std::map<std::pair<std::string, std::string>, std::string> languages; // By figure and labels.
    for (const Drawing& drawing : drawings) {
        const std::string labels = join(svg::labels_in(drawing.picture), "\n");
        const std::string& first =
            languages.try_emplace({drawing.figure, labels}, drawing.language).first->second;
        if (primary_language(first) == primary_language(drawing.language) || !word.find(labels))
            continue;
        return Diagnostic{
            .severity = Severity::warning,
            .location = location_of(task.source),
            .message = fmt::format("the generator '{}' writes the same words{} for {} as for {}",
                                   stanza_of(task.project.config, task.source).name,
                                   drawing.figure.empty() ? "" : " to " + drawing.figure + ".svg",
                                   drawing.language, first),
            .hint = "have it follow {lang}; or give its stanza the `language` that it writes, and "
                    "run `figrender translate`",
            .rule = "twin-language"};
    }
    return std::nullopt;
}

class GeneratorProducer final : public Producer {
public:
    explicit GeneratorProducer(Runner runner) : runs_(std::move(runner)) {}

    void prepare(const Config& /*config*/, const Toolchain& /*recorded*/,
                 std::size_t /*tasks*/) override {
        runs_.start_batch();
    }

    Result<Product> produce(const Task& task) override {
        if (task.source.original)
            return translate(task);
        Result<Product> result{.diagnostics = read_inputs(task)};
        for (const std::string& language : task.source.languages) {
            const auto written = runs_.get(task.project, task.source, language);
            for (const auto& [figure, text] : *written) {
                Result<Product> one = draw(task, {figure, language, text}, *of_specs_);
                add_new(result.diagnostics, one.diagnostics);
                std::ranges::move(one.value.drawings, std::back_inserter(result.value.drawings));
            }
            if (!result.ok())
                return result;
        }
        if (auto warning = task.source.languages.size() > 1
                               ? same_words_warning(task, result.value.drawings)
                               : std::nullopt)
            result.diagnostics.push_back(std::move(*warning));
        return result;
    }

private:
    Result<Product> translate(const Task& task) {
        const Source& original = *task.source.original;
        const std::string& language = original.languages.front();
        task.translator.catalogs_of(task.source.file()); // Its record needs them in any case.
        const auto written = runs_.get(task.project, task.source, language);
        if (const auto found = written->find(original.figure); found != written->end())
            return draw(task, {original.figure, language, found->second}, *of_specs_);
        if (task.source.is_from_shared_catalog)
            return {};
        return {.diagnostics = {{Severity::warning,
                                 {task.source.path},
                                 fmt::format("this catalog is not used: {} writes no {}.svg",
                                             original.id, original.figure),
                                 "rename or remove it with its figure"}}};
    }

    Runs runs_;
    std::unique_ptr<Producer> of_specs_ = spec::make_producer({}); ///< It may keep a JVM.
};

} // namespace

std::unique_ptr<Producer> producer_with(Runner runner) {
    return std::make_unique<GeneratorProducer>(std::move(runner));
}

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return producer_with(run_program);
}

} // namespace figrender::generator
