#include "spec/render.hpp"

#include "spec/layout.hpp"
#include "spec/paint.hpp"
#include "spec/parse.hpp"

#include <fmt/core.h>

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

Product render(const Request& request, const FontSet& fonts) {
    const Spec spec = parse(request);
    const Plan plan = make_plan(spec);
    Product product;
    try {
        for (std::size_t i = 0; i < spec.languages.size(); ++i) {
            const Scene scene = lay_out(spec, plan, i, fonts);
            if (scene.shown_width < scene.size[x_axis])
                product.warnings.push_back(
                    in_source(too_wide(spec, scene, spec.languages[i]), request));
            product.drawings.push_back({.language = spec.languages[i], .svg = paint(scene)});
        }
    } catch (const InputError& error) {
        throw InputError(in_source(error.diagnostic(), request));
    }
    return product;
}

} // namespace figrender::spec
