#include "adopt/proposals.hpp"

#include "adopt/drawing_folders.hpp"
#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/inputs.hpp"
#include "project/sources.hpp"
#include "project/unread_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

using Paths = std::vector<std::string>;

struct Proposer {
    const Project& project;
    const Shown& shown;
    const PicturePlaces& places;
    std::map<const Recipe*, Pattern> signs;

    /// Empty for a file that is too large to have been written by hand, or cannot be read.
    std::string text_of(const std::string& path) const try {
        constexpr std::uintmax_t largest = 1 << 20;
        return project.files.size(path) > largest
                   ? ""
                   : repair_utf8(project.files.read(path).value_or(""));
    } catch (const InputError&) {
        return {};
    }

    bool is_taken(const std::string& path) const {
        return is_read_by_generator(project.config, path) || source_at(project, path);
    }

    bool is_for(const Recipe& recipe, const std::string& file) {
        return recipe.sign.empty() || signs.try_emplace(&recipe, std::string(recipe.sign))
                                          .first->second.find(text_of(file));
    }

    /// The lines that make a generator write `pictures`, below `folder`, under the names that they
    /// have.
    std::string placing_lines(const fs::path& folder, const Paths& pictures,
                              bool needs_language) const {
        const FolderConfig own = places.writing_to(folder);
        // A generator's `output` is one pattern, whatever the language.
        const std::string output =
            own.outputs.empty() ? own.output : path_from(folder, "{dir}/{name}{.lang}.svg");
        const std::string plain = naming_for(project.config, output).plain_language;
        const bool is_in_path = !own.language.empty() && own.outputs.empty();
        std::string lines;
        if (is_in_path || needs_language ||
            sort_by_language(pictures, shown, places).contains(plain))
            lines += "\nlanguage = " + quote_string(is_in_path ? own.language : plain);
        return lines + "\noutput = " + quote_string(output);
    }

    /// The shown picture that has the name of `file`: the one beside it, or else the only one.
    std::optional<std::string> picture_of(const fs::path& file) const {
        if (const std::string beside = fs::path(file).replace_extension(".svg");
            shown.pictures.contains(beside))
            return beside;
        Paths found;
        for (const auto& [path, picture] : shown.pictures)
            if (fs::path(path).stem() == file.stem())
                found.push_back(path);
        return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
    }

    Proposal for_tool(const Paths& files) const {
        const std::string extension = fs::path(files.front()).extension();
        const fs::path folder = common_folder(files);
        Proposal proposal{
            fmt::format("{} can draw {}", recipe_for(files.front())->tool,
                        count_of(files.size(), extension + " file")),
            recipe_stanza(*recipe_for(files.front()), folder.empty() ? "." : folder, extension)};
        // The folder in which most of their pictures lie as the files do in theirs.
        std::map<std::string, Paths> by_folder;
        for (const std::string& file : files) {
            const std::string below =
                '/' + fs::path(file.substr(folder.empty() ? 0 : folder.string().size() + 1))
                          .replace_extension(".svg")
                          .string();
            if (const auto picture = picture_of(file); picture && ('/' + *picture).ends_with(below))
                by_folder[picture->substr(0,
                                          std::max(picture->size(), below.size()) - below.size())]
                    .push_back(*picture);
        }
        const auto most = std::ranges::max_element(
            by_folder, {}, [](const auto& entry) { return entry.second.size(); });
        if (most != by_folder.end()) {
            proposal.stanza += placing_lines(most->first, most->second, false);
            proposal.replaced = transformed(most->second, escape_glob);
        }
        return proposal;
    }

    /// Nothing unless the script writes SVG and names a folder of pictures.
    std::optional<Proposal> for_script(const std::string& script,
                                       const std::map<fs::path, Paths>& by_folder) const {
        static const Pattern draws(R"(<svg\b|\bsavefig\b|\bsvgwrite\b|\bdrawsvg\b|\bschemdraw\b)");
        static const Pattern name(R"([\w-]+)");
        const std::string text = text_of(script);
        if (!contains(text, ".svg") || !draws.find(text))
            return std::nullopt;
        std::set<std::string, std::less<>> names;
        const std::string words = replace_all(script, "_", " ") + ' ' + text;
        for (const Match& match : name.find_all(words))
            names.emplace(match[0]);
        const std::pair<const fs::path, Paths>* best = nullptr;
        for (const auto& entry : by_folder)
            if (names.contains(entry.first.filename().string()) &&
                (!best || entry.second.size() > best->second.size()))
                best = &entry;
        if (!best)
            return std::nullopt;
        const auto& [folder, pictures] = *best;
        return Proposal{fmt::format("{} may draw the {} in {}", script,
                                    count_of(pictures.size(), "picture"), folder.string()),
                        generator_stanza(folder.filename(), script, R"("{out_dir}")") +
                            placing_lines(folder.parent_path(), pictures, true),
                        {escape_glob(folder.string()) + "/*.svg"}};
    }
};

} // namespace

std::vector<Proposal> propose_generators(const Project& project, const Shown& shown,
                                         const PicturePlaces& places, const Paths& files) {
    Proposer proposer{project, shown, places};
    std::map<fs::path, Paths> pictures; // By folder.
    for (const auto& [path, picture] : shown.pictures)
        if (picture.maker == ShownPicture::Maker::unknown && fs::path(path).has_parent_path() &&
            !looks_like_language(fs::path(path).parent_path().filename().string()))
            pictures[fs::path(path).parent_path()].push_back(path);

    const SourceFolders folders(project.config);
    std::vector<Proposal> proposals;
    std::map<std::pair<std::string, std::string>, Paths> of_tools; // By extension and top folder.
    for (const std::string& file : files) {
        const Recipe* const recipe = recipe_for(file);
        if ((!recipe && !is_script(file)) || has_private_name(file) || proposer.is_taken(file))
            continue;
        if (recipe && proposer.is_for(*recipe, file))
            of_tools[{fs::path(file).extension(), file.substr(0, file.find('/') + 1)}].push_back(
                file);
        else if (!recipe && !folders.is_dedicated(file) && !pictures.empty())
            if (auto proposal = proposer.for_script(file, pictures))
                proposals.push_back(std::move(*proposal));
    }
    for (const auto& [key, own] : of_tools)
        proposals.push_back(proposer.for_tool(own));
    return proposals;
}

} // namespace figrender
