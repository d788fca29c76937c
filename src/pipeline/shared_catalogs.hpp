#pragma once

#include "catalog/shared.hpp"
#include "pipeline/translate.hpp"
#include "producers/include_graph.hpp"
#include "text/font_set.hpp"

namespace figrender {

/// What `translate` would make of a project's `catalog` and `template`. It writes nothing. All of
/// it throws InputError if a source cannot be read, since that one's messages would be taken for
/// gone.
class SharedCatalogs {
public:
    struct Options {
        bool asks_for_names = false;
        bool gathers = false;
        const FontSet* fonts = nullptr; ///< Without them, no entry says how much room it has.
    };

    struct Update : CatalogUpdate {
        std::vector<std::string> gathered; ///< The catalogs beside sources that can go.
        Diagnostics staying;               ///< Why each of the others cannot.
        Diagnostics strays;                ///< Wordings for no figure, which become obsolete.
    };

    SharedCatalogs(const Project& project, const SourceSet& set, Options options);

    /// Only the figures of `selected` get new entries.
    Update plan(const std::string& language, const Families& selected);

    /// Call it last. It has the messages of every language, whether that was planned or not.
    CatalogUpdate plan_template();

private:
    std::vector<catalog::Sharer> read_sharers(const std::string& language,
                                              const Families& selected);
    std::optional<Diagnostic> why_staying(const catalog::Sharer& sharer,
                                          const catalog::Catalog& shared,
                                          const std::string& language) const;
    void keep_linked(const std::vector<catalog::Sharer>& sharers, Update& update) const;
    bool may_be_included(const Source& source) const;
    catalog::Catalog old_catalog(const std::string& language);

    const Project& project_;
    const SourceSet& set_;
    Options options_;
    Families families_;
    IncludeGraph includes_{project_}; ///< Empty unless it gathers.
    GeneratedTexts generated_{project_};
    catalog::Shelf shelf_{project_.files};
    std::map<std::string, catalog::Catalog> planned_; ///< By language.
};

} // namespace figrender
