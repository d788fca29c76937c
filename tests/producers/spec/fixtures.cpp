#include "producers/spec/fixtures.hpp"

#include "producers/plantuml/formulas.hpp"
#include "producers/spec/layout/layout.hpp"
#include "producers/spec/reading/parse.hpp"
#include "support/sandbox.hpp"
#include "text/font_set.hpp"

namespace figrender::spec::fixtures {

const FontSet& fonts() {
    static const FontSet set;
    return set;
}

Typesetting typesetting() {
    static plantuml::FormulaSetter setter;
    return {fonts(), setter};
}

Request request(std::string_view text, Syntax syntax) {
    return {text, "figures/a.fig", syntax, {"en", "zh"}};
}

Figure figure_of(std::string_view yaml) {
    return figure_of(request(yaml));
}

Figure figure_of(const Request& request) {
    Figure figure{parse(request)};
    Typesetting tools = typesetting();
    figure.plan = plan_figure(figure.spec, tools);
    for (std::size_t i = 0; i < figure.spec.languages.size(); ++i)
        figure.scenes.push_back(lay_out(figure.spec, figure.plan, i, tools));
    return figure;
}

std::map<std::string, Figure> figures_below(const fs::path& folder) {
    std::map<std::string, Figure> figures;
    for (const std::string& name : test::list_files(folder)) {
        const fs::path path = folder / name;
        if (name.ends_with(".fig.yaml"))
            figures[name] =
                figure_of({*read_file(path), path, Syntax::yaml, {"en", "zh"}, {}, read_file});
    }
    return figures;
}

} // namespace figrender::spec::fixtures
