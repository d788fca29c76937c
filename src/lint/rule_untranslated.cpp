#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/earlier_wordings.hpp"
#include "lint/rules.hpp"
#include "producers/include_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

using UnusedMessages = std::map<std::string, catalog::EarlierWordings>; ///< By catalog.

/// The entries that no label uses any more.
UnusedMessages unused_messages(const Subject& subject) {
    std::set<const catalog::Message*> used;
    std::map<std::string, const catalog::Catalog*> catalogs;
    for (const auto& [language, original, lookup, labels] : subject.translations) {
        for (const catalog::Label& label : labels)
            used.insert(lookup.find(label));
        for (const auto& [path, catalog] : {lookup.beside, lookup.shared})
            if (catalog)
                catalogs.emplace(path, catalog);
    }
    UnusedMessages unused;
    for (const auto& [path, catalog] : catalogs) {
        std::vector<const catalog::Message*> messages;
        for (const catalog::Message& message : catalog->messages())
            if (!used.contains(&message))
                messages.push_back(&message);
        unused.emplace(path, messages);
    }
    return unused;
}

Diagnostic unlisted(const Translation& translation, const catalog::Label& label,
                    UnusedMessages& unused) {
    const std::string& path = translation.lookup.home();
    const catalog::Message* const earlier = unused[path].nearest(label.text);
    return translation.original->finding(
        label.offset, fmt::format("{} is not in {}", quote_string(label.text), path),
        fmt::format("{}run `figrender translate --to {}`, then translate it",
                    earlier ? "it used to be " + quote_string(earlier->text) + "; " : "",
                    translation.language));
}

Diagnostic unfinished(const Subject& subject, const catalog::Message& message,
                      const std::string& language) {
    const Document& file = subject.documents.at(message.location.path);
    const std::string text = quote_string(message.text);
    if (message.translation.empty())
        return file.finding(file.offset_of(message.location),
                            fmt::format("{} has no {} translation", text, language),
                            "translate it, or repeat the msgid to keep it");
    return file.finding(file.offset_of(message.location),
                        fmt::format("the {} translation of {} is fuzzy", language, text),
                        "check it, then remove the line `#, fuzzy`");
}

void check_catalogs(const Subject& subject, Diagnostics& findings) {
    UnusedMessages unused = unused_messages(subject);
    std::set<const catalog::Message*> reported;
    for (const Translation& translation : subject.translations) {
        std::set<std::string> missing;
        for (const catalog::Label& label : translation.labels) {
            const catalog::Message* const message = translation.lookup.find(label);
            if (!catalog::is_untranslated(label, message))
                continue;
            if (message && reported.insert(message).second)
                findings.push_back(unfinished(subject, *message, translation.language));
            else if (!message && translation.original && missing.insert(label.text).second)
                findings.push_back(unlisted(translation, label, unused));
        }
    }
}

/// A fragment with words needs a catalog wherever a figure that includes it has one.
void check_fragments(const Subject& subject, Diagnostics& findings) {
    IncludeGraph graph(subject.project);
    std::map<std::string, std::set<std::string>> catalog_languages; // By the id of the original.
    for (const SourceFile& file : subject.files) {
        if (file.source.original) {
            catalog_languages[file.source.original->id].insert(file.source.languages.front());
            graph.add(file.source);
        }
    }
    for (const SourceFile& file : subject.files) {
        const Source& source = file.source;
        if (!file.document || !(file.is_fragment || source.may_be_fragment()))
            continue;
        std::set<std::string> needed;
        for (const std::string& includer : graph.includers_of(source.path))
            needed.merge(value_or_empty(catalog_languages, includer));
        for (const std::string& language : catalog_languages[source.id])
            needed.erase(language);
        needed.erase(source.languages.front());
        if (needed.empty() || !has_words_to_translate(file))
            continue;
        for (const std::string& language : needed)
            findings.push_back(
                {.location = {source.path},
                 .message = fmt::format("this fragment has labels, but no {} catalog", language),
                 .hint = fmt::format("run `figrender translate --to {}`", language)});
    }
}

} // namespace

Diagnostics check_untranslated(const Subject& subject) {
    Diagnostics findings = subject.untranslated_texts;
    check_catalogs(subject, findings);
    check_fragments(subject, findings);
    // Only a build sees the labels of a generator that its catalog lacks. It points at the whole
    // catalog.
    std::ranges::copy_if(subject.recorded("untranslated"), std::back_inserter(findings),
                         [](const Diagnostic& warning) { return warning.location.line == 0; });
    return findings;
}

} // namespace figrender::lint
