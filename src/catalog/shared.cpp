#include "catalog/shared.hpp"

#include "base/strings.hpp"
#include "catalog/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::catalog {
namespace {

class SharedMerge {
public:
    SharedMerge(const Catalog& old, bool asks_for_names)
        : old_(old), next_(old), asks_for_names_(asks_for_names) {}

    void add(const Sharer& sharer, const Label& label) {
        const std::vector<std::string> general = label.general_contexts();
        bool is_served = !sharer.is_selected || translation_of({sharer.beside}, label);
        bool has_general_entry = false;
        std::set<const Message*> listed;
        for (const std::string& context : shared_contexts(sharer.figure, label)) {
            const Message* const known = old_.find(context, label.text);
            const bool stays_obsolete =
                known && known->is_obsolete && (is_served || known->translation.empty());
            if (!known || stays_obsolete || !listed.insert(known).second)
                continue;
            const bool is_general = std::ranges::count(general, context) > 0;
            list(known, sharer, label).takes_suggestion = is_general && !label.is_optional();
            has_general_entry |= is_general;
            is_served |= !known->translation.empty() && !known->is_fuzzy;
        }
        if (!is_served && !has_general_entry && label.is_asked(asks_for_names_))
            list(old_.find(label.shared_context(), label.text), sharer, label);
    }

    Catalog finish(const Memory& memory) {
        for (const auto& [number, uses] : uses_)
            next_[number].notes = describe_uses(uses);
        return next_.finish(memory);
    }

private:
    Successor::Entry& list(const Message* known, const Sharer& sharer, const Label& label) {
        const std::size_t number = next_.list(known, label, {sharer.file});
        uses_[number].push_back({&sharer.figure, &label});
        return next_[number];
    }

    const Catalog& old_;
    Successor next_;
    bool asks_for_names_;
    std::map<std::size_t, std::vector<Use>> uses_;
};

} // namespace

std::optional<Message> translation_of(const Lookup& lookup, const Label& label) {
    if (auto joined = joined_entry(lookup, label))
        return joined;
    const Message* const message = lookup.find(label);
    return message && message->is_translated() ? std::optional(*message) : std::nullopt;
}

Catalog merge_shared(const Catalog& old, const std::vector<Sharer>& sharers, const Memory& memory,
                     bool asks_for_names) {
    SharedMerge merge(old, asks_for_names);
    for (const Sharer& sharer : sharers)
        for (const Label& label : sharer.labels)
            merge.add(sharer, label);
    return merge.finish(memory);
}

Diagnostics stray_wordings(const Catalog& shared, const std::set<std::string>& figures) {
    Diagnostics warnings;
    for (const Message& message : shared.messages()) {
        const std::string& context = message.context;
        const bool is_general = context.empty() || verbatim_context == context ||
                                std::ranges::any_of(added_word_contexts, [&](ContextWord word) {
                                    return word == context;
                                });
        if (is_general || !message.is_translated() || is_own_context(context, figures))
            continue;
        warnings.push_back({Severity::warning, message.location,
                            fmt::format("this translation of {} is not drawn: its msgctxt {} names "
                                        "no figure that it could be for",
                                        quote_string(message.text), quote_string(context)),
                            "if the figure was renamed, give the entry its new name. `translate` "
                            "keeps it as obsolete (#~), and then restores it"});
    }
    return warnings;
}

Catalog template_of(const std::vector<Catalog>& catalogs) {
    std::vector<Message> messages;
    std::set<std::pair<std::string_view, std::string_view>> listed;
    for (const Catalog& catalog : catalogs)
        for (const Message& message : catalog.messages())
            if (!message.is_obsolete && listed.emplace(message.context, message.text).second)
                messages.push_back({.context = message.context,
                                    .text = message.text,
                                    .notes = join(notes_of_uses(message), "\n"),
                                    .places = message.places});
    return Catalog().with(std::move(messages));
}

} // namespace figrender::catalog
