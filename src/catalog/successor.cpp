#include "catalog/successor.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace figrender::catalog {

std::size_t Successor::list(const Message* known, const Label& label, Location place) {
    kept_.insert(known);
    const auto [found, is_new] = numbers_.try_emplace(
        {known ? known->context : label.shared_context(), label.text}, entries_.size());
    if (is_new) {
        Message message = known ? *known : Message{label.shared_context(), label.text};
        if (message.translation.empty() && message.context == label.shared_context())
            message.translation = label.usual_translation;
        message.is_obsolete = false;
        entries_.push_back({std::move(message)});
    }
    if (auto& places = entries_[found->second].message.places;
        places.empty() || places.back() != place)
        places.push_back(std::move(place));
    return found->second;
}

Catalog Successor::finish(const Memory& memory) {
    std::vector<const Message*> spare;
    for (const Message& message : old_.messages())
        if (!kept_.contains(&message))
            spare.push_back(&message);
    EarlierWordings wordings(spare);
    std::vector<Message> messages;
    for (auto& [message, own_notes, takes_suggestion] : entries_) {
        if (message.translation.empty() && takes_suggestion)
            suggest(message, wordings, memory);
        Notes notes = note_of_suggestion(message);
        append(notes, notes_of_others(message));
        append(notes, own_notes);
        message.notes = join(notes, "\n");
        messages.push_back(std::move(message));
    }
    for (const Message* message : spare) {
        if (kept_.contains(message))
            continue;
        messages.push_back(*message);
        messages.back().is_obsolete = true;
        messages.back().notes = join(notes_of_others(*message), "\n");
    }
    return old_.with(std::move(messages));
}

/// Each is fuzzy, so that no suggestion is drawn before someone has read it.
void Successor::suggest(Message& message, EarlierWordings& wordings, const Memory& memory) {
    if (const Message* earlier = wordings.nearest(message.text)) {
        kept_.insert(earlier);
        message.translation = earlier->translation;
        message.comments += earlier->comments;
        message.notes = join(notes_of_others(*earlier), "\n") + '\n' + message.notes;
        if (message.flags.empty())
            message.flags = earlier->flags;
        message.previous_text = earlier->is_fuzzy && !earlier->previous_text.empty()
                                    ? earlier->previous_text
                                    : earlier->text;
    } else if (const auto found = memory.find(message.text); found != memory.end()) {
        message.translation = found->second.translation;
        message.notes = suggested_from(found->second.path) + '\n' + message.notes;
    }
    message.is_fuzzy = !message.translation.empty();
}

} // namespace figrender::catalog
