#include "producers/reader.hpp"

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/reading/creole.hpp"
#include "producers/plantuml/reading/directives.hpp"
#include "producers/plantuml/reading/labels.hpp"
#include "producers/plantuml/reading/remote.hpp"
#include "producers/plantuml/reading/scanner.hpp"
#include "producers/plantuml/reading/staying.hpp"
#include "producers/plantuml/worker.hpp"
#include "tools/dot.hpp"

#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

void add_remote(ConfigNeeds& needs, const Config& config, const std::string& folder) {
    for (const auto& [prefix, target] : config.plantuml.remote)
        if (folder.starts_with(prefix))
            return;
    if (const auto bundled = bundled_library_for(folder))
        needs.known_remotes[bundled->prefix] = bundled->target;
    else
        needs.unknown_remotes.insert(folder);
}

class PlantumlReader final : public Reader {
public:
    catalog::Labels labels(const SourceText& file, const std::string& language) const override {
        return labels_of(file.text, read_skeleton(file.text), language);
    }

    std::string drawn_text(const std::string& message) const override {
        static const Pattern inner_diagram(R"(\{\{.*\}\})");
        const std::string own = inner_diagram.blank_in(message);
        return prose_of(own, own).text;
    }

    Wording wording(const SourceText& file) const override {
        const std::string_view source = file.text;
        Wording found;
        for (const TextSpan& span : read_skeleton(source).texts) {
            found.prose.push_back(prose_of(source, source.substr(span.offset, span.size)));
            found.prose.back().is_code = span.role == Role::member;
        }
        return found;
    }

    Structure structure(std::string_view text) const override {
        Skeleton skeleton = read_skeleton(text);
        return {std::move(skeleton.statements), skeleton.pages, skeleton.draws};
    }

    std::string without_remarks(const std::string& text) const override {
        // The name of a diagram, and the line that ends a text only if that has several lines.
        static const Pattern incidental(
            R"((?im)(?<=@start[a-z]{2,12})[ \t].*|)"
            R"(^[ \t]*end ?(?:[hr]?note|ref|title|legend|caption)[ \t]*$)");
        return incidental.blank_in(without_comments(text));
    }

    std::string line_by_language(const std::string& language, const std::string& line,
                                 const std::string& other_line) const override {
        return fmt::format("!if $figrender_lang == \"{}\"\n{}{}!endif", language,
                           line.empty() ? "" : line + '\n',
                           other_line.empty() ? "" : "!else\n" + other_line + '\n');
    }

    bool is_keyword(std::string_view word) const override { return plantuml::is_keyword(word); }

    bool is_meant_to_stay(std::string_view text, std::string_view part) const override {
        return plantuml::is_meant_to_stay(text, part);
    }

    std::string way_to_reach(const std::string& path, const std::string& language) const override {
        if (path.ends_with(".json"))
            return "keep such a file for each language, and choose between them by $figrender_lang";
        if (path.empty())
            return "PlantUML or a library adds it; if that is C4, give it an entry with msgctxt "
                   "\"C4\"";
        return "write its line once for each language:\n" + line_by_language(language, "…", "…");
    }

    Includes includes(const Project& project, const Source& source) const override {
        return includes_of({project, source.path, read_text_of(project, source)});
    }

    std::vector<ToolUse> tools(const Config& config) const override {
        std::vector<ToolUse> uses{{&tools::plantuml_jar(), ask_version}};
        if (config.plantuml.layout == "graphviz")
            uses.push_back({&tools::graphviz_dot(), tools::try_out_dot});
        return uses;
    }

    void add_needs(ConfigNeeds& needs, const Project& project,
                   const Source& source) const override {
        const std::string bytes = project.files.read(source.path).value_or("");
        for (const std::string& folder :
             included_url_folders(decode_text(bytes, source.path, "gb18030")))
            add_remote(needs, project.config, folder);
        needs.has_gbk |= !declares_unicode(bytes) && find_invalid_utf8(bytes);
    }
};

} // namespace

const Reader& reader() {
    static const PlantumlReader instance;
    return instance;
}

} // namespace figrender::plantuml
