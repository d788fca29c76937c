#pragma once

// Which entry translates a label, when a file may have a catalog beside it and a shared one.

#include "catalog/catalog.hpp"
#include "project/sources.hpp"

namespace figrender::catalog {

/// The catalogs of a project, each read once however many figures ask. Thread-safe.
class Shelf {
public:
    explicit Shelf(FileTree files) : files_(std::move(files)) {}

    /// Null if there is no such file. Throws InputError if it is damaged. `reader`, if there is
    /// one, records that it was looked for.
    const Catalog* open(const std::string& path, InputReader* reader = nullptr);

private:
    struct Reading {
        std::optional<Catalog> catalog;
        Inputs inputs;
        Diagnostics errors;
    };

    FileTree files_;
    OncePerKey<std::string, Reading> readings_;
};

/// One of the catalogs that serve a file. With no path, the file cannot have such a one.
struct CatalogAt {
    std::string path;
    const Catalog* catalog = nullptr; ///< Null if it is not there.
};

/// The catalogs that serve one file in one language.
struct Lookup {
    CatalogAt beside;
    CatalogAt shared;
    std::string figure;            ///< What a `msgctxt` of the shared catalog calls the file.
    InputReader* reader = nullptr; ///< If there is one, it records each entry that is looked up.

    /// The most particular entry that is translated, or else the one to fill in. Null if none.
    const Message* find(const Label& label) const;

    /// The entry of the catalog beside for this very label, or else for every label with its text.
    const Message* find_beside(const Label& label) const;

    /// Each live entry of the catalog beside that has `context`.
    std::vector<const Message*> all_beside(ContextWord context) const;

    /// The catalog that gets the entries which are missing.
    const std::string& home() const { return shared.catalog ? shared.path : beside.path; }
};

/// Whether a translator is asked for `label`, or has changed it all the same.
bool has_wording(const Lookup& lookup, const Label& label);

/// One catalog alone, as if it lay beside the file.
inline Lookup only_in(const Catalog& catalog) {
    return {.beside = {.catalog = &catalog}};
}

/// For the file that `translation` translates. Throws InputError, as does the next.
Lookup lookup_for(const Project& project, const Source& translation, Shelf& shelf,
                  InputReader* reader = nullptr);

/// For a file that is included. One that is not among the sources is someone else's library, which
/// the shared catalog leaves alone.
Lookup lookup_for(const Project& project, const std::string& path, const std::string& language,
                  Shelf& shelf, InputReader* reader = nullptr);

/// The `msgctxt` that gives one figure its own wording of the entry with `context`.
std::string own_context(const std::string& figure, const std::string& context);

/// Whether `context` is such a one for any of `figures`. One named `isa/*` stands for all below
/// `isa`.
bool is_own_context(const std::string& context, const std::set<std::string>& figures);

/// Each `msgctxt` that a shared catalog may have for a label of `figure`, the most particular
/// first. The label's own context counts only after the figure's name: alone, that of a graph's
/// node could be the name of another figure.
std::vector<std::string> shared_contexts(const std::string& figure, const Label& label);

/// The labels of a generator are known only to its run. The entries beside it, and the shared ones
/// that it looked up, can stand for those.
Labels labels_listed_in(const Lookup& lookup, const Inputs& recorded);

} // namespace figrender::catalog
