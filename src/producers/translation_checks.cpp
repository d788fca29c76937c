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
    return splice_keeping_structure(task, original, messages, structure,
                                    "reword it, without its punctuation and line breaks");
}

} // namespace figrender
