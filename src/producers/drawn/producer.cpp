#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/translator.hpp"
#include "producers/drawn/kind.hpp"
#include "producers/drawn/labelled_picture.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

namespace figrender::drawn {
namespace {

/// The diagnostics are about entries of the catalog.
Diagnostics translate(const Task& task, const std::string& text, LabelledPicture& picture) {
    const catalog::Original original{task.source.file(), text, picture.labels()};
    const catalog::Messages messages = task.translator.look_up(original);
    // The source keeps its text, so nothing that is said of a line there is about an entry.
    task.translator.splice(original, {});
    for (std::size_t i = 0; i < messages.size(); ++i) {
        if (messages[i]) {
            task.translator.write(original.labels[i], *messages[i]);
            picture.translate(i, trim(messages[i]->translation));
        }
    }
    const Source& own = *task.source.original;
    const fit::Languages languages{shaping_language(own, own.languages.front()),
                                   shaping_language(task.source, task.source.languages.front())};
    const auto problems = picture.fit(task.fonts, languages);
    return transformed(problems, [&](const LabelledPicture::Problem& problem) {
        return task.translator.at_message(*messages[problem.label], problem.diagnostic);
    });
}

/// A source whose name has no language is drawn only once, unless it has catalogs.
Diagnostics undrawn_branches(const Task& task, const std::string& text) {
    Diagnostics warnings;
    for (const std::string& language : task.project.config.languages)
        if (task.source.is_language_neutral && task.project.config.catalog.empty() &&
            language != task.source.languages.front() &&
            reader_of(task.source).has_branch_for(text, language) &&
            !task.reader.read(catalog_path(task.source, language)))
            warnings.push_back(
                {Severity::warning,
                 {task.source.path},
                 fmt::format("what this drawing has for {} is drawn only once it has a catalog",
                             language),
                 fmt::format("run `figrender translate --to {}`", language)});
    return warnings;
}

class DrawnProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const std::string text = task.read_source();
        Drawing drawing{.language = task.source.languages.front(), .keeps_metrics = true};
        drawing.place = [path = task.source.file(), text](Diagnostic& diagnostic) {
            diagnostic.location.path = path;
            diagnostic.source_line = line_of(text, diagnostic.location.line);
            if (diagnostic.severity == Severity::error && path != written_text_name)
                diagnostic.hint += (diagnostic.hint.empty() ? "" : "\nor, ") +
                                   ("to use the file as it is, add to figrender.toml: copy = [" +
                                    quote_string(escape_glob(path)) + ']');
        };
        Result<Product> result;
        try {
            result.diagnostics = draw(task, text, drawing);
        } catch (const InputError& error) {
            result.diagnostics = error.diagnostics();
        }
        for (Diagnostic& diagnostic : result.diagnostics)
            if (diagnostic.location.path.empty() && diagnostic.severity != Severity::note)
                drawing.place(diagnostic);
            else if (diagnostic.location.path.empty())
                diagnostic.location = {};
        result.value.drawings.push_back(std::move(drawing));
        return result;
    }

private:
    static Diagnostics draw(const Task& task, const std::string& text, Drawing& drawing) {
        if (!task.source.original) {
            drawing.picture = svg::parse(text);
            return undrawn_branches(task, text);
        }
        LabelledPicture picture(text, drawing.language, task.source.original->languages.front());
        Diagnostics diagnostics = picture.findings.all();
        if (!has_errors(diagnostics))
            append(diagnostics, translate(task, text, picture));
        drawing.has_misfit = std::ranges::count(diagnostics, "does-not-fit", &Diagnostic::rule) > 0;
        drawing.picture = std::move(picture.root);
        drawing.embedded_fonts = std::move(picture.embedded_fonts);
        return diagnostics;
    }
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<DrawnProducer>();
}

} // namespace figrender::drawn
