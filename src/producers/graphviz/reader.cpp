#include "producers/reader.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "producers/graphviz/reading/labels.hpp"
#include "producers/graphviz/reading/settings.hpp"
#include "producers/markup_labels.hpp"
#include "tools/dot.hpp"

namespace figrender::graphviz {
namespace {

/// A twin may declare a node only to give it a label, so nodes count only where no edge has them.
void add_statements(Structure& structure, std::string_view source, const Graph& graph) {
    const auto add = [&](std::string kind, const std::vector<std::string>& names,
                         std::string_view at) {
        structure.statements.push_back({.kind = std::move(kind),
                                        .names = names,
                                        .is_symmetric = at == "--",
                                        .is_floating = true,
                                        .offset = start_in(source, at),
                                        .line = names.size() == 2
                                                    ? join(names, ' ' + std::string(at) + ' ')
                                                    : std::string(at)});
    };
    std::vector<bool> is_joined(graph.nodes.size());
    for (const Edge& edge : graph.edges) {
        add("edge", {graph.nodes[edge.tail].name, graph.nodes[edge.head].name}, edge.arrow);
        is_joined[edge.tail] = is_joined[edge.head] = true;
    }
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
        if (!is_joined[i])
            add("node", {graph.nodes[i].name}, graph.nodes[i].mentions.front().written);
    for (const std::string_view cluster : graph.clusters)
        add("cluster", {}, cluster);
}

class GraphReader final : public Reader {
public:
    std::optional<std::string> declared_encoding(std::string_view bytes) const override {
        return encoding_declared_in(bytes);
    }

    catalog::Labels labels(const SourceText& file, const std::string& /*language*/) const override {
        Result<catalog::Labels> found = labels_of(file.text);
        if (!found.ok())
            throw InputError(found.diagnostics.front());
        return std::move(found.value);
    }

    std::string drawn_text(const std::string& message) const override {
        static const Pattern escape(R"(\\(?:([nlr])|[NGETHL]))");
        return escape.replace_in(without_markup(message), [](const Match& match) {
            return std::string(match[1].empty() ? not_prose : "\n");
        });
    }

    Structure structure(std::string_view text) const override {
        Structure found{.draws = true};
        for (const Graph& graph : parse_dot(text).graphs) {
            add_statements(found, text, graph);
            found.scope_ends.push_back(graph.end);
            ++found.pages;
        }
        return found;
    }

    std::string without_remarks(const std::string& text) const override {
        std::string code = text;
        std::ranges::replace_if(
            code, [](char c) { return c != '\n'; }, ' ');
        for (const Token& token : tokens_of(text))
            code.replace(start_in(text, token.written), token.written.size(), token.written);
        return code;
    }

    Includes includes(const Project& project, const Source& source) const override {
        Includes found;
        const std::string text = read_text_of(project, source);
        for (const ImageUse& image : images_in(text)) {
            const std::vector<std::string> places = image.places(source.path);
            const auto place = std::ranges::find_if(
                places, [&](const std::string& path) { return project.files.is_file(path); });
            found.files.push_back(place == places.end() ? places.back() : *place);
        }
        return found;
    }

    std::vector<ToolUse> tools(const Config& config) const override {
        if (!config.graphviz.render)
            return {};
        return {{&tools::graphviz_dot(), tools::try_out_dot}};
    }
};

} // namespace

const Reader& reader() {
    static const GraphReader instance;
    return instance;
}

} // namespace figrender::graphviz
