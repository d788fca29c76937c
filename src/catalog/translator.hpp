#pragma once

#include "catalog/added_words.hpp"
#include "catalog/catalog.hpp"
#include "project/sources.hpp"

namespace figrender::catalog {

/// Gives a producer the files of one source in the language that is being drawn. Unless the source
/// is a catalog, that changes nothing.
class Translator {
public:
    Translator(const Project& project, const Source& source, InputReader& reader)
        : project_(project), source_(source), reader_(reader) {}

    /// These give `text`, which is that of the source's own file or of one that it includes, with
    /// its labels translated. They throw InputError.
    std::string translate(const std::string& path, const std::string& text,
                          Labels (*read_labels)(std::string_view));
    std::string translate_plantuml(const std::string& path, const std::string& text);

    /// One for each label; null for one that stays as it is.
    using Messages = std::vector<const Message*>;

    /// For a producer that puts the translations in place itself.
    Messages look_up(const Original& original);

    /// From the catalogs of the PlantUML files that have been translated so far.
    const Swaps& swaps() const { return swaps_; }

    /// Points a diagnostic at the swapped word whose translation holds `text`, if there is one.
    void blame_swap(Diagnostic& diagnostic, std::string_view text) const;

    /// Points a diagnostic about a translated text at the translation, or at its line in the
    /// source.
    void relocate(Diagnostic& diagnostic) const;

    /// About what is not translated.
    const Diagnostics& warnings() const { return warnings_; }

private:
    /// Where a translation went.
    struct Placed {
        Location start; ///< In the translated text.
        int last_line = 0;
        int line_in_source = 0;
        int lines_added = 0; ///< By it and those before it.
        const Message* message = nullptr;
    };

    struct File {
        std::string text;
        std::string catalog_path;
        std::optional<Catalog> catalog;
        std::vector<Placed> placed;
    };

    using Entry = std::pair<const File*, const Message*>;

    /// What an element is called once translated.
    struct Renaming {
        std::string name;
        const File* file = nullptr;
        const Message* message = nullptr; ///< Null if it keeps its name.
    };

    bool applies_to(const std::string& path) const;
    std::string apply(const Original& original, const Messages& messages);
    std::string write(const File& file, const Label& label, const Message& message) const;
    void note_swaps(const Original& original, const Messages& messages);
    void check_names(const Original& original, const Messages& messages);
    void check_arguments(const Original& original, const Messages& messages);
    void note_name(const std::string& name, const Renaming& renaming);
    void reject_change_of_structure(const Original& original, const Messages& messages);
    void warn_of_untranslated(const Original& original, const File& file);
    Location in_source(Location place) const;
    Diagnostic at_message(const File& file, const Message& message, Diagnostic diagnostic) const;

    const Project& project_;
    const Source& source_;
    InputReader& reader_;
    std::map<std::string, File> files_;            ///< By path.
    std::map<std::string, Renaming> renamings_;    ///< By the name in the source.
    std::map<std::string, std::string> originals_; ///< The reverse.
    std::map<std::string, Entry> rewritten_arguments_;
    Swaps swaps_;
    std::vector<Entry> swapped_messages_;
    Diagnostics warnings_;
};

} // namespace figrender::catalog
