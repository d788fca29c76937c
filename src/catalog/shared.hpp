#pragma once

// The catalog that all the sources of a project share in one language, and its template.

#include "catalog/lookup.hpp"
#include "catalog/successor.hpp"

namespace figrender::catalog {

/// A figure or fragment that takes its translations from the shared catalog.
struct Sharer {
    std::string figure;
    std::string file; ///< What its entries refer to. They give no line, since lines move.
    Labels labels;
    CatalogAt beside;

    /// Otherwise it keeps the entries that it has, and gets no new ones.
    bool is_selected = true;

    /// Whether it is drawn in that language already, so that new entries could change a picture.
    bool is_drawn = true;

    /// It has been drawing that language itself, and what it does not translate was meant to stay.
    bool is_finished = false;

    Lookup lookup_in(const Catalog& shared) const { return {beside, {.catalog = &shared}, figure}; }
};

/// The entry that translates a label, be it made of pieces. Nothing if it is not translated.
std::optional<Message> translation_of(const Lookup& lookup, const Label& label);

/// `old`, brought up to date with all that share it. A label that the catalog beside its source
/// translates is not asked for.
Catalog merge_shared(const Catalog& old, const std::vector<Sharer>& sharers, const Memory& memory,
                     bool asks_for_names);

/// A warning for each translation whose `msgctxt` names none of `figures`, as after a renaming.
Diagnostics stray_wordings(const Catalog& shared, const std::set<std::string>& figures);

/// Has every live entry of each catalog, since `msgmerge` drops what a template lacks.
Catalog template_of(const std::vector<Catalog>& catalogs);

} // namespace figrender::catalog
