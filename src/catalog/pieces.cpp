#include "catalog/pieces.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace figrender::catalog {
namespace {

/// Null unless the piece has an entry with words that `counts`.
template <typename Counts>
const Message* entry_of(const Lookup& lookup, const Label& piece, const Counts& counts) {
    const Message* const entry = lookup.find_beside(piece);
    return entry && counts(*entry) ? entry : nullptr;
}

template <typename Counts>
std::optional<Message> join_entries(const Lookup& lookup, const Label& label,
                                    const Counts& counts) {
    if (lookup.find_beside(label))
        return std::nullopt;
    std::optional<Message> whole;
    std::vector<std::string> texts;
    bool is_changed = false;
    for (const Label& piece : label.pieces) {
        const Message* const entry = entry_of(lookup, piece, counts);
        texts.emplace_back(entry ? trim(entry->translation) : piece.text);
        if (!entry)
            continue;
        if (!whole)
            whole = Message{
                .context = label.shared_context(), .text = label.text, .location = entry->location};
        whole->comments += entry->comments;
        is_changed |= texts.back() != piece.text;
    }
    if (whole)
        whole->translation = is_changed ? label.join(texts) : label.text;
    return whole;
}

} // namespace

std::optional<Message> joined_entry(const Lookup& lookup, const Label& label) {
    return join_entries(lookup, label, std::mem_fn(&Message::is_translated));
}

Labels as_listed_in(const Lookup& lookup, const Labels& labels) {
    Labels listed;
    for (const Label& label : labels)
        append(listed, joined_entry(lookup, label) ? label.pieces : Labels{label});
    return listed;
}

Catalog with_pieces_joined(const Catalog& catalog, const Labels& labels) {
    std::map<std::pair<std::string, std::string>, Message> joined;
    const Lookup lookup = only_in(catalog);
    for (const Label& label : labels) {
        auto entry = join_entries(lookup, label,
                                  [](const Message& each) { return !each.translation.empty(); });
        if (!entry)
            continue;
        entry->is_fuzzy = std::ranges::any_of(label.pieces, [&](const Label& piece) {
            return is_untranslated(piece, lookup.find(piece));
        });
        // The pieces of two labels with the same words may have been translated apart.
        if (joined.try_emplace({entry->context, entry->text}, *entry).first->second.translation !=
            entry->translation) {
            entry->context = label.context;
            joined.try_emplace({entry->context, entry->text}, *entry);
        }
    }
    std::vector<Message> messages = catalog.messages();
    std::erase_if(messages, [&](const Message& each) {
        return joined.contains({each.context, each.text});
    });
    for (auto& [key, entry] : joined)
        messages.push_back(std::move(entry));
    return catalog.with(std::move(messages));
}

} // namespace figrender::catalog
