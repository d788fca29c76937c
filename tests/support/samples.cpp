#include "support/samples.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace figrender::test {

std::string uml(const std::string& body) {
    return "@startuml\n" + body + "\n@enduml\n";
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i)
        all += text;
    return all;
}

std::string drawn(const std::string& label) {
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 400 40\">\n<text x=\"5\" "
           "y=\"25\" font-family=\"sans-serif\">" +
           label + "</text>\n</svg>\n";
}

std::string boxes(const std::vector<std::string>& labels, int width) {
    std::string svg = "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='" +
                      std::to_string(50 * labels.size()) + "' font-size='14'>\n";
    for (int top = 10; const std::string& label : labels) {
        svg += "<rect x='10' y='" + std::to_string(top) + "' width='" + std::to_string(width) +
               "' height='30' fill='none' stroke='black'/><text x='" +
               std::to_string(10 + width / 2) + "' y='" + std::to_string(top + 20) +
               "' text-anchor='middle'>" + label + "</text>\n";
        top += 50;
    }
    return svg + "</svg>\n";
}

std::vector<std::string> labels_of(const std::string& svg) {
    std::vector<std::string> labels;
    for (std::size_t at = 0; (at = svg.find("<text ", at)) != std::string::npos;) {
        at = svg.find('>', at) + 1;
        labels.push_back(svg.substr(at, svg.find('<', at) - at));
    }
    return labels;
}

bool shows(const std::string& svg, const std::string& label) {
    const auto labels = labels_of(svg);
    return std::count(labels.begin(), labels.end(), label) > 0;
}

void write_script(const fs::path& file, const std::string& body) {
    write_file(file, "#!/bin/sh\n" + body + '\n');
    fs::permissions(file, fs::perms::owner_all);
}

Environment with_fake_dot(const Sandbox& box, const std::string& action) {
    write_script(
        box.outside() / "dot",
        "[ \"$1\" = -V ] && exec echo 'dot - graphviz version 2.43.0 (0)'\ncat >/dev/null\n" +
            action);
    return {{"GRAPHVIZ_DOT", box.outside() / "dot"}};
}

std::string font_file(const std::string& name) {
    return read_file(resource_folder() / "fonts" / name).value();
}

void copy_into(const Sandbox& box, const fs::path& folder, const std::string& destination) {
    for (const std::string& path : list_files(folder))
        box.write(destination + '/' + path, read_file(folder / path).value());
}

Environment without_tools() {
    return {{"PATH", "/nonexistent"},
            {"JAVA_HOME", ""},
            {"XDG_DATA_HOME", "/nonexistent"},
            {"GRAPHVIZ_DOT", ""},
            {"PLANTUML_JAR", "/nonexistent"}};
}

} // namespace figrender::test
