#include "catalog/lookup.hpp"

#include "base/containers.hpp"

namespace figrender::catalog {
namespace {

constexpr const char* after_figure = ": ";

void record_lookup(const CatalogAt& place, std::string_view context, std::string_view text,
                   InputReader* reader) {
    if (!reader)
        return;
    const EntryKey key = entry_key(context, text);
    reader->add_entry(place.path, key, place.catalog->index()[key].state);
}

const Message* entry_in(const CatalogAt& place, std::string_view context, std::string_view text,
                        InputReader* reader) {
    if (!place.catalog)
        return nullptr;
    record_lookup(place, context, text, reader);
    return place.catalog->find_live(context, text);
}

/// A label of `figure` that an entry of the shared catalog would be found for.
Label label_served_by(const Message& message, const std::string& figure) {
    Label label{.text = message.text, .context = message.context == figure ? "" : message.context};
    if (const std::string lead = figure + after_figure; label.context.starts_with(lead))
        label.context.erase(0, lead.size());
    if (verbatim_context == label.context)
        label.asked = Label::Asked::never;
    return label;
}

CatalogAt opened(std::string path, Shelf& shelf, InputReader* reader) {
    const Catalog* const catalog = path.empty() ? nullptr : shelf.open(path, reader);
    return {std::move(path), catalog};
}

} // namespace

const Catalog* Shelf::open(const std::string& path, InputReader* reader) {
    const Reading& reading = readings_.get(path, [this, path] {
        InputReader own(files_);
        try {
            if (auto catalog = Catalog::read(own, path))
                return Reading{
                    std::move(catalog),
                    {.files = {{path, std::string(entries_input)}}, .entries = {{path, {}}}}};
            return Reading{.inputs = own.inputs()};
        } catch (const InputError& error) {
            return Reading{.inputs = own.inputs(), .errors = error.diagnostics()};
        }
    });
    if (reader)
        reader->add(reading.inputs);
    if (!reading.errors.empty())
        throw InputError(reading.errors);
    return reading.catalog ? &*reading.catalog : nullptr;
}

const Message* Lookup::find(const Label& label) const {
    const Message* unfinished = find_beside(label);
    if (!shared.catalog || (unfinished && unfinished->is_translated()))
        return unfinished;
    // The template gives every language the entries that any has for one figure. Those that stay
    // empty must not hide the general one.
    const Message* general = nullptr;
    for (const std::string& context : shared_contexts(figure, label)) {
        const Message* const message = entry_in(shared, context, label.text, reader);
        if (message && message->is_translated())
            return message;
        if (message && !unfinished && message->is_fuzzy)
            unfinished = message;
        general = message ? message : general;
    }
    return unfinished ? unfinished : general;
}

const Message* Lookup::find_beside(const Label& label) const {
    for (const std::string& context : label.contexts())
        if (const Message* message = entry_in(beside, context, label.text, reader))
            return message;
    return nullptr;
}

std::vector<const Message*> Lookup::all_beside(ContextWord context) const {
    if (!beside.catalog)
        return {};
    record_lookup(beside, context.text(), "", reader);
    std::vector<const Message*> found;
    for (const Message& message : beside.catalog->messages())
        if (context == message.context && !message.is_obsolete)
            found.push_back(&message);
    return found;
}

bool has_wording(const Lookup& lookup, const Label& label) {
    if (!label.is_optional())
        return true;
    const Message* const message = lookup.find(label);
    return message && message->changes_words();
}

Lookup lookup_for(const Project& project, const Source& translation, Shelf& shelf,
                  InputReader* reader) {
    return {opened(translation.is_from_shared_catalog ? "" : translation.path, shelf, reader),
            opened(project.config.catalog_in(translation.languages.front()), shelf, reader),
            translation.name, reader};
}

Lookup lookup_for(const Project& project, const std::string& path, const std::string& language,
                  Shelf& shelf, InputReader* reader) {
    const auto source = source_at(project, path);
    return {opened(catalog_path(project, path, language), shelf, reader),
            opened(source ? project.config.catalog_in(language) : "", shelf, reader),
            source ? source->name : "", reader};
}

std::string own_context(const std::string& figure, const std::string& context) {
    return context.empty() ? figure : figure + after_figure + context;
}

bool is_own_context(const std::string& context, const std::set<std::string>& figures) {
    for (std::size_t end = 0; end < context.size(); ++end) {
        const std::string_view rest = std::string_view(context).substr(end);
        if ((rest.starts_with(after_figure) && figures.contains(context.substr(0, end))) ||
            (rest.starts_with('/') && figures.contains(context.substr(0, end) + "/*")))
            return true;
    }
    return figures.contains(context);
}

std::vector<std::string> shared_contexts(const std::string& figure, const Label& label) {
    std::vector<std::string> all = transformed(
        label.contexts(), [&](const std::string& context) { return own_context(figure, context); });
    append(all, label.general_contexts());
    return all;
}

Labels labels_listed_in(const Lookup& lookup, const Inputs& recorded) {
    Labels labels;
    if (lookup.beside.catalog)
        for (const Message& message : lookup.beside.catalog->messages())
            if (!message.is_obsolete)
                labels.push_back({.text = message.text, .context = message.context});
    const EntryStates looked_up = value_or_empty(recorded.entries, lookup.shared.path);
    if (lookup.shared.catalog)
        for (const Message& message : lookup.shared.catalog->messages())
            if (!message.is_obsolete && looked_up.contains(message.location.anchor))
                labels.push_back(label_served_by(message, lookup.figure));
    return labels;
}

} // namespace figrender::catalog
