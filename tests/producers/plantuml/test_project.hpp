#pragma once

#include "catalog/translator.hpp"
#include "producers/producer.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"
#include "svg/write.hpp"
#include "text/font_set.hpp"

namespace figrender::test {

/// A project and one real JVM, for rendering many small sources quickly.
class TestProject {
public:
    explicit TestProject(const Files& files = {}) : box(files) { box.write("figures/.keep", ""); }

    /// An empty `language` makes the source neutral. Throws if it fails.
    Result<Product> render(const std::string& text, const std::string& language = "zh",
                           const std::string& folder = "figures") {
        const std::string path = folder + "/a.puml";
        Source source = file_source(kind_, path, "a", {language.empty() ? "en" : language});
        source.is_language_neutral = language.empty();
        source.has_language_suffix = !language.empty();
        box.write(path, text);
        const Project project = box.open();
        InputReader reader(project.files);
        producer_->prepare(project.config, {}, 1);
        catalog::Shelf shelf(project.files);
        catalog::Translator translator(project, source, reader, shelf);
        Result<Product> result = producer_->produce({project, source, reader, fonts, translator});
        inputs = reader.inputs();
        if (!result.ok())
            throw Error({result.diagnostics.back()});
        return result;
    }

    std::string svg(const std::string& text, const std::string& language = "zh") {
        return svg::write_document(render(text, language).value.drawings.at(0).picture);
    }

    Diagnostic error(const std::string& text) {
        return error_from([&] { render(text); });
    }

    const Sandbox box;
    const FontSet fonts;
    Inputs inputs; ///< Of the last render.

private:
    const SourceKind& kind_ = kind_for(".puml");
    std::unique_ptr<Producer> producer_ = kind_.make_producer({});
};

} // namespace figrender::test
