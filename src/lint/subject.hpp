#pragma once

// All that the rules look at, read once. Rules touch no file.

#include "catalog/catalog.hpp"
#include "lint/label.hpp"
#include "lint/references.hpp"
#include "producers/structure.hpp"
#include "project/outputs.hpp"
#include "site/images.hpp"

namespace figrender::lint {

/// A source or a fragment.
struct SourceFile {
    Source source;
    bool is_fragment = false;
    const Document* document = nullptr; ///< Null unless its own words have been read.
    Structure structure;                ///< For a catalog, that of what it translates.
    catalog::Labels labels;             ///< Empty unless it may have twins.
};

/// A catalog, with the labels of what it translates.
struct Translation {
    std::string language;
    const Document* document = nullptr;
    const Document* original = nullptr;
    catalog::Catalog catalog;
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
    std::map<std::string, Picture> pictures; ///< By path.
    std::vector<Page> pages;
    Diagnostics problems; ///< With files that could not be read.

    /// Pages are read leniently: their encoding is their site builder's business.
    enum class Decoding { strict, lenient };

    /// Null, with an entry in `problems`, if the file cannot be read as text. Null too if it is
    /// outside the project.
    const Document* read(const std::string& path, Decoding decoding = Decoding::strict);

    const Picture* picture_at(const std::string& path) const;
};

/// Fills in all but `pages`. Throws SetupError if there is no sources folder.
void read_figures(Subject& subject);

/// Fills in `pages`, given `pictures`.
void read_pages(Subject& subject);

} // namespace figrender::lint
