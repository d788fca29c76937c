#include "base/containers.hpp"
#include "base/glob.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/catalogs.hpp"
#include "project/marker.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::vector<Source> declared_sources(const Project& project) {
    std::vector<Source> sources;
    for (const SourceKind& kind : project.kinds)
        if (kind.declared_in)
            for (const Source& source : kind.declared_in(project.config))
                sources.emplace_back(source).kind = &kind;
    return sources;
}

/// An editor's own file is accounted for by the SVG that was exported beside it.
bool has_export(const Project& project, const std::string& path) {
    return !is_script(path) && (project.files.is_file(path + ".svg") ||
                                project.files.is_file(fs::path(path).replace_extension(".svg")));
}

class SourceSearch {
public:
    explicit SourceSearch(const Project& project)
        : project_(project), config_(project.config), files_(project.files), folders_(config_),
          places_(files_) {}

    SourceSet run() && {
        for (const SourceFolder& folder : folders_.all())
            if (!is_second_path(folder))
                walk(folder);
        add_drawings();
        append(set_.sources, declared_sources(project_));
        add_catalogs(set_, project_, catalogs_);
        warn_of_idle_generators();
        std::ranges::stable_sort(set_.sources, {}, &Source::id);
        return std::move(set_);
    }

private:
    using Kind = SourceFolder::Kind;

    /// Whether a link makes it another folder of sources, or a part of one.
    bool is_second_path(const SourceFolder& folder) const {
        const SourceFolder* const home =
            folders_.around(display_path(files_.root(), files_.resolve(folder.path)));
        return folder.kind == Kind::shared && home && home != &folder && home->kind == Kind::shared;
    }

    void walk(const SourceFolder& folder) {
        if (!files_.is_folder(folder.path))
            check_may_be_missing(folder);
        if (folder.kind == Kind::dedicated)
            set_.dedicated_folders.push_back(folder.path);
        // A source that is a link to nothing must fail, and not vanish.
        for (const std::string& file : files_.list(
                 folder.path, [&](const std::string& inner) { return enters(folder, inner); },
                 FileTree::BrokenLinks::listed)) {
            if (matches_any(config_.exclude, folder, file))
                continue;
            if (to_lower(file).ends_with(".po"))
                catalogs_.push_back(folder.from_root(file));
            else
                add_file(folder, folder.from_root(file));
        }
    }

    void check_may_be_missing(const SourceFolder& folder) const {
        const bool is_default = config_.sources == Config().sources;
        const bool has_other_sources =
            !config_.generators.empty() || (is_default && !config_.folders.empty());
        if (folder.kind == Kind::shared || (folder.kind == Kind::dedicated && !has_other_sources))
            throw SetupError({std::string(config_file_name), folder.line},
                             "the sources folder '" + folder.path + "' does not exist",
                             "make it, or point `sources` at your figures");
    }

    bool enters(const SourceFolder& folder, const std::string& inner) {
        const std::string path = folder.from_root(inner);
        if (!folder.is_searched(config_, path) || matches_any(config_.exclude, folder, inner) ||
            folders_.around(path) != &folder)
            return false;
        if (folder.kind != Kind::dedicated)
            return !is_alias(folder, path);
        if (files_.is_link(path))
            add_linked_folder(path);
        return true;
    }

    void add_linked_folder(const std::string& link) {
        const fs::path target = files_.resolve(link);
        if (const fs::path sources = files_.resolve(config_.sources);
            target != sources && is_within(sources, target))
            throw SetupError(
                {link}, "this link leads above the sources folder, so outputs would become sources",
                "remove it, or list it under `exclude` in figrender.toml");
        set_.dedicated_folders.push_back(link);
    }

    /// Sites use links to show one file in several languages. It is a source only where it really
    /// is, and nowhere if that is outside the project.
    bool is_alias(const SourceFolder& folder, const std::string& path) {
        const fs::path target = files_.resolve(path);
        if (target == places_.of(path))
            return false;
        const std::string real = display_path(files_.root(), target);
        const bool is_passed_over = has_private_name(real) || contains('/' + real, "/.");
        const SourceFolder* const home = is_passed_over ? nullptr : folders_.around(real);
        return !is_within(target, files_.root()) ||
               is_within(files_.resolve(folder.path), target) ||
               (home && (home->kind != Kind::of_each || folder.kind == Kind::of_each));
    }

    void add_file(const SourceFolder& folder, const std::string& path) {
        auto source = source_in(project_, folder, path);
        if (folder.kind != Kind::dedicated && source && is_alias(folder, path))
            return;
        if (!source)
            warn_if_unread(folder, path);
        else if (source->is_named_as_fragment && !source->kind->fragment_extensions.empty())
            set_.fragments.push_back(std::move(*source));
        else if (source->is_named_as_fragment)
            return;
        else if (folder.kind != Kind::dedicated && to_lower(path).ends_with(".svg"))
            maybe_outputs_.push_back(std::move(*source));
        else
            add_source(std::move(*source));
    }

    /// Beside pages, a script is more likely to belong to the site than to draw a figure.
    void warn_if_unread(const SourceFolder& folder, const std::string& path) {
        if (folder.kind == Kind::of_each || (folder.kind == Kind::shared && is_script(path)))
            return;
        if (auto warning =
                unread_file_warning(folder, kind_by_extension(project_.kinds, path), path);
            warning && !has_private_name(path) && !is_read_by_generator(config_, path) &&
            !has_export(project_, path)) {
            set_.unread.push_back(path);
            set_.warnings.push_back(std::move(*warning));
        }
    }

    void add_source(Source source) {
        if (find_invalid_utf8(source.path))
            throw SetupError({repair_utf8(source.path)}, "this file's name is not UTF-8",
                             "rename it");
        const std::string suffix(trim(fs::path(source.name).extension().string(), "."));
        if (!source.has_language_suffix && !source.has_all_languages && looks_like_language(suffix))
            set_.warnings.push_back(
                {Severity::warning,
                 {source.path},
                 fmt::format("'{}' looks like a language, but `languages` does not list it",
                             suffix),
                 fmt::format(
                     "add it to `languages` in figrender.toml (now: {}), or rename the file",
                     join(config_.languages, ", "))});
        set_.sources.push_back(std::move(source));
    }

    /// Adds those of `maybe_outputs_` that are not outputs.
    void add_drawings() {
        if (maybe_outputs_.empty())
            return;
        std::map<fs::path, Source> makers;
        for (const auto* sources : {&set_.sources, &maybe_outputs_})
            for (const Source& source : *sources)
                if (source.kind->made && !source.is_kept)
                    for (const Output& output : first_pages(config_, source))
                        makers.emplace(places_.of(output.path), source);
        for (Source& drawing : maybe_outputs_) {
            const auto maker = makers.find(places_.of(drawing.path));
            if (!is_output(drawing.path, maker == makers.end() ? nullptr : &maker->second))
                add_source(std::move(drawing));
        }
    }

    bool is_output(const std::string& path, const Source* maker) const try {
        const auto bytes = files_.read(path);
        return bytes && (bytes->empty() || is_generated(*bytes) ||
                         (maker && maker->kind->made(project_, *maker, path, *bytes)));
    } catch (const InputError&) {
        return false; // So it is not written to, and whatever reads it says what is wrong.
    }

    void warn_of_idle_generators() {
        for (const GeneratorConfig& generator : config_.generators) {
            const auto is_matched = [&](const Source& source) {
                return matches_glob(generator.each, source.path);
            };
            if (!generator.each.empty() && std::ranges::none_of(set_.sources, is_matched))
                set_.warnings.push_back(
                    {Severity::warning,
                     {std::string(config_file_name), generator.line},
                     "`each` matches no source: " + quote_string(generator.each),
                     "globs start at the project root, and ** spans folders"});
        }
    }

    const Project& project_;
    const Config& config_;
    const FileTree& files_;
    SourceFolders folders_;
    Places places_;
    SourceSet set_;
    std::vector<Source> maybe_outputs_; ///< The SVGs of folders in which outputs may lie.
    std::vector<std::string> catalogs_;
};

} // namespace

SourceSet find_sources(const Project& project) {
    return SourceSearch(project).run();
}

} // namespace figrender
