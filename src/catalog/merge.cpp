#include "catalog/merge.hpp"

#include "base/line_index.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/pieces.hpp"

#include <algorithm>
#include <set>

namespace figrender::catalog {
namespace {

constexpr std::string_view suggested_from = "Suggested from ";
constexpr std::string_view how_to_part =
    "To translate one use apart, copy this entry and add its msgctxt: ";

std::vector<std::string> notes_of_others(const Message& message) {
    std::vector<std::string> notes;
    for (const std::string_view note : words(message.notes, "\n"))
        if (!note.starts_with(suggested_from) && !note.starts_with(how_to_part))
            notes.emplace_back(note);
    return notes;
}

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

class Merge {
public:
    Merge(const Catalog& old, bool asks_for_names) : old_(old), asks_for_names_(asks_for_names) {}

    Catalog run(const std::vector<Original>& originals, const Memory& memory) {
        for (const Original& original : originals) {
            const LineIndex lines(original.text);
            for (const Label& label : original.labels)
                add(label, {original.path, lines.line_at(label.offset)});
        }

        std::vector<const Message*> spare;
        for (const Message& message : old_.messages())
            if (!kept_.contains(&message))
                spare.push_back(&message);
        for (std::size_t i = 0; i < messages_.size(); ++i) {
            if (messages_[i].translation.empty())
                suggest(messages_[i], spare, memory);
            write_notes(messages_[i], contexts_[i]);
        }
        for (const Message* message : spare) {
            if (kept_.contains(message))
                continue;
            messages_.push_back(*message);
            messages_.back().is_obsolete = true;
            messages_.back().notes = join(notes_of_others(*message), "\n");
        }
        return old_.with(std::move(messages_));
    }

private:
    void add(const Label& label, Location place) {
        const Message* known = nullptr;
        for (const std::string& context : label.contexts())
            known = known ? known : old_.find(context, label.text);
        const bool is_asked = label.asked == Label::Asked::always ||
                              (asks_for_names_ && label.asked == Label::Asked::with_names);
        if (!is_asked &&
            (!known || (label.asked == Label::Asked::if_listed && known->translation.empty())))
            return;
        Message entry =
            known ? *known : Message{label.shared_context(), label.text, label.usual_translation};
        entry.is_obsolete = false;
        entry.places.clear();
        kept_.insert(known);
        const auto [found, is_new] =
            indices_.try_emplace({entry.context, entry.text}, messages_.size());
        if (is_new) {
            messages_.push_back(std::move(entry));
            contexts_.emplace_back();
        }
        messages_[found->second].places.push_back(std::move(place));
        if (label.is_spliced() && label.kind != Label::Kind::name &&
            label.asked != Label::Asked::if_listed)
            contexts_[found->second].push_back(quote_string(label.context));
    }

    /// Each is fuzzy, so that no suggestion is drawn before someone has read it.
    void suggest(Message& message, const std::vector<const Message*>& spare, const Memory& memory) {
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
            message.notes = std::string(suggested_from) + found->second.path + '\n' + message.notes;
        }
        message.is_fuzzy = !message.translation.empty();
    }

    static void write_notes(Message& message, const std::vector<std::string>& contexts) {
        constexpr std::size_t most_listed = 8;
        std::vector<std::string> notes = notes_of_others(message);
        if (message.is_fuzzy && message.notes.starts_with(suggested_from))
            notes.emplace(notes.begin(), split(message.notes, '\n').front());
        if (contexts.size() > 1 && contexts.size() <= most_listed)
            notes.push_back(std::string(how_to_part) + join(contexts, ", "));
        message.notes = join(notes, "\n");
    }

    const Catalog& old_;
    bool asks_for_names_;
    std::vector<Message> messages_;
    std::vector<std::vector<std::string>> contexts_; ///< Of the labels that each message serves.
    std::map<std::pair<std::string, std::string>, std::size_t> indices_;
    std::set<const Message*> kept_; ///< The old messages that live on in a new one.
};

} // namespace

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

Catalog merge(const Catalog& old, const std::vector<Original>& originals, const Memory& memory,
              bool asks_for_names) {
    Catalog joined = old;
    for (const Original& original : originals)
        joined = with_pieces_joined(joined, original.labels);
    return Merge(joined, asks_for_names).run(originals, memory);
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
