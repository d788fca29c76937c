#include "producers/spec/render.hpp"

#include "producers/reader.hpp"
#include "producers/spec/layout/layout.hpp"
#include "producers/spec/painting/paint.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/texts.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

Diagnostic too_wide(const Spec& spec, const Scene& scene, const std::string& language) {
    return {Severity::warning,
            {"", spec.width_position.line, spec.width_position.column},
            fmt::format("the '{}' figure needs {} px, so it is scaled down to {}", language,
                        scene.size[x_axis], scene.shown_width),
            "raise `width`, use fewer columns, or shorten the longest words"};
}

/// So that one that is drawn apart, from a catalog, gets the same routes.
Plan plan_for_all_languages(const Spec& spec, Request request, Typesetting& typesetting) {
    if (spec.cell_edges.empty())
        return make_plan(spec);
    request.drawn.clear();
    return plan_figure(parse(request), typesetting);
}

} // namespace

Result<Product> render(const Request& request, Typesetting typesetting,
                       catalog::Translator* translator) try {
    Spec spec = parse(request);
    Result<Product> result;
    const Plan plan = plan_for_all_languages(spec, request, typesetting);
    if (translator)
        translate(spec, request, *translator);
    std::string language; // The one that is being laid out.
    const auto warn = [&](Diagnostic warning) {
        warning = in_file(std::move(warning), request.path, request.text);
        const auto same = std::ranges::find_if(result.diagnostics, [&](const Diagnostic& other) {
            return other.location == warning.location && other.message == warning.message;
        });
        warning.language = language;
        if (same == result.diagnostics.end())
            result.diagnostics.push_back(std::move(warning));
        else if (same->language != language)
            same->language.clear();
    };
    std::ranges::for_each(suspect_ids(spec), warn);
    std::ranges::for_each(formulas_without_markup(spec), warn);
    for (std::size_t i = 0; i < spec.languages.size(); ++i) {
        language = spec.languages[i];
        if (Diagnostics missing = missing_translations(spec, i); !missing.empty()) {
            if (missing.size() > 1)
                missing.front().message += fmt::format(", nor have {} more", missing.size() - 1);
            warn(missing.front());
        }
        const Scene scene = lay_out(spec, plan, i, typesetting);
        if (scene.shown_width < scene.size[x_axis])
            warn(too_wide(spec, scene, spec.languages[i]));
        std::ranges::for_each(scene.warnings, warn);
        result.value.drawings.push_back(
            {.language = spec.languages[i], .picture = paint(spec, scene)});
    }
    return result;
} catch (const InputError& error) {
    throw InputError(in_file(error.diagnostic(), request.path, request.text));
}

} // namespace figrender::spec
