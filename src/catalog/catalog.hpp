#pragma once

#include "catalog/label.hpp"
#include "project/inputs.hpp"

#include <map>

namespace figrender::catalog {

struct WrittenEntry;

/// One entry of a `.po` file.
struct Message {
    std::string context;
    std::string text;
    std::string translation;
    bool is_fuzzy = false;
    bool is_obsolete = false;
    std::string previous_text; ///< What a fuzzy translation was made for.
    std::string comments;      ///< The translator's.
    std::string notes;         ///< For the translator: figrender's, and any other.
    std::vector<Location> places;
    Location location;                           ///< Of its `msgstr`, if it was read from a file.
    std::vector<std::string> flags;              ///< Besides `fuzzy`.
    std::shared_ptr<const WrittenEntry> written; ///< If it was read from a file.

    bool is_translated() const { return !translation.empty() && !is_fuzzy && !is_obsolete; }

    /// Whether it draws other words than the source has.
    bool changes_words() const { return is_translated() && translation != text; }
};

/// A `.po` file.
class Catalog {
public:
    Catalog() = default;

    /// This one's header and last comments, with other entries.
    Catalog with(std::vector<Message> messages) const;

    /// Takes in the comments above its header and after its last entry, and the name of its last
    /// translator, unless they are here.
    void add_comments_of(const Catalog& other);

    /// Nothing if there is no such file. Throws InputError, with a line, if it is damaged.
    static std::optional<Catalog> read(InputReader& reader, const std::string& path);

    /// The header gets the fields that it lacks. Nothing in it depends on the clock.
    std::string write(const std::string& language) const;

    const std::vector<Message>& messages() const { return messages_; }

    /// Null if there is none. It may be obsolete.
    const Message* find(std::string_view context, std::string_view text) const;

    const Message* find_live(std::string_view context, std::string_view text) const;

    /// Empty unless it is just as it was read.
    const EntryIndex& index() const { return index_; }

private:
    Message header_;
    std::string last_comments_;
    std::vector<Message> messages_;
    std::map<std::pair<std::string, std::string>, std::size_t> indices_; ///< By context and text.
    EntryIndex index_;
};

/// Whether `label`, whose entry is `message` or null, still waits for a translator.
inline bool is_untranslated(const Label& label, const Message* message) {
    if (label.asked == Label::Asked::if_listed)
        return message && message->is_fuzzy;
    return message ? !message->is_translated() : !label.is_optional() && label.is_written();
}

} // namespace figrender::catalog
