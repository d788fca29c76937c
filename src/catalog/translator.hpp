#pragma once

#include "catalog/lookup.hpp"

#include <list>

namespace figrender::catalog {

/// One for each label of a file; null for a label that stays as it is.
using Messages = std::vector<const Message*>;

/// Finds the translations of one source's files, puts them in place, and remembers where they went.
/// All of it throws InputError.
class Translator {
public:
    Translator(const Project& project, const Source& source, InputReader& reader, Shelf& shelf)
        : project_(project), source_(source), reader_(reader), shelf_(shelf) {}

    /// Whether the source is a catalog, and `path` is in another language than that.
    bool applies_to(const std::string& path) const;

    /// `original` is the source's own file, or one that it includes.
    Messages look_up(const Original& original);

    /// The text of a file that has been looked up, with `messages` in the place of its labels.
    std::string splice(const Original& original, const Messages& messages);

    /// What stands for `message` in the place of `label`.
    std::string write(const Label& label, const Message& message) const;

    /// Those of the source's own file, or of one that it includes.
    Lookup catalogs_of(const std::string& path) const;

    /// Points a diagnostic at an entry.
    Diagnostic at_message(const Message& message, Diagnostic diagnostic) const;

    /// Points a diagnostic about a translated text at the translation, or at its line in the
    /// source.
    void relocate(Diagnostic& diagnostic) const;

    /// About what is not translated.
    const Diagnostics& warnings() const { return warnings_; }

    /// What may well be drawn: the translations, and the labels that are kept or warned of.
    const std::vector<std::string>& accounted_texts() const { return accounted_texts_; }

    /// The other labels, which no catalog lists, each with the path of its file.
    const std::vector<std::pair<std::string, Label>>& unlisted_labels() const {
        return unlisted_labels_;
    }

private:
    /// Where a translation went.
    struct Placed {
        const Message* message = nullptr;
        std::size_t offset = 0; ///< In the translated text, as are the next two.
        int first_line = 0;
        int last_line = 0;
        int line_in_source = 0;
        int lines_added = 0; ///< By it and those before it.
    };

    struct File {
        std::string text;
        std::string translated;
        Lookup lookup;
        std::list<Message> joined; ///< For the labels that the catalog has only in pieces.
        std::vector<Placed> placed;
    };

    void open(const Original& original, File& file);
    void account_for(const std::string& path, const Label& label, const Lookup& lookup,
                     bool is_ours);
    void warn_of_untranslated(const Original& original, const Labels& labels, const Lookup& lookup);
    Location in_source(Location place) const;
    std::string source_line_of(const Message& message) const;

    const Project& project_;
    const Source& source_;
    InputReader& reader_;
    Shelf& shelf_;
    std::map<std::string, File> files_; ///< By path.
    Diagnostics warnings_;
    std::vector<std::string> accounted_texts_;
    std::vector<std::pair<std::string, Label>> unlisted_labels_;
};

} // namespace figrender::catalog
