#include "pipeline/produce.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "generator/generator.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"
#include "spec/render.hpp"
#include "svg/typeset.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace figrender {
namespace {

/// Points a diagnostic from the typesetter, whose line is one of `svg`, at something the user has.
using Placer = std::function<void(Diagnostic&, const std::string& svg)>;

class Production {
public:
    Production(const Source& source, InputReader& reader, const FontSet& fonts)
        : source_(source), reader_(reader), config_(reader.project().config), fonts_(fonts) {}

    Rendered run(plantuml::Renderer* plantuml) {
        if (source_.kind == SourceKind::plantuml)
            add(plantuml->render(source_, reader_, fonts_));
        else if (source_.kind == SourceKind::spec)
            draw_spec();
        else if (source_.kind == SourceKind::drawn)
            draw_svg();
        else
            run_generator();
        return std::move(rendered_);
    }

private:
    void draw_spec() {
        add(spec::render({reader_.read_source(source_.path), source_.path,
                          spec::syntax_of(source_.path), config_.languages},
                         fonts_));
    }

    void draw_svg() {
        typeset({source_.languages.front(), 1, reader_.read_source(source_.path)},
                [&](Diagnostic& diagnostic, const std::string& svg) {
                    diagnostic.location.path = source_.path;
                    diagnostic.source_line = line_of(svg, diagnostic.location.line);
                });
    }

    void run_generator() {
        rendered_.warnings = generator::read_inputs(*source_.generator, reader_);
        for (const std::string& language : source_.languages) {
            const std::string written =
                generator::run_for(*source_.generator, language, reader_.project());
            const Placer at_stanza = [&](Diagnostic& diagnostic, const std::string& text) {
                const int line = std::exchange(diagnostic.location, location_of(source_)).line;
                diagnostic.message = fmt::format(
                    "{}\nat line {} of what the generator '{}' wrote for {}:\n{}",
                    diagnostic.message, line, source_.name, language, excerpt(text, line));
                diagnostic.source_line.clear();
            };
            if (trim(written).starts_with('<')) {
                typeset({language, 1, written}, at_stanza);
                rendered_.outputs.back().as_generated = written;
                continue;
            }
            try {
                if (!trim(written).starts_with('{'))
                    throw InputError({.line = 1}, "this is neither SVG nor a JSON spec",
                                     "print messages to standard error");
                Product product = spec::render(
                    {written, source_.path, spec::Syntax::json, config_.languages, language},
                    fonts_);
                for (Diagnostic& warning : product.warnings)
                    at_stanza(warning, written);
                add(std::move(product));
            } catch (const InputError& error) {
                Diagnostic diagnostic = error.diagnostic();
                at_stanza(diagnostic, written);
                throw InputError(diagnostic);
            }
        }
    }

    static std::string excerpt(const std::string& text, int line) {
        constexpr std::size_t longest = 120;
        const std::u32string whole = to_code_points(trim(line_of(text, line)));
        return to_utf8(whole.substr(0, longest)) + (whole.size() > longest ? "…" : "");
    }

    /// The lines of this SVG mean nothing to the user, who never sees it.
    void add(Product product) {
        rendered_.toolchain.merge(product.toolchain);
        std::for_each(product.warnings.begin(), product.warnings.end(),
                      [&](const Diagnostic& warning) { warn(warning); });
        for (const Drawing& drawing : product.drawings)
            typeset(drawing, [&](Diagnostic& diagnostic, const std::string&) {
                diagnostic.location = location_of(source_);
            });
    }

    void typeset(const Drawing& drawing, const Placer& place) try {
        svg::Typeset result = svg::typeset(drawing.svg, fonts_,
                                           {.language = shaping_language(config_, drawing.language),
                                            .mode = config_.text,
                                            .comment = generated_comment(source_.path)});
        if (result.svg.size() > max_output_bytes)
            throw InputError({},
                             fmt::format("the picture is larger than the limit of {} MiB",
                                         max_output_bytes >> 20),
                             "split it");
        for (Diagnostic& warning : result.warnings) {
            // A note is about the whole run, and is known again by its words.
            if (warning.severity == Severity::note)
                warning.location = location_of(source_);
            else
                place(warning, drawing.svg);
            warn(warning);
        }
        rendered_.outputs.push_back(
            {output_path(config_, source_.name, drawing.language, drawing.page),
             std::move(result.svg)});
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        place(diagnostic, drawing.svg);
        throw InputError(diagnostic);
    }

    void warn(const Diagnostic& warning) {
        if (std::count(rendered_.warnings.begin(), rendered_.warnings.end(), warning) == 0)
            rendered_.warnings.push_back(warning);
    }

    const Source& source_;
    InputReader& reader_;
    const Config& config_;
    const FontSet& fonts_;
    Rendered rendered_;
};

} // namespace

Rendered produce(const Source& source, InputReader& reader, const FontSet& fonts,
                 plantuml::Renderer* plantuml) {
    return Production(source, reader, fonts).run(plantuml);
}

} // namespace figrender
