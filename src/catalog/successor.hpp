#pragma once

#include "catalog/earlier_wordings.hpp"
#include "catalog/notes.hpp"

#include <set>

namespace figrender::catalog {

/// What a project has already translated into one language, by the text.
struct Suggestion {
    std::string translation;
    std::string path; ///< Where it was found.
};
using Memory = std::map<std::string, Suggestion>;

/// The next version of a catalog, while its entries are being listed.
class Successor {
public:
    struct Entry {
        Message message;
        Notes notes; ///< They replace those that figrender wrote before.
        bool takes_suggestion = true;
    };

    explicit Successor(const Catalog& old) : old_(old) {}

    /// Lists `known`, an entry of the old catalog, or a new entry for `label` if that is null.
    /// Returns its number, which stays the same when it is listed again.
    std::size_t list(const Message* known, const Label& label, Location place);

    Entry& operator[](std::size_t number) { return entries_[number]; }

    /// A translation that was not listed moves to a new entry that is much like it, as fuzzy, or
    /// else stays as obsolete.
    Catalog finish(const Memory& memory);

private:
    void suggest(Message& message, EarlierWordings& wordings, const Memory& memory);

    const Catalog& old_;
    std::vector<Entry> entries_;
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_; ///< By context and text.
    std::set<const Message*> kept_; ///< The old messages that live on in a new one.
};

} // namespace figrender::catalog
