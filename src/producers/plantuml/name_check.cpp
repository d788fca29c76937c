#include "producers/plantuml/name_check.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <set>

namespace figrender::plantuml {

void NameCheck::add(const catalog::Original& original, const catalog::Messages& messages,
                    const Structure& structure) {
    std::set<std::string> translatable;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const catalog::Label& label = original.labels[i];
        if (label.kind != catalog::Label::Kind::name)
            continue;
        translatable.insert(label.text);
        add_name(label.text,
                 {messages[i] ? std::string(trim(messages[i]->translation)) : label.text,
                  original.path, messages[i]});
    }
    for (const Statement& statement : structure.statements)
        for (const std::string& name : statement.names)
            if (!translatable.contains(name))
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

} // namespace figrender::plantuml
