#include "support/reading.hpp"

#include "base/memory_file_system.hpp"
#include "base/strings.hpp"
#include "producers/translation_checks.hpp"
#include "text/font_set.hpp"

#include <algorithm>

namespace figrender::test {

const SourceKind& kind_for(std::string_view extension) {
    return *std::ranges::find_if(source_kinds(), [&](const SourceKind& kind) {
        return std::ranges::count(kind.extensions, extension) > 0;
    });
}

Project project_of(Files files, SourceKinds kinds) {
    const FileTree tree{"/project", std::make_shared<MemoryFileSystem>()};
    files.emplace("figrender.toml", "[graphviz]\nrender = true\n");
    for (const auto& [path, bytes] : files)
        tree.write(path, bytes);
    return open_project(tree, kinds);
}

catalog::Original read_as(const std::string& extension, const std::string& text) {
    const std::string path = "figures/a.en" + extension;
    const Project project = project_of({{path, text}});
    return read_original(project, source_at(project, path).value());
}

Texts asked_for(const catalog::Original& original) {
    Texts texts;
    for (const catalog::Label& label : original.labels)
        if (!label.is_optional())
            texts.push_back(label.text);
    return texts;
}

std::string catalog_of(const std::map<std::string, std::string>& translations) {
    std::string entries;
    for (const auto& [text, translation] : translations)
        entries += "msgid " + quote_string(text) + "\nmsgstr " + quote_string(translation) + "\n\n";
    return entries;
}

std::string translated(const std::string& extension, const std::string& text,
                       const std::map<std::string, std::string>& translations) {
    static const FontSet fonts;
    const Project project = project_of(
        {{"figures/a.en" + extension, text}, {"figures/a.zh.po", catalog_of(translations)}});
    const Source source = find_sources(project).sources.at(1);
    InputReader reader(project.files);
    catalog::Shelf shelf(project.files);
    catalog::Translator translator(project, source, reader, shelf);
    return translated_source({project, source, reader, fonts, translator});
}

} // namespace figrender::test
