#include "producers/translation_checks.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace figrender {
namespace {

/// The statements, with each name replaced by the order in which it first appears.
std::vector<std::string> without_names(const Structure& structure) {
    std::map<std::pair<std::size_t, std::string>, std::size_t> numbers;
    std::vector<std::string> lines;
    for (const Statement& statement : structure.statements) {
        lines.push_back(
            fmt::format("{} {} {}", statement.kind, statement.form, statement.block.value_or(0)));
        const std::size_t scope = structure.scope_at(statement.offset);
        for (const std::string& name : statement.names)
            lines.back() += fmt::format(
                " {}", numbers.try_emplace({scope, name}, numbers.size()).first->second);
    }
    return lines;
}

} // namespace

void NameCheck::add(const catalog::Original& original, const catalog::Messages& messages,
                    const Structure& structure, std::size_t scope) {
    std::set<std::string> translatable;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const catalog::Label& label = original.labels[i];
        if (label.kind != catalog::Label::Kind::name || structure.scope_at(label.offset) != scope)
            continue;
        translatable.insert(label.text);
        add_name(label.text,
                 {messages[i] ? std::string(trim(messages[i]->translation)) : label.text,
                  original.path, messages[i]});
    }
    for (const Statement& statement : structure.statements)
        for (const std::string& name : statement.names)
            if (!translatable.contains(name) && structure.scope_at(statement.offset) == scope)
                add_name(name, {name, original.path});
}

void NameCheck::add_name(const std::string& name, const Renaming& renaming) {
    const auto reject = [&](const Renaming& other, const std::string& problem,
                            const std::string& hint) {
        throw InputError(
            translator_.at_message(renaming.message ? *renaming.message : *other.message,
                                   {.message = problem, .hint = hint}));
    };
    if (const Renaming& earlier = renamings_.try_emplace(name, renaming).first->second;
        earlier.name != renaming.name)
        reject(earlier,
               fmt::format("'{}' names one element in two files, which do not translate it alike",
                           name),
               "give it the same translation in both catalogs, or give the element an alias");
    if (const std::string& other = originals_.try_emplace(renaming.name, name).first->second;
        other != name)
        reject(renamings_.at(other),
               fmt::format("'{}' and '{}' would both be called '{}', and so be one element", other,
                           name, renaming.name),
               "translate them differently, or give them aliases in the source");
}

std::string splice_keeping_structure(const Task& task, const catalog::Original& original,
                                     const catalog::Messages& messages, const Structure& structure,
                                     const std::string& hint) {
    const std::vector<std::string> expected = without_names(structure);
    const auto keeps_structure = [&](const std::string& text) {
        return text == original.text ||
               without_names(reader_of(task.source).structure(text)) == expected;
    };
    std::string translated = task.translator.splice(original, messages);
    if (keeps_structure(translated))
        return translated;

    // To find the entry that is to blame, they are put in one by one.
    catalog::Messages applied(messages.size());
    for (const catalog::Message* message : messages) {
        for (std::size_t i = 0; i < messages.size(); ++i)
            applied[i] = messages[i] == message ? message : applied[i];
        if (message && !keeps_structure(task.translator.splice(original, applied)))
            throw InputError(task.translator.at_message(
                *message,
                {.message = "this translation would change the diagram, and not only its words",
                 .hint = hint}));
    }
    throw std::logic_error("all translations together change the diagram, but no one of them does");
}

std::string translated_source(const Task& task) {
    if (!task.source.original)
        return task.read_source();
    const catalog::Original original =
        with_labels(task.project, task.source, task.read_source(), task.source.languages.front());
    const catalog::Messages messages = task.translator.look_up(original);
    const Structure structure = reader_of(task.source).structure(original.text);
    for (std::size_t scope = 0; scope <= structure.scope_ends.size(); ++scope)
        NameCheck(task.translator).add(original, messages, structure, scope);
    return splice_keeping_structure(task, original, messages, structure,
                                    "reword it, without its punctuation and line breaks");
}

} // namespace figrender
