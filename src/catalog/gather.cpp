#include "catalog/gather.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::catalog {
namespace {

using Key = std::pair<std::string, std::string>; ///< Context and text.

std::string drawn_for(const Lookup& lookup, const Label& label) {
    const auto message = translation_of(lookup, label);
    return message ? message->translation : label.text;
}

/// One label, and what is said of it before anything is moved.
struct Place {
    const Sharer* sharer = nullptr;
    const Label* label = nullptr;
    const Message* entry = nullptr; ///< In a catalog that is being taken in. May be null.
    std::string drawn;

    bool stays_as_written() const { return sharer->is_finished && !label->is_optional(); }
    bool has_wording() const { return entry && !entry->translation.empty(); }
};

/// Of the entries that `counts`, the first with the commonest translation. Null if there is none.
template <typename Counts>
const Message* commonest(const std::vector<Place>& places, const Counts& counts) {
    std::map<std::string_view, std::set<const Sharer*>> users;
    for (const Place& place : places)
        if (place.has_wording() && counts(*place.entry))
            users[place.entry->translation].insert(place.sharer);
    const Message* best = nullptr;
    for (const Place& place : places)
        if (place.has_wording() && counts(*place.entry) &&
            (!best || users[place.entry->translation].size() > users[best->translation].size()))
            best = place.entry;
    return best;
}

class Gathering {
public:
    explicit Gathering(const Catalog& shared) : shared_(shared) {
        for (const Message& message : shared.messages())
            messages_.emplace(Key{message.context, message.text}, message);
    }

    void add(const Sharer& sharer) {
        const Catalog* own = nullptr;
        if (sharer.is_selected && sharer.beside.catalog)
            own = &taken_
                       .emplace(sharer.figure,
                                with_pieces_joined(*sharer.beside.catalog, sharer.labels))
                       .first->second;
        for (const Label& label : sharer.labels)
            places_[{label.shared_context(), label.text}].push_back(
                {&sharer, &label, own ? only_in(*own).find(label) : nullptr,
                 drawn_for(sharer.lookup_in(shared_), label)});
    }

    Catalog finish() {
        for (const auto& [key, places] : places_) {
            choose_general(key, places);
            std::map<std::string, std::vector<Place>> by_figure;
            for (const Place& place : places)
                by_figure[place.sharer->figure].push_back(place);
            for (const auto& [figure, own] : by_figure)
                add_own(key, own);
        }
        for (const auto& [figure, catalog] : taken_)
            for (const Message& message : catalog.messages())
                if (!moved_.contains(&message))
                    keep_as_obsolete(figure, message);
        Catalog whole =
            shared_.with(transformed(messages_, [](const auto& each) { return each.second; }));
        for (const auto& [figure, catalog] : taken_)
            whole.add_comments_of(catalog);
        return whole;
    }

private:
    const Message* live(const Key& key) const {
        const auto found = messages_.find(key);
        return found == messages_.end() || found->second.is_obsolete ? nullptr : &found->second;
    }

    /// It must not change a picture in which those words are not translated. There it is only
    /// suggested, or left out if nobody would be asked for them.
    void choose_general(const Key& key, const std::vector<Place>& places) {
        const Message* chosen = commonest(places, std::mem_fn(&Message::is_translated));
        chosen = chosen ? chosen : commonest(places, [](const Message&) { return true; });
        if (const Message* known = live(key); !chosen || (known && known->is_translated()))
            return;
        std::vector<const Label*> would_change;
        for (const Place& place : places)
            if (place.sharer->is_drawn && !place.stays_as_written() &&
                place.drawn != chosen->translation &&
                !translation_of(place.sharer->lookup_in(shared_), *place.label))
                would_change.push_back(place.label);
        if (would_change.empty())
            put(key, *chosen);
        else if (!std::ranges::all_of(would_change, &Label::is_optional))
            put(key, *chosen).is_fuzzy = true;
    }

    /// `places` are the labels of one figure that have the entry `general` in common.
    void add_own(const Key& general, const std::vector<Place>& places) {
        const std::string& figure = places.front().sharer->figure;
        // An entry for the whole figure would also be drawn where none is now.
        const bool are_all_translated = std::ranges::all_of(
            places, [](const Place& place) { return place.entry && place.entry->is_translated(); });
        const Key own{own_context(figure, general.first), general.second};
        for (const Place& place : places) {
            if (place.stays_as_written())
                put(own, {.translation = general.second});
            if (!place.entry)
                continue;
            Message* home = entry_saying(place);
            if (!home && place.has_wording()) {
                const bool speaks_for_all =
                    &place == &places.front() && (are_all_translated || place.entry->is_fuzzy);
                home = &put(speaks_for_all
                                ? own
                                : Key{own_context(figure, place.label->context), general.second},
                            *place.entry);
            }
            if (!home && (!place.entry->comments.empty() || !place.entry->flags.empty()))
                home = live(general) ? &messages_[general] : &put(general, *place.entry);
            if (home)
                add_remarks(*home, *place.entry);
            moved_.insert(place.entry);
        }
    }

    /// The entry that serves the label so far, if it says what the label's old entry did.
    Message* entry_saying(const Place& place) {
        for (const std::string& context : shared_contexts(place.sharer->figure, *place.label)) {
            const Key key{context, place.label->text};
            const Message* const message = live(key);
            if (message && message->translation == place.entry->translation &&
                (message->is_translated() || !place.entry->is_translated()))
                return &messages_[key];
            if (message && message->is_translated())
                break;
        }
        return nullptr;
    }

    Message& put(const Key& key, const Message& entry) {
        Message& message = messages_.try_emplace(key, Message{key.first, key.second}).first->second;
        if (!message.translation.empty() && message.translation != entry.translation)
            message.comments +=
                "Before it was gathered: " + quote_string(message.translation) + '\n';
        message.translation = entry.translation;
        message.is_fuzzy = entry.is_fuzzy;
        message.is_obsolete = false;
        message.previous_text = entry.previous_text;
        return message;
    }

    static void add_remarks(Message& message, const Message& entry) {
        if (!contains(message.comments, entry.comments))
            message.comments += entry.comments;
        for (const std::string& note : notes_of_others(entry))
            if (!contains(message.notes, note))
                message.notes += note + '\n';
        for (const std::string& flag : entry.flags)
            if (std::ranges::count(message.flags, flag) == 0)
                message.flags.push_back(flag);
    }

    /// As fuzzy, and for that figure alone, so that it is not drawn unread if its words return.
    void keep_as_obsolete(const std::string& figure, const Message& entry) {
        const auto says_the_same = [&](const std::string& context) {
            const auto found = messages_.find({context, entry.text});
            return found != messages_.end() && found->second.translation == entry.translation;
        };
        std::string context = own_context(figure, entry.context);
        if (entry.translation.empty() || says_the_same(entry.context))
            return;
        for (; messages_.contains({context, entry.text}); context += " (earlier)")
            if (says_the_same(context))
                return;
        Message& message = put({context, entry.text}, entry);
        add_remarks(message, entry);
        message.is_fuzzy = message.is_obsolete = true;
    }

    const Catalog& shared_;
    std::map<Key, Message> messages_;
    std::map<std::string, Catalog> taken_;     ///< By figure, with their pieces joined.
    std::map<Key, std::vector<Place>> places_; ///< By the general entry.
    std::set<const Message*> moved_;
};

} // namespace

Catalog gather(const Catalog& shared, const std::vector<Sharer>& sharers) {
    Gathering gathering(shared);
    for (const Sharer& sharer : sharers)
        gathering.add(sharer);
    return gathering.finish();
}

std::optional<Diagnostic> why_needed(const Sharer& sharer, const Catalog& shared) {
    const Lookup with_own = sharer.lookup_in(shared);
    const Lookup without{{}, with_own.shared, sharer.figure};
    const auto stays = [](const Location& place, const std::string& reason, std::string hint) {
        return Diagnostic{Severity::warning, place, "this catalog stays, because " + reason,
                          std::move(hint)};
    };
    std::set<const Message*> used;
    for (const Label& label : sharer.labels) {
        used.insert(with_own.find_beside(label));
        const auto own = translation_of(with_own, label);
        if (!own || own->translation == drawn_for(without, label))
            continue;
        if (joined_entry(with_own, label))
            return stays(own->location,
                         "it translates only some pieces of " + quote_string(label.text),
                         "give the whole label an entry here, and gather again");
        return stays(own->location,
                     fmt::format("the shared catalog words {} otherwise", quote_string(label.text)),
                     "make the two agree, and gather again");
    }
    for (const ContextWord context : added_word_contexts)
        for (const Message* message : with_own.all_beside(context))
            if (message->is_translated() && !used.contains(message))
                return stays(message->location,
                             "only here can " + quote_string(message->text) + " be translated",
                             "remove the entry if the figure does not draw it, and gather again");
    return std::nullopt;
}

} // namespace figrender::catalog
