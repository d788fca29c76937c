#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/merge.hpp"
#include "lint/rules.hpp"
#include "producers/include_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// The translated entries that no label uses any more.
std::vector<const catalog::Message*> unused_messages(const Translation& translation) {
    std::set<const catalog::Message*> used;
    for (const catalog::Label& label : translation.labels)
        used.insert(translation.catalog.find(label));
    std::vector<const catalog::Message*> unused;
    for (const catalog::Message& message : translation.catalog.messages())
        if (!used.contains(&message))
            unused.push_back(&message);
    return unused;
}

void check_catalog(const Translation& translation, Diagnostics& findings) {
    const std::string& language = translation.language;
    const auto unused = unused_messages(translation);
    std::set<std::pair<const catalog::Message*, std::string>> reported;
    for (const catalog::Label& label : translation.labels) {
        const catalog::Message* const message = translation.catalog.find(label);
        if (!catalog::is_untranslated(label, message) ||
            !reported.emplace(message, label.text).second)
            continue;
        const std::string text = quote_string(label.text);
        const Document& file = *translation.document;
        if (!message) {
            const catalog::Message* const earlier = catalog::nearest(label.text, unused);
            findings.push_back(translation.original->finding(
                label.offset, fmt::format("{} is not in {}", text, file.path),
                fmt::format("{}run `figrender translate --to {}`, then translate it",
                            earlier ? "it used to be " + quote_string(earlier->text) + "; " : "",
                            language)));
        } else if (message->translation.empty()) {
            findings.push_back(file.finding(file.offset_of(message->location),
                                            fmt::format("{} has no {} translation", text, language),
                                            "translate it, or repeat the msgid to keep it"));
        } else {
            findings.push_back(
                file.finding(file.offset_of(message->location),
                             fmt::format("the {} translation of {} is fuzzy", language, text),
                             "check it, then remove the line `#, fuzzy`"));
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
    for (const Translation& translation : subject.translations)
        check_catalog(translation, findings);
    check_fragments(subject, findings);
    // Only a build sees the labels of a generator that its catalog lacks. It points at the whole
    // catalog.
    std::ranges::copy_if(subject.recorded("untranslated"), std::back_inserter(findings),
                         [](const Diagnostic& warning) { return warning.location.line == 0; });
    return findings;
}

} // namespace figrender::lint
