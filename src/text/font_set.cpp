#include "text/font_set.hpp"

#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "text/font_file.hpp"

#include <hb.h>
#include <toml++/toml.h>
#include <unicode/uversion.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <tuple>

namespace figrender {
namespace {

[[noreturn]] void reject_default_font(const fs::path& file, const std::string& problem) {
    throw SetupError(
        {file.string()}, "this file of the default font set " + problem,
        "reinstall figrender; in a checkout, run scripts/quickstart.sh, which installs them");
}

using TomlNode = toml::node_view<const toml::node>;

std::vector<std::string> strings_of(TomlNode node) {
    std::vector<std::string> strings;
    if (const toml::array* items = node.as_array())
        for (const toml::node& item : *items)
            strings.push_back(item.value_or(std::string()));
    return strings;
}

template <typename Read>
auto map_of(TomlNode node, Read read) {
    std::map<std::string, decltype(read(node))> entries;
    if (const toml::table* table = node.as_table())
        for (const auto& [key, value] : *table)
            entries.emplace(key.str(), read(TomlNode(value)));
    return entries;
}

toml::table parse_manifest(const fs::path& file) {
    const auto text = read_file(file);
    if (!text)
        reject_default_font(file, "is missing");
    try {
        return toml::parse(*text);
    } catch (const toml::parse_error&) {
        reject_default_font(file, "is damaged");
    }
}

std::vector<std::string> parse_family_list(std::string_view list) {
    // Quotes are trimmed rather than paired, because PlantUML nests them.
    std::vector<std::string> names;
    for (const std::string_view piece : split(list, ','))
        if (const std::string_view name = trim(piece, " \t\n'\""); !name.empty())
            names.emplace_back(name);
    return names;
}

/// Family names match whatever their letter case and spacing.
std::string key_of(std::string_view family) {
    return replace_all(to_lower(family), " ", "");
}

std::optional<Generic> generic_named(const std::string& key) {
    if (is_one_of(key, {"sans-serif", "sansserif", "sans", "system-ui", "ui-sans-serif", "dialog"}))
        return Generic::sans;
    if (is_one_of(key, {"serif", "ui-serif"}))
        return Generic::serif;
    if (is_one_of(key, {"monospace", "monospaced", "ui-monospace", "dialoginput"}))
        return Generic::mono;
    return std::nullopt;
}

std::string region_of(HanForms forms) {
    return std::array{"SC", "TC", "HK", "JP", "KR"}.at(static_cast<std::size_t>(forms));
}

/// CSS's font matching as a sort key: normal width first, then slant, then the nearest weight on
/// the side that `wanted` leans to.
auto distance(const FaceInfo& face, const TextStyle& wanted) {
    const bool wrong_side =
        wanted.weight > 500 ? face.weight < wanted.weight
                            : face.weight > std::max(wanted.weight, wanted.weight >= 400 ? 500 : 0);
    return std::tuple(std::abs(face.width - 100), face.italic != wanted.italic, wrong_side,
                      std::abs(face.weight - wanted.weight));
}

} // namespace

struct FontSet::State {
    // From `fonts/default.toml`, whose comments explain them.
    struct DefaultFamily {
        std::vector<std::string> files;
        unsigned index = 0;
    };
    std::map<std::string, DefaultFamily> default_families;
    std::map<std::string, std::vector<std::string>> fallback;
    std::map<std::string, std::vector<std::string>> substitutes;

    fs::path folder;
    std::vector<std::string> project_families;
    std::map<std::string, std::string> family_by_key;
    std::map<std::string, std::string> same_metrics_by_key;

    const FontSet* base = nullptr; ///< With one, this holds only the embedded fonts.
    /// By key, the names under which the parts of an embedded family are in `faces`.
    std::map<std::string, std::vector<std::string>> embedded_parts;

    std::mutex mutex;
    std::map<std::string, std::vector<std::shared_ptr<const Face>>> faces;
    std::map<std::pair<std::string, std::string>, FontChain> chains;
    std::map<std::set<std::string>, std::string> versions;

    void read_manifest() {
        const toml::table manifest = parse_manifest(folder / "default.toml");
        fallback = map_of(manifest["fallback"], strings_of);
        substitutes = map_of(manifest["substitutes"], strings_of);
        default_families = map_of(manifest["families"], [](TomlNode family) {
            return DefaultFamily{strings_of(family["files"]), family["index"].value_or(0U)};
        });
        const auto same_metrics = map_of(manifest["same_metrics"], strings_of);
        for (const auto& [name, family] : default_families) {
            for (const std::string& file : family.files)
                if (std::error_code error; !fs::is_regular_file(folder / file, error))
                    reject_default_font(folder / file, "is missing");
            auto& by_key = same_metrics.contains(name) ? same_metrics_by_key : family_by_key;
            by_key[key_of(name)] = name;
        }
        for (const auto& [name, others] : same_metrics)
            for (const std::string& other : others)
                same_metrics_by_key[key_of(other)] = name;
        const auto string_of = [](TomlNode name) { return name.value_or(std::string()); };
        for (const auto& [alias, name] : map_of(manifest["aliases"], string_of))
            family_by_key[key_of(alias)] = name;
    }

    /// Of some files of the default set.
    std::string version_of(const std::set<std::string>& files) {
        const std::scoped_lock lock(mutex);
        std::string& version = versions[files];
        if (version.empty()) {
            std::string heads;
            for (const std::string& file : files)
                heads += Face({.file = folder / file}, Face::Origin::default_set).fingerprint();
            version = sha256(heads).substr(0, 12);
        }
        return version;
    }

    void add_project_font(const ProjectFont& font) {
        const auto listed = list_faces(font.file);
        // FreeType also reads formats that HarfBuzz does not, such as WOFF.
        if (listed.empty() ||
            Face(listed.front(), Face::Origin::project, font.bytes).fingerprint().empty())
            throw SetupError(
                {font.file.string()}, "this is not a TrueType or OpenType font",
                "replace or remove it; if it is a Git LFS pointer, run `git lfs pull`");
        if (!has_all_its_tables(*font.bytes))
            throw SetupError({font.file.string()}, "this font is cut short",
                             "copy it into the project again");
        for (const FaceInfo& info : listed) {
            const auto face = std::make_shared<const Face>(info, Face::Origin::project, font.bytes);
            for (const std::string& family : info.families) {
                family_by_key[key_of(family)] = family;
                faces[family].push_back(face);
            }
            project_families.push_back(info.families.front());
        }
    }

    void add_embedded_font(const EmbeddedFont& font) {
        const auto is_like = [&](const auto& face) {
            return face->info().weight == font.weight && face->info().italic == font.italic;
        };
        std::string part = '@' + key_of(font.family) + ' ' + font.range;
        // Some tools give each subset of a font as the same face, with no range.
        while (std::ranges::any_of(faces[part], is_like))
            part += '+';
        if (faces[part].empty())
            embedded_parts[key_of(font.family)].push_back(part);
        faces[part].push_back(std::make_shared<const Face>(
            FaceInfo{.families = {font.family}, .weight = font.weight, .italic = font.italic},
            Face::Origin::embedded, font.bytes));
    }

    void open_default_family(const std::string& name) {
        const DefaultFamily& family = default_families.at(name);
        std::vector<std::shared_ptr<const Face>> opened;
        for (const std::string& file : family.files) {
            const auto listed = list_faces(folder / file, family.index);
            if (listed.empty() || key_of(listed.front().families.front()) != key_of(name))
                reject_default_font(folder / file, "does not hold " + name);
            opened.push_back(
                std::make_shared<const Face>(listed.front(), Face::Origin::default_set));
        }
        faces[name] = std::move(opened);
    }

    Generic substitute_for(const std::string& key) {
        const auto is = [&](const char* kind) {
            return std::ranges::any_of(
                substitutes[kind], [&](const std::string& clue) { return contains(key, clue); });
        };
        if (is("mono"))
            return Generic::mono;
        return is("serif") && !contains(key, "sans") ? Generic::serif : Generic::sans;
    }

    /// A CJK language overrules the region in a default family's name, so that one theme which
    /// asks for Noto Sans SC serves every language.
    std::string in_region(const std::string& family, const std::string& region) const {
        const bool is_default =
            default_families.contains(family) && std::ranges::count(project_families, family) == 0;
        const std::size_t at = family.find(" CJK ");
        return is_default && at != std::string::npos ? family.substr(0, at) + " CJK " + region
                                                     : family;
    }

    FontChain resolve(const TextStyle& style, const State& picture) {
        const std::string region = region_of(han_forms_of(style));
        const bool language_decides =
            han_forms_of(style.language) || style.fallback_forms != HanForms::simplified;
        const auto names = parse_family_list(style.families);
        FontChain chain;
        const auto add = [&](const std::string& family) {
            if (std::ranges::count(chain.families, family) == 0)
                chain.families.push_back(family);
        };

        std::optional<Generic> generic;
        for (const std::string& name : names) {
            const std::string key = key_of(name);
            generic = generic_named(key);
            if (generic)
                break;
            if (picture.embedded_parts.contains(key))
                std::ranges::for_each(picture.embedded_parts.at(key), add);
            else if (family_by_key.contains(key))
                add(language_decides ? in_region(family_by_key.at(key), region)
                                     : family_by_key.at(key));
            else if (style.keeps_metrics && same_metrics_by_key.contains(key))
                add(same_metrics_by_key.at(key));
            else if (name == names.front())
                chain.absent = name;
        }
        chain.generic =
            generic.value_or(names.empty() ? Generic::sans : substitute_for(key_of(names.front())));

        const char* const kind =
            std::array{"sans", "serif", "mono"}.at(static_cast<std::size_t>(chain.generic));
        // A stand-in must not be wider than the font that the text was laid out for, and these are
        // narrow.
        if (style.keeps_metrics && chain.families.empty() && !chain.absent.empty())
            add(fallback[std::string("narrow_") + kind].at(0));
        for (const char* list : {kind, "last"})
            for (const std::string& family : fallback[list])
                add(replace_all(family, "{cjk}", region));
        std::ranges::for_each(project_families, add);
        return chain;
    }
};

FontSet::FontSet(const std::vector<ProjectFont>& project_fonts)
    : FontSet(resource_folder() / "fonts", project_fonts) {}

FontSet::FontSet(const std::filesystem::path& default_folder,
                 const std::vector<ProjectFont>& project_fonts)
    : state_(std::make_unique<State>()) {
    state_->folder = default_folder;
    state_->read_manifest();
    for (const ProjectFont& font : project_fonts)
        state_->add_project_font(font);
}

FontSet::FontSet(const FontSet& base, const std::vector<EmbeddedFont>& embedded)
    : state_(std::make_unique<State>()) {
    state_->base = &base;
    for (const EmbeddedFont& font : embedded)
        state_->add_embedded_font(font);
}

FontSet::~FontSet() = default;

const FontChain& FontSet::chain(const TextStyle& style) const {
    State& installed = state_->base ? *state_->base->state_ : *state_;
    const std::scoped_lock lock(installed.mutex);
    const std::pair key(style.families, style.language + '/' + region_of(style.fallback_forms) +
                                            (style.keeps_metrics ? "=" : ""));
    auto found = state_->chains.find(key);
    if (found == state_->chains.end())
        found = state_->chains.emplace(key, installed.resolve(style, *state_)).first;
    return found->second;
}

const Face& FontSet::face(const std::string& family, const TextStyle& style) const {
    const std::scoped_lock lock(state_->mutex);
    if (state_->base && !state_->faces.contains(family))
        return state_->base->face(family, style);
    if (!state_->faces.contains(family))
        state_->open_default_family(family);
    return **std::ranges::min_element(state_->faces.at(family), {}, [&](const auto& each) {
        return distance(each->info(), style);
    });
}

std::map<std::string, std::string> FontSet::toolchain(const std::set<const Face*>& used) const {
    UVersionInfo icu;
    u_getVersion(icu);
    std::map<std::string, std::string> versions{
        {"harfbuzz", hb_version_string()},
        {"icu", std::to_string(icu[0]) + '.' + std::to_string(icu[1])}};
    for (const Face* face : used)
        if (face->origin() == Face::Origin::default_set)
            versions["font-" + face->info().file.stem().string()] =
                state_->version_of({face->info().file.filename()});
    return versions;
}

std::string FontSet::fingerprint() const {
    std::set<std::string> files;
    for (const auto& [name, family] : state_->default_families)
        files.insert(family.files.begin(), family.files.end());
    return state_->version_of(files);
}

HanForms han_forms_of(const TextStyle& style) {
    return han_forms_of(style.language).value_or(style.fallback_forms);
}

Diagnostic uncovered_character(char32_t character) {
    return {.message = "no font has the character " + code_point_name(character),
            .hint = "remove it, or put a font that has it in the project's fonts folder"};
}

} // namespace figrender
