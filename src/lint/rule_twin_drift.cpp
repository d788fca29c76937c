#include "base/containers.hpp"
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

/// The labels that files had at the revision, under whatever name.
class EarlierLabels {
public:
    explicit EarlierLabels(const Subject& subject)
        : project_(subject.project.with(*subject.earlier_files)) {
        std::erase_if(project_.config.folders, [&](const FolderConfig& folder) {
            return !project_.files.is_folder(folder.sources);
        });
        if (project_.config.folders.empty() && !project_.files.is_folder(project_.config.sources))
            return;
        const SourceSet set = find_sources(project_);
        for (const auto* sources : {&set.sources, &set.fragments})
            for (const Source& source : *sources)
                if (!source.original && !source.path.empty() &&
                    !subject.project.files.exists(source.path))
                    if (auto labels = read(source))
                        gone_[source.name].emplace(source.languages.front(), std::move(*labels));
    }

    /// One for each of `twins`. Nothing for a file that was not there, or could not be read.
    std::vector<std::optional<catalog::Labels>>
    of(const std::vector<const SourceFile*>& twins) const {
        const Figure* const renamed = most_like(twins);
        return transformed(twins, [&](const SourceFile* file) {
            auto labels = read(file->source);
            if (const std::string& language = file->source.languages.front();
                !labels && renamed && renamed->contains(language))
                labels = renamed->at(language);
            return labels;
        });
    }

private:
    using Figure = std::map<std::string, catalog::Labels>; ///< By language.

    std::optional<catalog::Labels> read(const Source& source) const try {
        return written_labels(read_original(project_, source).labels);
    } catch (const InputError&) {
        return std::nullopt;
    }

    /// The share of the labels of the longer that both have.
    static double likeness(const catalog::Labels& a, const catalog::Labels& b) {
        const std::vector<std::string> texts = transformed(a, &catalog::Label::text);
        std::multiset<std::string> left(texts.begin(), texts.end());
        const auto shared = std::ranges::count_if(
            b, [&](const catalog::Label& label) { return !left.extract(label.text).empty(); });
        return static_cast<double>(shared) /
               static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
    }

    /// The figure that is gone and that one of the twins is most like, as git tells a renamed file.
    const Figure* most_like(const std::vector<const SourceFile*>& twins) const {
        const Figure* best = nullptr;
        double most = 0.5;
        for (const SourceFile* file : twins) {
            if (project_.files.exists(file->source.path))
                continue;
            for (const auto& [name, figure] : gone_) {
                const auto earlier = figure.find(file->source.languages.front());
                if (const double share =
                        earlier == figure.end() ? 0 : likeness(earlier->second, file->labels);
                    share > most) {
                    most = share;
                    best = &figure;
                }
            }
        }
        return best;
    }

    Project project_;
    std::map<std::string, Figure> gone_; ///< By name.
};

History history_of(const SourceFile& file, const catalog::Labels& earlier) {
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
}

/// The label of `other` that says what label `index` of `own` does, if that can be told.
std::optional<std::size_t> counterpart_of(const catalog::Labels& own, std::size_t index,
                                          const catalog::Labels& other) {
    if (own.size() == other.size())
        return index;
    // Otherwise go by the statement, and by the label's rank among those of the same one.
    const auto is_alike = [&](const catalog::Label& label) {
        return label.statement() == own[index].statement();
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
    const EarlierLabels earlier_labels(subject);
    for (Twins twins : find_twins(subject)) {
        std::erase_if(twins, std::not_fn(is_written_twin));
        const auto earlier = earlier_labels.of(twins);
        std::vector<History> histories;
        for (std::size_t i = 0; i < twins.size(); ++i)
            if (const auto& labels = earlier[i])
                histories.push_back(history_of(*twins[i], *labels));
        for (const History& own : histories)
            for (const History& other : histories)
                if (&own != &other)
                    compare(subject, own, other, findings);
    }
    return findings;
}

} // namespace figrender::lint
