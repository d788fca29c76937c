#include "project/outputs.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// One pass, so that braces in a file's name stay as they are.
std::string fill_in(std::string_view pattern, const std::map<std::string, std::string>& values) {
    std::string text;
    while (!pattern.empty()) {
        const auto found = std::find_if(values.begin(), values.end(), [&](const auto& value) {
            return pattern.starts_with(value.first);
        });
        text += found == values.end() ? pattern.substr(0, 1) : found->second;
        pattern.remove_prefix(found == values.end() ? 1 : found->first.size());
    }
    return text;
}

} // namespace

std::string output_path(const Config& config, const OutputId& id) {
    const bool is_first = id.language == config.languages.front();
    const fs::path figure(id.figure);
    const std::string name = figure.filename().string() +
                             (id.page > 1 ? fmt::format("-{}", id.page) : "") +
                             (id.theme == Theme::dark ? ".dark" : "");
    const std::string path =
        fill_in(config.output, {{"{dir}", figure.parent_path().string()},
                                {"{name}", name},
                                {"{lang}", id.language},
                                {"{.lang}", is_first ? "" : '.' + id.language},
                                {"{_lang}", is_first ? "" : '_' + id.language}});
    return fs::path(path).relative_path().lexically_normal().string();
}

std::string output_folder(const Config& config) {
    const fs::path folder =
        fs::path(config.output.substr(0, config.output.find('{'))).parent_path();
    return folder.empty() ? "." : folder.string();
}

Outputs list_outputs(const Config& config, const Source& source,
                     const std::function<bool(const Output&)>& exists) {
    const bool has_dark_file = config.dark == DarkMode::file && !source.kind->is_verbatim;
    Outputs outputs;
    for (const std::string& language : source.languages) {
        for (OutputId id{source.name, language};; ++id.page) {
            Output output{id, output_path(config, id)};
            if (!exists(output))
                break;
            outputs.push_back(std::move(output));
            const OutputId dark{id.figure, language, id.page, Theme::dark};
            if (has_dark_file && exists({dark, output_path(config, dark)}))
                outputs.push_back({dark, output_path(config, dark)});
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

std::optional<Diagnostic> output_pattern_problem(const Config& config) {
    const auto problem = [](std::string message, std::string hint) {
        return Diagnostic{.message = std::move(message), .hint = std::move(hint)};
    };
    const std::string example = "the default is " + quote_string(Config().output);
    const std::string sample = output_path(config, {"dir/name", config.languages.front()});
    if (const std::size_t brace = sample.find('{'); brace != std::string::npos) {
        const std::string unknown = sample.substr(brace, sample.find('}', brace) - brace + 1);
        return problem("has the unknown placeholder " + unknown,
                       suggest(unknown, {"{dir}", "{name}", "{lang}", "{.lang}", "{_lang}"}));
    }
    if (!contains(config.output, "{name}"))
        return problem("must contain {name}", example);
    if (!to_lower(config.output).ends_with(".svg"))
        return problem("must end in .svg", "for PNG or PDF, use `figrender export`");
    if (config.languages.size() > 1 && !contains(config.output, "lang}"))
        return problem(
            "must contain {lang}, {.lang} or {_lang}, or the languages would share a file",
            example);
    if (config.sources == "." || is_within(sample, config.sources))
        return problem("would put outputs inside the sources folder",
                       "an SVG there counts as a source; keep the two folders apart");
    if (is_within(sample, lock_folder_name))
        return problem("would put outputs inside figrender.lock", example);
    return std::nullopt;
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

} // namespace figrender
