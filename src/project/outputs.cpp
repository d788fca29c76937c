#include "project/outputs.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {

Outputs list_outputs(const Config& config, const Source& source,
                     const std::function<bool(const Output&)>& exists) {
    const bool has_dark_file =
        config.dark == DarkMode::file && !source.kind->is_verbatim && !source.is_kept;
    Outputs outputs;
    for (const std::string& language : source.languages) {
        for (OutputId id{source.name, language};; ++id.page) {
            Output output{id, source.naming.path_of(id)};
            if (!exists(output))
                break;
            outputs.push_back(std::move(output));
            const OutputId dark{id.figure, language, id.page, Theme::dark};
            if (has_dark_file && exists({dark, source.naming.path_of(dark)}))
                outputs.push_back({dark, source.naming.path_of(dark)});
            // Among the files of one run, a-2.svg is a figure and not a page.
            if (!source.root().figure.empty())
                break;
        }
    }
    return outputs;
}

Outputs first_pages(const Config& config, const Source& source) {
    return list_outputs(config, source, [](const Output& output) { return output.id.page == 1; });
}

std::vector<std::string> paths_of(const Outputs& outputs) {
    return transformed(outputs, &Output::path);
}

void OutputClaims::protect(const Source& source) {
    if (!to_lower(source.path).ends_with(".svg"))
        return;
    for (const fs::path& place : {places_.of(source.path), files_.resolve(source.path)})
        drawings_.try_emplace(fold_case(place.string()), &source);
}

const Source* OutputClaims::drawing_at(const std::string& output) {
    return drawings_.empty() ? nullptr
                             : value_or_empty(drawings_, fold_case(places_.of(output).string()));
}

const Source* OutputClaims::claim(const std::string& output, const Source& source) {
    const auto& [holder, path] =
        holders_.try_emplace(fold_case(places_.of(output).string()), &source, output).first->second;
    return holder == &source && path == output ? nullptr : holder;
}

Diagnostic collision_error(const std::string& output, const Source& source, const Source& other) {
    if (&source == &other)
        return {.location = location_of(source),
                .message =
                    fmt::format("two outputs of {} would both be the file {}", source.id, output),
                .hint = "a link makes two folders one; remove it, or put {.lang} in `output`",
                .rule = collision_rule};
    return {.location = location_of(source),
            .message = fmt::format("{} and {} would both write {}", source.id, other.id, output),
            .hint = "rename one of them; letter case does not tell names apart, and page 2 of "
                    "`call` is `call-2`. A link can also make two folders one",
            .rule = collision_rule};
}

Diagnostic replacement_error(const std::string& output, const Source& source,
                             const Source& drawing) {
    return {.location = location_of(source),
            .message = fmt::format(
                "{} would replace {}{}, which is a source and is never written to", source.id,
                drawing.path, output == drawing.path ? "" : " (as " + output + ')'),
            .hint = "if that file is only an earlier picture of this figure, remove it or list it "
                    "under `exclude`; otherwise rename one of the two",
            .rule = collision_rule};
}

} // namespace figrender
