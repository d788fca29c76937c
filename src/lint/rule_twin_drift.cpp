#include "base/strings.hpp"
#include "lint/rules.hpp"
#include "producers/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// One twin's labels, and which of them it did not have at the revision.
struct History {
    const SourceFile& file;
    std::vector<bool> is_new;
};

/// Nothing if the file was not there, or could not be read.
std::optional<History> history_of(const Subject& subject, const SourceFile& file) try {
    const catalog::Labels earlier = written_labels(
        read_original(subject.project.with(*subject.earlier_files), file.source).labels);
    // Where a label's lines break says nothing about its translation.
    const auto wording = [](const catalog::Label& label) {
        const std::string text = replace_all(label.text, "\\n", " ");
        const auto pieces = words(text);
        return join({pieces.begin(), pieces.end()}, "");
    };
    std::multiset<std::string> texts;
    for (const catalog::Label& label : earlier)
        texts.insert(wording(label));
    History history{file, std::vector<bool>(file.labels.size(), true)};
    // Of several labels with one text, those that are still in their places are the old ones.
    for (const bool in_place : {true, false})
        for (std::size_t i = 0; i < file.labels.size(); ++i)
            if (history.is_new[i] &&
                (!in_place || (i < earlier.size() && earlier[i].text == file.labels[i].text)))
                history.is_new[i] = texts.extract(wording(file.labels[i])).empty();
    return history;
} catch (const InputError&) {
    return std::nullopt;
}

/// The label of `other` that says what label `index` of `own` does, if that can be told.
std::optional<std::size_t> counterpart_of(const catalog::Labels& own, std::size_t index,
                                          const catalog::Labels& other) {
    if (own.size() == other.size())
        return index;
    // Otherwise go by the statement, and by the label's rank among those of the same one.
    const auto statement = [](const catalog::Label& label) {
        return label.context.substr(0, label.context.rfind(" #"));
    };
    const auto is_alike = [&](const catalog::Label& label) {
        return statement(label) == statement(own[index]);
    };
    if (std::ranges::count_if(own, is_alike) != std::ranges::count_if(other, is_alike))
        return std::nullopt;
    auto rank =
        std::count_if(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(index), is_alike);
    for (std::size_t i = 0; i < other.size(); ++i)
        if (is_alike(other[i]) && rank-- == 0)
            return i;
    return std::nullopt;
}

void compare(const Subject& subject, const History& own, const History& other,
             Diagnostics& findings) {
    const catalog::Labels& labels = own.file.labels;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto j = own.is_new[i] ? counterpart_of(labels, i, other.file.labels) : std::nullopt;
        if (!j || other.is_new[*j] || other.file.labels[*j].text == labels[i].text)
            continue;
        const catalog::Label& stale = other.file.labels[*j];
        const Document& document = *other.file.document;
        findings.push_back(own.file.document->finding(
            labels[i].offset,
            fmt::format("{} changed since {}, and its {} twin did not",
                        quote_string(labels[i].text), subject.since,
                        other.file.source.languages.front()),
            fmt::format("{}:{} still says {}", document.path,
                        locate("", document.text, stale.offset).line, quote_string(stale.text))));
    }
}

} // namespace

Diagnostics check_twin_drift(const Subject& subject) {
    Diagnostics findings;
    if (!subject.earlier_files)
        return findings;
    for (const Twins& twins : find_twins(subject)) {
        std::vector<History> histories;
        for (const SourceFile* file : twins)
            if (auto history = is_written_twin(file) ? history_of(subject, *file) : std::nullopt)
                histories.push_back(std::move(*history));
        for (const History& own : histories)
            for (const History& other : histories)
                if (&own != &other)
                    compare(subject, own, other, findings);
    }
    return findings;
}

} // namespace figrender::lint
