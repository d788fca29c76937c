#pragma once

// All that the rules look at, read once.

#include "base/diagnostic.hpp"
#include "base/line_index.hpp"
#include "base/pattern.hpp"
#include "catalog/lookup.hpp"
#include "producers/prose.hpp"
#include "producers/structure.hpp"
#include "project/outputs.hpp"
#include "site/images.hpp"
#include "site/pages.hpp"

namespace figrender::lint {

/// A file of the project, decoded to UTF-8 with LF line ends.
struct Document {
    Document(std::string name, std::string contents);

    std::string path;
    std::string text;

    std::size_t offset_of(const Location& location) const;

    /// A finding at a byte offset. Its rule and level are filled in by `check_project`.
    Diagnostic finding(std::size_t offset, std::string message, std::string hint) const;

private:
    LineIndex lines_;
};

/// Prose whose language is known, and its file.
struct Label : Prose {
    const Document* document = nullptr;

    /// A finding at `part`, a view of `text`.
    Diagnostic finding(std::string_view part, std::string message, std::string hint) const {
        return document->finding(offsets.at(start_in(text, part)), std::move(message),
                                 std::move(hint));
    }
};

/// A source or a fragment.
struct SourceFile {
    Source source;
    bool is_fragment = false;
    const Document* document = nullptr; ///< Null unless its own words have been read.
    Structure structure;                ///< For a catalog, that of what it translates.
    catalog::Labels labels;             ///< Empty unless it may have twins.
};

/// Whether a translator would be asked for any of its labels.
bool has_words_to_translate(const SourceFile& file);

/// A file's labels, with the catalogs that translate them into one language.
struct Translation {
    std::string language;
    const Document* original = nullptr; ///< Null for what a generator writes.
    catalog::Lookup lookup;
    catalog::Labels labels;
};

/// An output that exists, or will once the project is built.
struct Picture {
    Source source;
    OutputId id;

    /// False if only a build can tell: its source may be a theme, or the page may be left out.
    bool is_certain = true;

    /// The same for all translations of a picture.
    std::pair<std::string, int> figure() const { return {id.figure, id.page}; }
};

/// What a reference to an SVG leads to when its page is built in one language.
struct Showing {
    std::string language; ///< As `languages` spells it; empty if the page's is not known.
    std::string path;     ///< The file that the site takes, or the one it misses.
    bool exists = false;
    std::optional<DroppedImage> dropped; ///< The file exists, but the site does not serve it there.
};

struct FigureUse {
    Reference reference;
    std::vector<Showing> showings;
};

struct Page {
    const Document* document = nullptr;
    bool site_picks_pictures = false;
    std::vector<FigureUse> uses;
    References diagrams;
};

struct Subject {
    Project project;
    std::string since;                         ///< The revision of `--since`, as the user wrote it.
    std::optional<FileTree> earlier_files;     ///< As they were then.
    std::map<std::string, Document> documents; ///< By path.
    std::vector<SourceFile> files;
    std::vector<Label> labels;
    std::vector<Translation> translations;
    Diagnostics untranslated_texts;          ///< Of sources that hold every language.
    Diagnostics recorded_warnings;           ///< Of the builds whose inputs have not changed since.
    std::map<std::string, Picture> pictures; ///< By path.
    std::vector<Page> pages;
    Diagnostics problems;                ///< With files that could not be read.
    std::set<std::string> unbuilt_names; ///< Of the sources with no record, such as `isa/*`.
    catalog::Shelf shelf{project.files};
    std::set<const catalog::Message*> read_messages; ///< Those that are among `labels`.

    /// Pages are read leniently: their encoding is their site builder's business.
    enum class Decoding { strict, lenient };

    /// Null, with an entry in `problems`, if the file cannot be read as text. Null too if it is
    /// outside the project.
    const Document* read(const std::string& path, Decoding decoding = Decoding::strict);

    /// The one at `path`, or that a link there leads to. May be null.
    const Picture* picture_at(const std::string& path) const;

    /// Those of `recorded_warnings` that have this rule.
    Diagnostics recorded(std::string_view rule) const;
};

/// Fills in all but `pages`. Throws SetupError if there is no sources folder.
void read_figures(Subject& subject);

/// Fills in `pages`, given `pictures`.
void read_pages(Subject& subject);

/// The files of one figure or fragment, one for each of `languages`; null where there is none.
using Twins = std::vector<const SourceFile*>;

/// Every set of files in which some name has a language. A file beside them that has none is the
/// first language's, as its output is.
std::vector<Twins> find_twins(const Subject& subject);

/// Whether one of a `Twins` is there, and is a file with its own labels and not a catalog.
inline bool is_written_twin(const SourceFile* file) {
    return file && file->document && !file->source.has_all_languages;
}

} // namespace figrender::lint
