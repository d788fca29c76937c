#include "catalog/merge.hpp"

#include "base/line_index.hpp"
#include "base/strings.hpp"
#include "catalog/pieces.hpp"

namespace figrender::catalog {
namespace {

/// It may be obsolete. Null if there is none.
const Message* entry_for(const Catalog& catalog, const Label& label) {
    for (const std::string& context : label.contexts())
        if (const Message* known = catalog.find(context, label.text))
            return known;
    return nullptr;
}

bool needs_entry(const Label& label, const Message* known, bool asks_for_names) {
    return label.is_asked(asks_for_names) ||
           (known && (label.asked != Label::Asked::if_listed || !known->translation.empty()));
}

} // namespace

Catalog merge(const Catalog& old, const std::vector<Original>& originals, const Memory& memory,
              bool asks_for_names) {
    Catalog joined = old;
    for (const Original& original : originals)
        joined = with_pieces_joined(joined, original.labels);
    Successor next(joined);
    std::map<std::size_t, std::vector<std::string>>
        contexts; // Of the labels that each entry serves.
    for (const Original& original : originals) {
        const LineIndex lines(original.text);
        for (const Label& label : original.labels) {
            const Message* const known = entry_for(joined, label);
            if (!needs_entry(label, known, asks_for_names))
                continue;
            const std::size_t number = next.list(
                known, label,
                {original.reference(), original.picture.empty() ? lines.line_at(label.offset) : 0});
            if (label.can_be_parted())
                contexts[number].push_back(label.context);
        }
    }
    for (const auto& [number, own] : contexts)
        next[number].notes = how_to_part(own);
    return next.finish(memory);
}

Catalog pair_up(const Original& original, const Labels& twin, const Catalog& old) {
    std::map<std::pair<std::string, std::string>, Message> messages;
    for (std::size_t i = 0; i < twin.size(); ++i) {
        const Label& label = original.labels.at(i);
        const Message wanted{label.shared_context(), label.text, twin[i].text};
        const Message& shared =
            messages.try_emplace({wanted.context, label.text}, wanted).first->second;
        if (shared.translation != wanted.translation)
            messages.try_emplace({label.context, label.text},
                                 Message{label.context, label.text, twin[i].text});
    }
    std::erase_if(messages, [](const auto& entry) {
        return entry.first.first == verbatim_context &&
               entry.second.translation == entry.second.text;
    });

    std::vector<Message> all;
    for (const Message& message : old.messages()) {
        const auto found = messages.find({message.context, message.text});
        if (found == messages.end()) {
            all.push_back(message);
            continue;
        }
        found->second.comments = message.comments;
        found->second.notes = message.notes;
        found->second.flags = message.flags;
        if (!message.translation.empty() && message.translation != found->second.translation)
            found->second.comments +=
                "Before the twin was folded: " + quote_string(message.translation);
    }
    for (auto& [key, message] : messages)
        all.push_back(std::move(message));
    return merge(old.with(std::move(all)), {original}, {});
}

} // namespace figrender::catalog
