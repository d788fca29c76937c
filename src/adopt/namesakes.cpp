#include "adopt/namesakes.hpp"

#include "adopt/picture_places.hpp"
#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/reader.hpp"

#include <algorithm>

namespace figrender {
namespace {

std::string without_spaces(std::string text) {
    text = replace_all(text, "\u00A0", "");
    std::erase_if(text, is_ascii_space);
    return text;
}

/// Whether at least half of the labels of `source` are in the picture, which may be out of date.
bool has_same_labels(const Project& project, const Source& source,
                     const ShownPicture& picture) try {
    const std::string drawn = without_spaces(join(picture.labels, ""));
    const Reader& reader = reader_of(source);
    const catalog::Labels labels = written_labels(read_original(project, source).labels);
    const auto is_drawn = [&](const catalog::Label& label) {
        return contains(drawn, without_spaces(reader.drawn_text(label.text)));
    };
    return 2 * std::ranges::count_if(labels, is_drawn) >= std::ssize(labels);
} catch (const InputError&) {
    return false;
}

std::vector<std::string> names_on_start_lines(const Project& project, const Source& source) try {
    static const Pattern start(R"re((?m)^\s*@start\w+[ \t]+"?([^"\n]*[^"\s]))re");
    const std::string text = read_text_of(project, source);
    return transformed(start.find_all(text),
                       [](const Match& match) { return std::string(match[1]); });
} catch (const InputError&) {
    return {};
}

} // namespace

std::map<std::string, Origins> find_origins(const Project& project, const Shown& shown,
                                            const std::vector<std::string>& pictures,
                                            const std::vector<std::string>& files) {
    static const Pattern numbered(R"(\A(.+)_\d{3}\z)");
    const auto& languages = project.config.languages;
    std::multimap<std::string, Source> by_name;
    std::multimap<std::string, std::string> by_stock_name;
    for (const std::string& file : files) {
        const SourceKind* const kind = kind_by_extension(project.kinds, file);
        if (!kind || !kind->made || kind->is_verbatim)
            continue;
        const Source& source =
            by_name.emplace(bare_name(languages, file), file_source(*kind, file, "", languages))
                ->second;
        by_stock_name.emplace(fs::path(file).stem().string() + "_NNN", file);
        for (const std::string& name : names_on_start_lines(project, source))
            by_stock_name.emplace(name, file);
    }

    std::map<std::string, Origins> origins;
    for (const fs::path path : pictures) {
        const ShownPicture& picture = shown.pictures.at(path);
        if (picture.maker != ShownPicture::Maker::plantuml)
            continue;
        Origins& own = origins[path];
        for (auto [entry, end] = by_name.equal_range(bare_name(languages, path)); entry != end;
             ++entry)
            if (has_same_labels(project, entry->second, picture))
                own.namesakes.push_back(entry->second.path);
        const auto beside = std::ranges::find(own.namesakes, path, [](const std::string& file) {
            return fs::path(file).replace_extension(".svg");
        });
        if (beside != own.namesakes.end())
            own.namesakes = {std::string(*beside)};
        const std::string stem = path.stem();
        const std::string stock_name = numbered.replace_in(
            stem, [](const Match& match) { return std::string(match[1]) + "_NNN"; });
        if (own.namesakes.empty() && by_stock_name.count(stock_name) == 1)
            own.renamed_from = by_stock_name.find(stock_name)->second;
    }
    return origins;
}

} // namespace figrender
