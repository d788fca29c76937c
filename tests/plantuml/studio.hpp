#pragma once

#include "plantuml/renderer.hpp"
#include "support/samples.hpp"
#include "text/font_set.hpp"

namespace figrender::test {

/// A project and one real JVM, for rendering many small sources quickly.
class Studio {
public:
    explicit Studio(const Files& files = {}) : box(files) { box.write("figures/.keep", ""); }

    Product render(const std::string& text, const std::string& language = "zh",
                   const std::string& folder = "figures") {
        const std::string path = folder + "/a.puml";
        box.write(path, text);
        const Project project = open_project(box.root());
        InputReader reader(project);
        Product product =
            renderer_.render({SourceKind::plantuml, path, "a", {language}}, reader, fonts);
        inputs = reader.inputs();
        return product;
    }

    std::string svg(const std::string& text, const std::string& language = "zh") {
        return render(text, language).drawings.at(0).svg;
    }

    Diagnostic error(const std::string& text) {
        return error_from([&] { render(text); });
    }

    const Sandbox box;
    const FontSet fonts;
    Inputs inputs; ///< Of the last render.

private:
    plantuml::Renderer renderer_;
};

} // namespace figrender::test
