#pragma once

#include "project/project.hpp"

namespace figrender {

/// Something that figures are rendered from: a file, a catalog of one, or a stanza of the
/// configuration.
struct Source {
    const SourceKind* kind = nullptr;

    /// What commands and reports call it: its path, or such as `generator:plot`.
    std::string id;

    /// Its own file, relative to the root. Empty for a stanza.
    std::string path;

    /// The name of the record that lists its outputs. The comment in each output gives it too.
    std::string record;

    /// Below `sources`, without language or extension: `guide/call`.
    std::string name;

    /// The languages it is drawn in, spelt as in the configuration.
    std::vector<std::string> languages;

    /// Its name has no language suffix, so its one picture, which is named as the first language's,
    /// serves them all.
    bool is_language_neutral = false;

    /// Where figrender.toml declares it, if it has no file.
    int stanza_line = 0;

    /// Its name says that it is only ever included.
    bool is_named_as_fragment = false;

    /// There is also a catalog in its language, which takes over once this twin is removed.
    bool is_being_folded = false;

    /// For a catalog, what it translates. It is then of that source's kind.
    std::shared_ptr<const Source> original;

    /// The path of what its producer reads.
    const std::string& file() const { return original ? original->path : path; }

    /// Whether it is allowed to draw nothing: it may be a theme, or the shared body of other
    /// sources.
    bool may_be_fragment() const {
        return original ? original->may_be_fragment()
                        : is_language_neutral && !kind->fragment_extensions.empty();
    }
};

/// A file is its own source, and has its own record.
Source file_source(const SourceKind& kind, const std::string& path, std::string name,
                   std::vector<std::string> languages);

/// The catalog at `path`, as the source of `original`'s figure in another language.
Source catalog_source(const Source& original, const std::string& path, const std::string& language);

struct SourceSet {
    std::vector<Source> sources;      ///< Sorted by id.
    std::vector<Source> fragments;    ///< Files whose names say that they are only ever included.
    std::vector<std::string> unread;  ///< Scripts and other tools' figures that nothing reads.
    std::vector<std::string> folders; ///< `sources`, then the links to folders that are in it.
    std::map<std::string, std::string> stray_catalogs; ///< With no source: the language of each.
    Diagnostics warnings;
};

/// Walks the sources folder, reading no file. Throws SetupError if it is missing.
SourceSet find_sources(const Project& project);

/// Where messages about a whole source point: its file, or its stanza.
Location location_of(const Source& source);

/// The BCP 47 tag that text is shaped in, for one of `Source::languages`. It is empty for a neutral
/// source unless the project's first language is CJK.
std::string shaping_language(const Source& source, const std::string& language);

/// Whether `copy` names a file under `sources`.
bool is_copied(const Config& config, const std::string& path);

bool is_read_by_generator(const Config& config, const std::string& path);

/// The first kind with the extension of `path`, whether or not it takes that file. May be null.
const SourceKind* kind_by_extension(SourceKinds kinds, const std::string& path);

/// What a file under `sources` is, if it is a source or a fragment.
std::optional<Source> source_at(const Project& project, const std::string& path);

/// Where the catalog of a source or an included file belongs: `call.zh.po` for `call.en.puml`.
std::string catalog_path(const Project& project, const std::string& file,
                         const std::string& language);

/// The arguments of a generator's command that could name files, as paths from the root.
std::vector<std::string> paths_in_command(const GeneratorConfig& generator,
                                          const std::vector<std::string>& languages);

} // namespace figrender
