#include "catalog/successor.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace figrender::catalog {
namespace {

/// The share of their characters that two texts have in common, in order.
double likeness(const std::u32string& a, const std::u32string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    for (const char32_t character : a) {
        std::size_t diagonal = 0;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t longest =
                character == b[i - 1] ? diagonal + 1 : std::max(row[i], row[i - 1]);
            diagonal = std::exchange(row[i], longest);
        }
    }
    return 2.0 * static_cast<double>(row.back()) / static_cast<double>(a.size() + b.size());
}

} // namespace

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
    std::vector<Message> messages;
    for (auto& [message, own_notes, takes_suggestion] : entries_) {
        if (message.translation.empty() && takes_suggestion)
            suggest(message, spare, memory);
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
void Successor::suggest(Message& message, const std::vector<const Message*>& spare,
                        const Memory& memory) {
    if (const Message* earlier = nearest(message.text, spare)) {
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

const Message* nearest(const std::string& text, const std::vector<const Message*>& candidates) {
    constexpr std::size_t longest_compared = 1000;
    const std::u32string wanted = to_code_points(text).substr(0, longest_compared);
    const Message* best = nullptr;
    double least = 0.6; // As in msgmerge.
    for (const Message* candidate : candidates) {
        if (candidate->translation.empty())
            continue;
        if (const double share =
                likeness(wanted, to_code_points(candidate->text).substr(0, longest_compared));
            share > least) {
            least = share;
            best = candidate;
        }
    }
    return best;
}

} // namespace figrender::catalog
