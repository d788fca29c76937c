#include "producers/spec/render.hpp"

#include "producers/spec/layout.hpp"
#include "producers/spec/paint.hpp"
#include "producers/spec/parse.hpp"
#include "producers/spec/texts.hpp"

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

} // namespace

Result<Product> render(const Request& request, const FontSet& fonts,
                       catalog::Translator* translator) {
    Spec spec = parse(request);
    Result<Product> result;
    try {
        if (translator)
            translate(spec, request, *translator);
        const Plan plan = make_plan(spec);
        for (std::size_t i = 0; i < spec.languages.size(); ++i) {
            if (Diagnostics missing = missing_translations(spec, i); !missing.empty()) {
                if (missing.size() > 1)
                    missing.front().message +=
                        fmt::format(", nor have {} more", missing.size() - 1);
                result.diagnostics.push_back(in_source(missing.front(), request));
            }
            const Scene scene = lay_out(spec, plan, i, fonts);
            if (scene.shown_width < scene.size[x_axis])
                result.diagnostics.push_back(
                    in_source(too_wide(spec, scene, spec.languages[i]), request));
            result.value.drawings.push_back(
                {.language = spec.languages[i], .picture = paint(scene)});
        }
    } catch (const InputError& error) {
        if (!error.diagnostic().location.path.empty())
            throw;
        throw InputError(in_source(error.diagnostic(), request));
    }
    return result;
}

} // namespace figrender::spec
