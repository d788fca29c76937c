#include "site/picture_labels.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "project/inputs.hpp"
#include "svg/parse.hpp"

namespace figrender {

std::vector<std::string> read_labels(const Project& project, const std::string& path) try {
    static const Pattern space(R"(\s+)");
    const svg::Node picture =
        svg::parse(InputReader(project.files).read_source(path, project.config.encoding));
    return transformed(svg::labels_in(picture), [](const std::string& label) {
        return space.replace_in(label, [](const Match&) { return " "; });
    });
} catch (const InputError&) {
    return {};
}

} // namespace figrender
