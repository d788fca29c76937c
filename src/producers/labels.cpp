#include "producers/labels.hpp"

#include "catalog/added_words.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/project_request.hpp"
#include "producers/spec/reading/texts.hpp"

namespace figrender {

catalog::Original read_original(const Project& project, const Source& source,
                                const std::string& language) {
    std::string text =
        InputReader(project.files).read_source(source.file(), project.config.encoding);
    catalog::Labels labels = labels_in(text, project, source, language);
    return {source.file(), std::move(text), std::move(labels)};
}

catalog::Labels labels_in(const std::string& text, const Project& project, const Source& source,
                          const std::string& language) {
    if (source.is("spec")) {
        InputReader reader(project.files);
        return spec::labels_of(
            spec::parse(spec::request_for(text, source.file(), project.config, reader, {language})),
            text);
    }
    static const std::map<std::string_view, catalog::Labels (*)(std::string_view)> readers{
        {"plantuml", catalog::plantuml_labels},
        {"graphviz", catalog::graphviz_labels},
        {"drawn", catalog::svg_labels}};
    return readers.at(source.kind->name)(text);
}

void append_added_words(catalog::Labels& labels, const std::string& text, const Source& source,
                        const std::string& language) {
    if (source.is("plantuml"))
        catalog::append_added_words(labels, text, language);
}

} // namespace figrender
