#include "catalog/notes.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::catalog {
namespace {

constexpr std::string_view suggestion_lead = "Suggested from ";
constexpr std::string_view parting_lead =
    "To translate one use apart, copy this entry and add its msgctxt: ";
constexpr std::string_view figure_lead = "In the figure";
constexpr std::string_view more_figures_lead = "In more figures: ";
constexpr std::string_view room_lead = "Room for about ";

constexpr std::size_t most_listed = 8;

bool names_figures(std::string_view note) {
    return note.starts_with(figure_lead) || note.starts_with(more_figures_lead);
}

bool is_about_uses(std::string_view note) {
    return names_figures(note) || note.starts_with(parting_lead) || note.starts_with(room_lead);
}

template <typename Predicate>
Notes notes_where(const Message& message, const Predicate& is_wanted) {
    Notes notes;
    for (const std::string_view note : words(message.notes, "\n"))
        if (is_wanted(note))
            notes.emplace_back(note);
    return notes;
}

void add_once(std::vector<std::string>& items, std::string item) {
    if (std::ranges::count(items, item) == 0)
        items.push_back(std::move(item));
}

/// Coarse, so that nudging a shape seldom rewrites the note.
int rounded_down(double count) {
    const int step = count < 20 ? 1 : count < 100 ? 5 : 20;
    return std::max(1, static_cast<int>(count) / step * step);
}

} // namespace

Notes notes_of_others(const Message& message) {
    return notes_where(message, [](std::string_view note) {
        return !note.starts_with(suggestion_lead) && !is_about_uses(note);
    });
}

Notes note_of_suggestion(const Message& message) {
    return notes_where(message, [&](std::string_view note) {
        return message.is_fuzzy && note.starts_with(suggestion_lead);
    });
}

std::string suggested_from(const std::string& path) {
    return std::string(suggestion_lead) + path;
}

Notes how_to_part(const std::vector<std::string>& contexts) {
    if (contexts.size() < 2 || contexts.size() > most_listed)
        return {};
    return {std::string(parting_lead) + join(transformed(contexts, quote_string), ", ")};
}

std::string role_of(const Label& label) {
    const std::string context = label.statement();
    for (const auto& [word, meaning] : context_words) {
        if (context == word)
            return std::string(meaning);
        if (context.starts_with(std::string(word) + ' '))
            return fmt::format("{} ({})", meaning, context.substr(word.size() + 1));
    }
    return "label of " + context;
}

Notes note_of_room(std::vector<double> rooms) {
    // In ems: an average letter of English, with its share of the spaces.
    constexpr double latin_letter = 0.55;
    std::erase(rooms, 0);
    if (rooms.empty())
        return {};
    const double ems = std::ranges::min(rooms);
    return {fmt::format("{}{} Latin or {} CJK characters", room_lead,
                        rounded_down(ems / latin_letter), rounded_down(ems))};
}

Notes describe_uses(const std::vector<Use>& uses) {
    constexpr std::size_t most_roles = 3;
    std::map<std::string, std::vector<std::string>> roles; // By figure.
    std::vector<std::string> contexts;
    for (const auto& [figure, label] : uses) {
        if (std::vector<std::string>& own = roles[*figure]; own.size() < most_roles)
            add_once(own, role_of(*label));
        if (label->can_be_parted())
            contexts.push_back(own_context(*figure, label->context));
    }
    std::map<std::string, std::vector<std::string>> figures; // By what it is in them.
    for (std::size_t listed = 0; const auto& [figure, own] : roles)
        if (listed++ < most_listed)
            figures[join(own, "; ")].push_back(figure);
    Notes notes;
    for (const auto& [role, names] : figures)
        notes.push_back(fmt::format("{}{} {}: {}", figure_lead, names.size() > 1 ? "s" : "",
                                    join(names, ", "), role));
    if (roles.size() > most_listed)
        notes.push_back(fmt::format("{}{}", more_figures_lead, roles.size() - most_listed));
    append(notes, note_of_room(transformed(uses, [](const Use& use) { return use.label->room; })));
    if (roles.size() > 1)
        contexts = transformed(roles, [&](const auto& each) {
            return own_context(each.first, uses.front().label->shared_context());
        });
    append(notes, how_to_part(contexts));
    return notes;
}

Notes notes_of_uses(const Message& message) {
    return notes_where(message, is_about_uses);
}

Notes notes_of_figures(const Message& message) {
    return notes_where(message, names_figures);
}

} // namespace figrender::catalog
