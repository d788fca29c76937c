#include "producers/generator/producer.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/generator/inputs.hpp"
#include "producers/generator/program.hpp"
#include "producers/generator/stanza.hpp"
#include "producers/spec/render.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

namespace figrender::generator {
namespace {

std::string excerpt(const std::string& text, int line) {
    constexpr std::size_t longest = 120;
    const std::u32string whole = to_code_points(trim(line_of(text, line)));
    return to_utf8(whole.substr(0, longest)) + (whole.size() > longest ? "…" : "");
}

/// The user has no file with what a generator wrote, so a diagnostic quotes the line instead.
std::function<void(Diagnostic&)> place_at_stanza(const Source& source, const std::string& language,
                                                 const std::string& written) {
    return [source, language, written](Diagnostic& diagnostic) {
        const int line = std::exchange(diagnostic.location, location_of(source)).line;
        diagnostic.message =
            fmt::format("{}\nat line {} of what the generator '{}' wrote for {}:\n{}",
                        diagnostic.message, line, source.name, language, excerpt(written, line));
        diagnostic.source_line.clear();
    };
}

/// What a written spec is called. It has no folder, so its includes are found from the root.
constexpr const char* written_path = "<generator>";

/// Diagnostics have a line of `written`.
Result<Product> draw(const Task& task, const std::string& language,
                     const std::string& written) try {
    if (trim(written).starts_with('{')) {
        spec::Request request =
            spec::request_for(written, written_path, task.project.config, task.reader, {language});
        request.syntax = spec::Syntax::json;
        return spec::render(request, task.fonts);
    }
    if (!trim(written).starts_with('<'))
        throw InputError({.line = 1}, "this is neither SVG nor a JSON spec",
                         "print messages to standard error");
    Result<Product> result;
    result.value.drawings.push_back({language, 1, svg::parse(written),
                                     place_at_stanza(task.source, language, written), written,
                                     true});
    return result;
} catch (const InputError& error) {
    return {.diagnostics = error.diagnostics()};
}

class GeneratorProducer final : public Producer {
public:
    explicit GeneratorProducer(Runner runner) : run_(std::move(runner)) {}

    Result<Product> produce(const Task& task) override {
        Result<Product> result{.diagnostics = read_inputs(task)};
        for (const std::string& language : task.source.languages) {
            const std::string written =
                run_(stanza_of(task.project.config, task.source), language, task.project.root());
            Result<Product> one = draw(task, language, written);
            for (Diagnostic& diagnostic : one.diagnostics)
                if (is_one_of(diagnostic.location.path, {"", written_path}))
                    place_at_stanza(task.source, language, written)(diagnostic);
            if (!one.ok())
                return one;
            add_new(result.diagnostics, one.diagnostics);
            result.value.drawings.push_back(std::move(one.value.drawings.front()));
        }
        return result;
    }

private:
    Runner run_;
};

} // namespace

std::unique_ptr<Producer> producer_with(Runner runner) {
    return std::make_unique<GeneratorProducer>(std::move(runner));
}

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return producer_with(run_program);
}

} // namespace figrender::generator
