#pragma once

#include "project/project.hpp"

namespace figrender {

/// What messages call the text that a generator wrote. It has no folder, so the includes of a spec
/// are found from the root.
inline const std::string written_text_name = "<generator>";

/// Something that figures are rendered from: a file, a catalog of one, or a stanza of the
/// configuration.
struct Source {
    const SourceKind* kind = nullptr;

    /// What commands and reports call it: its path, or such as `generator:plot` or
    /// `figures/call.puml@zh`.
    std::string id;

    /// Its own file, relative to the root. Empty for a stanza.
    std::string path;

    /// The name of the record that lists its outputs. The comment in each output gives it too.
    /// Empty if it is kept.
    std::string record;

    /// The figure, which all its languages share: `guide/call`. It is `isa/*` for a source that
    /// draws several.
    std::string name;

    /// The languages it is drawn in, spelt as in the configuration.
    std::vector<std::string> languages;

    Naming naming;

    /// What the paths of its catalogs start with: `figures/guide/call`.
    std::string stem;

    bool has_all_languages = false;
    bool has_language_suffix = false;

    /// Neither its name nor its folder gives a language, so its one picture, which is named as the
    /// first language's, serves them all.
    bool is_language_neutral = false;

    /// It is an SVG at the path of its own output: the figure itself, which is never written to.
    bool is_kept = false;

    /// Its program is told each language, and may even read catalogs of its own. So it takes none.
    bool draws_each_language = false;

    /// Only its run tells which figures it draws, and then its record.
    bool draws_several = false;

    /// Which one of those it has been narrowed to: `add`, for `isa/add`.
    std::string figure;

    /// Where figrender.toml declares it, if it has no file.
    int stanza_line = 0;

    /// Its name says that it is only ever included.
    bool is_named_as_fragment = false;

    /// There is also a catalog in its language, which takes over once this twin is removed.
    bool is_being_folded = false;

    /// It is a translation with no catalog beside its original, so `path` is the shared catalog.
    bool is_from_shared_catalog = false;

    /// For a catalog, what it translates. It is then of that source's kind.
    std::shared_ptr<const Source> original;

    /// What its program wrote, for code that has run it.
    std::shared_ptr<const std::string> written;

    /// Itself, or what it translates.
    const Source& root() const { return original ? *original : *this; }

    /// The path of the text that its labels are in.
    const std::string& file() const {
        return kind->runs_a_program ? written_text_name : root().path;
    }

    /// Whether it is allowed to draw nothing: it may be a theme, or the shared body of other
    /// sources.
    bool may_be_fragment() const {
        return !root().has_language_suffix && !kind->fragment_extensions.empty();
    }

    /// Whether its one picture serves every language, unless it has words to translate.
    bool may_serve_all() const { return is_language_neutral || is_kept; }

    /// Whether it is a translation that only a build can tell the need for.
    bool may_be_needless() const { return is_from_shared_catalog && original->may_serve_all(); }

    /// A translation may also be of a figure that its generator has stopped writing, or that turns
    /// out to need none.
    bool may_draw_nothing() const {
        return may_be_fragment() || may_be_needless() || (original && !original->figure.empty());
    }
};

/// A file is its own source, and has its own record.
Source file_source(const SourceKind& kind, const std::string& path, std::string name,
                   std::vector<std::string> languages);

/// The catalog at `path`, as the source of `original`'s figure in another language.
Source catalog_source(const Source& original, const std::string& path, const std::string& language);

/// The same for the catalog that all sources share.
Source shared_catalog_source(const Config& config, const Source& original,
                             const std::string& language);

/// A source that draws several figures, narrowed to the one that it writes as `figure`.svg.
Source one_figure_of(Source source, const std::string& figure);

struct SourceSet {
    std::vector<Source> sources;     ///< Sorted by id.
    std::vector<Source> fragments;   ///< Files whose names say that they are only ever included.
    std::vector<std::string> unread; ///< Scripts and other tools' figures that nothing reads.

    /// `sources`, then the links to folders that are in it.
    std::vector<std::string> dedicated_folders;

    std::map<std::string, std::string> stray_catalogs; ///< With no source: the language of each.
    Diagnostics warnings;
};

/// Walks the folders of sources, and reads only the SVGs that could be outputs. Throws SetupError
/// if one is missing.
SourceSet find_sources(const Project& project);

/// Where messages about a whole source point: its file, or its stanza.
Location location_of(const Source& source);

/// Points there those that have no path, or are about what a generator wrote.
Diagnostics pointing_at_files(Diagnostics diagnostics, const Source& source);

/// The BCP 47 tag that text is shaped in, for one of `Source::languages`. It is empty for a neutral
/// source unless the project's first language is CJK.
std::string shaping_language(const Source& source, const std::string& language);

/// Whether its name starts with `_` or `.`, so that it is no figure.
bool has_private_name(const std::string& path);

/// Whether one of `globs`, which are as those of `exclude`, matches a path in `folder`.
bool matches_any(const std::vector<std::string>& globs, const SourceFolder& folder,
                 const std::string& below);

/// Whether `copy` names a file among the sources.
bool is_copied(const Config& config, const std::string& path);

bool is_read_by_generator(const Config& config, const std::string& path);

/// The first kind with the extension of `path`, whether or not it takes that file. May be null.
const SourceKind* kind_by_extension(SourceKinds kinds, const std::string& path);

/// What a file is by its path, if it is a source or a fragment.
std::optional<Source> source_in(const Project& project, const SourceFolder& folder,
                                const std::string& path);
std::optional<Source> source_at(const Project& project, const std::string& path);

/// Where the catalog of a source or an included file belongs: `call.zh.po` for `call.en.puml`.
std::string catalog_path(const Source& source, const std::string& language);
std::string catalog_path(const Project& project, const std::string& file,
                         const std::string& language);

/// The arguments of a generator's command that could name files, as paths from the root.
std::vector<std::string> paths_in_command(const GeneratorConfig& generator,
                                          const std::vector<std::string>& languages);

} // namespace figrender
