#include "producers/graphviz/graph.hpp"

#include "base/limits.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/graphviz/checks.hpp"
#include "producers/graphviz/images.hpp"
#include "producers/graphviz/messages.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "producers/graphviz/reading/labels.hpp"
#include "producers/graphviz/reading/settings.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::graphviz {
namespace {

/// See plugin/measure.c.
constexpr std::size_t fields_in_question = 5;

std::string answer(const Task& task, const SourceLines& lines,
                   const std::vector<std::string_view>& question) {
    const TextStyle style{.families = std::string(question[0]),
                          .size = parse_number(question[1]).value_or(0),
                          .weight = question[2] == "1" ? 700 : 400,
                          .italic = question[3] == "1",
                          .language = shaping_language(task.source, task.source.languages.front()),
                          .keeps_metrics = true};
    const ShapedText shaped =
        shape(task.fonts, without_name_marks(repair_utf8(question[4])), style);
    if (!shaped.uncovered.empty())
        throw InputError(lines.at_text(uncovered_character(shaped.uncovered.front()),
                                       to_utf8(shaped.uncovered.front())));
    // Room for Han's em square, which this raise puts in the middle of the line.
    constexpr double line_height = 1.25;
    constexpr double raise = 0.05;
    return fmt::format("{:.3f} {:.3f} {:.3f}\n", shaped.width, line_height * style.size,
                       raise * style.size);
}

/// Answers dot's questions until it ends. Throws InputError.
void finish(Process& dot, const Task& task, const SourceLines& lines) {
    const Config& config = task.project.config;
    const int seconds = config.graphviz.timeout.value_or(config.plantuml.timeout);
    const Deadline deadline = deadline_in(std::chrono::seconds(seconds));
    for (Process::Event event{}; (event = dot.wait(deadline)) != Process::Event::ended;) {
        if (event == Process::Event::timed_out)
            throw InputError(
                {},
                "dot did not finish within " +
                    count_of(static_cast<std::size_t>(seconds), "second"),
                "simplify the graph, or raise `timeout` under [graphviz] in figrender.toml");
        if (const auto fields = split(dot.output(), '\0'); fields.size() > fields_in_question) {
            dot.send(answer(task, lines, fields));
            dot.output().clear();
        }
    }
}

svg::Node clean_picture(std::string_view text, const CopiedImages& images,
                        const OriginalNames& names) {
    svg::Node root = svg::parse(repair_utf8(text));
    add_names(root, names);
    svg::for_each_element(root, [&](svg::Node& element) {
        for (svg::Node& child : element.children)
            child.text = without_name_marks(child.text);
        for (auto& [name, value] : element.attributes)
            value = without_name_marks(value);
        // A graph cannot state a direction, so each line takes that of its first letter.
        if (element.name == "text")
            element.attributes["unicode-bidi"] = "plaintext";
        // dot passes on PostScript's words, such as `demi`, and they were not measured.
        element.take("font-stretch");
        if (element.get("font-weight") != "bold")
            element.take("font-weight");
        if (!is_one_of(element.get("font-style"), {"italic", "oblique"}))
            element.take("font-style");
        if (const auto image = images.data_uris.find(std::string(element.get("href")));
            element.name == "image" && image != images.data_uris.end())
            element.attributes["href"] = image->second;
    });
    svg::derive_ids(root, svg::OtherIds::drop);
    root.attributes["xml:space"] = "preserve";
    return root;
}

/// Each graph of a file, on the lines that it has there. Some releases of dot draw only the first.
std::vector<std::string> split_graphs(std::string_view text) {
    std::vector<std::string> graphs;
    std::size_t start = 0;
    for (const Graph& graph : parse_dot(text).graphs) {
        graphs.push_back(std::string(std::ranges::count(text.substr(0, start), '\n'), '\n')
                             .append(text.substr(start, graph.end - start)));
        start = graph.end;
    }
    // What is left is comments, or a mistake for dot to report.
    if (graphs.empty())
        graphs.emplace_back();
    graphs.back() += text.substr(start);
    return graphs;
}

} // namespace

Result<Product> draw_graph(const Task& task, tools::Graphviz& graphviz, const std::string& graphs,
                           const std::string& source, const OriginalNames& names) {
    const SourceLines lines{task.source.file(), graphs, source};
    const TemporaryFolder folder;
    check_graphs(lines);
    // Only the copies are in the folder whose files dot may open.
    const fs::path copies = folder.path() / "images";
    fs::create_directory(copies);
    const CopiedImages images = copy_images(task, lines, copies);
    Command command = graphviz.measuring_command();
    command.directory = copies;
    command.arguments.insert(command.arguments.end(), {"-o", "../picture", "../graph"});

    Result<Product> result{{.toolchain = {{"graphviz", graphviz.version()}}}};
    const auto run_dot = [&](const std::string& graph) {
        write_file(folder.path() / "graph", with_fixed_settings(graph));
        write_file(folder.path() / "picture", "");
        Process dot(command);
        finish(dot, task, lines);
        check_files_were_read(dot.errors(), images, lines);
        return read_messages(dot.errors(), dot.status().value_or(0), lines);
    };
    if (!images.data_uris.empty()) {
        // Such a dot first shows, while it can open nothing, that it wants only the copies.
        if (!tools::can_confine_files(graphviz.version()))
            for (const std::string& graph : split_graphs(images.graphs_without_images))
                if (Diagnostics messages = run_dot(graph); has_errors(messages))
                    return {.diagnostics = std::move(messages)};
        command = tools::with_files_of_its_folder(command, graphviz.version());
    }
    for (const std::string& graph : split_graphs(images.graphs)) {
        add_new(result.diagnostics, run_dot(graph));
        if (!result.ok())
            break;
        if (disk()->size(folder.path() / "picture") > max_output_bytes)
            throw InputError({},
                             fmt::format("the picture is larger than the limit of {} MiB",
                                         max_output_bytes >> 20),
                             "split it");
        const std::string picture = read_file(folder.path() / "picture").value_or("");
        if (picture.empty())
            throw InputError({task.source.file()}, "there is no graph here",
                             "write one as digraph { a -> b }");
        std::vector<Drawing>& drawings = result.value.drawings;
        drawings.push_back({.language = task.source.languages.front(),
                            .page = static_cast<int>(drawings.size()) + 1,
                            .picture = clean_picture(picture, images, names),
                            .keeps_metrics = true});
    }
    return result;
}

} // namespace figrender::graphviz
