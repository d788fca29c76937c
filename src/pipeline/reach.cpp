// Readers find labels in the source, and may miss some. This looks at the picture instead.

#include "pipeline/reach.hpp"

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "catalog/translator.hpp"
#include "pipeline/vocabulary.hpp"
#include "producers/reader.hpp"
#include "svg/geometry.hpp"
#include "text/breaks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace figrender {
namespace {

using svg::Node;

/// A figure with more than these has one cause for them all.
constexpr std::size_t most_texts_traced = 200;
constexpr std::size_t most_warnings = 20;

/// Each line that a picture draws, but not in a font for code. PlantUML writes a line word by word.
void add_lines(const Node& parent, std::vector<std::string>& lines) {
    static const Pattern monospace("(?i)mono|courier");
    const Node* before = nullptr;
    for (const Node& child : parent.children) {
        if (!child.is_element() && !trim(child.text).empty())
            lines.push_back(child.text);
        if (is_one_of(child.local_name(), {"", "defs", "symbol", "title", "desc", "style"}) ||
            monospace.find(child.get("font-family")))
            continue;
        const bool continues =
            before && before->get("y") == child.get("y") && before->has("textLength") &&
            std::abs(length_in(child, "x") - length_in(*before, "x") -
                     length_in(*before, "textLength")) < length_in(child, "font-size") / 2;
        const std::size_t count = lines.size();
        add_lines(child, lines);
        if (continues && count > 0 && lines.size() == count + 1) {
            lines[count - 1] += ' ' + lines.back();
            lines.pop_back();
        }
        if (child.name == "text")
            before = lines.size() > count || continues ? &child : nullptr;
    }
}

class ReachCheck {
public:
    explicit ReachCheck(const Task& task)
        : task_(task), reader_(reader_of(task.source)), language_(task.source.languages.front()),
          own_language_(task.source.original->languages.front()) {
        for (const std::string& message : task.translator.accounted_texts())
            for (const std::string& text : {message, reader_.drawn_text(message)})
                known_.add(text);
        const std::string text = task.read_source();
        for (const auto& [own, translation] :
             reader_.own_translations({task.project, task.source.file(), text}, language_))
            known_.add(translation);
        for (const Statement& statement : reader_.structure(text).statements)
            names_.insert(statement.names.begin(), statement.names.end());
    }

    Diagnostics run(const std::vector<Drawing>& drawings) {
        std::vector<std::string> lines;
        for (const Drawing& drawing : drawings)
            add_lines(drawing.picture, lines);
        std::set<std::string> seen;
        for (const std::string& line : lines)
            if (const auto missed = missed_in(line);
                !missed.empty() && seen.size() < most_texts_traced && seen.insert(line).second)
                trace(std::string(trim(line)), missed);
        findings_.resize(std::min(findings_.size(), most_warnings));
        return transformed(findings_, [&](const Finding& finding) { return warning_for(finding); });
    }

private:
    struct File {
        std::string path;
        std::string text;
    };

    struct Finding {
        std::vector<std::string> texts;
        const File* file = nullptr; ///< Null if the tool adds them by itself.
        Location place;
        bool has_lone_words = false;
    };

    /// The words of a line that are in the source's language, and that no message has.
    std::vector<std::string> missed_in(const std::string& line) const {
        const bool is_from_cjk = han_forms_of(own_language_).has_value();
        if (!is_from_cjk && names_.contains(std::string(trim(line))))
            return {};
        std::vector<std::string> missed = is_from_cjk ? cjk_words(line) : prose_words(line);
        std::erase_if(missed, [&](const std::string& word) {
            return known_.has(word) || reader_.is_keyword(word);
        });
        return missed;
    }

    /// The source, and then the other text that the figure was made from.
    const std::vector<File>& files() {
        if (!files_.empty())
            return files_;
        files_.push_back({task_.source.file(), task_.read_source()});
        for (const auto& [path, state] : Inputs(task_.reader.inputs()).files)
            if (const auto bytes = path == files_.front().path || path.ends_with(".po")
                                       ? nullptr
                                       : task_.reader.read(path);
                bytes && !find_invalid_utf8(*bytes))
                files_.push_back({path, normalise_line_ends(*bytes)});
        return files_;
    }

    /// Where a whole word or phrase is written, outside comments.
    std::optional<std::pair<const File*, std::size_t>> find_written(std::string_view text) {
        const auto is_in_word = [](std::string_view around, std::size_t at) {
            return at < around.size() &&
                   (is_ascii_letter(around[at]) || is_ascii_digit(around[at]) || around[at] == '_');
        };
        for (const File& file : files()) {
            const std::string& code = code_.contains(&file)
                                          ? code_.at(&file)
                                          : code_[&file] = reader_.without_remarks(file.text);
            for (std::size_t at = code.find(text); at != std::string::npos;
                 at = code.find(text, at + 1))
                if (has_cjk(text) ||
                    (!is_in_word(code, at + text.size()) &&
                     (!is_in_word(code, at - 1) || (at > 1 && code[at - 2] == '\\'))))
                    return std::pair(&file, at);
        }
        return std::nullopt;
    }

    void trace(std::string text, const std::vector<std::string>& missed) {
        auto written = find_written(text);
        if (!written)
            written = find_written(*std::ranges::max_element(missed, {}, &std::string::size));
        const bool is_lone_word = !contains(text, " ") && !has_cjk(text);
        // One that the user never wrote is the name of something, such as a colour.
        if (written ? reader_.is_for_one_language(written->first->text, written->second)
                    : is_lone_word)
            return;
        const File* const file = written ? written->first : nullptr;
        const Location place =
            file ? locate(file->path, file->text, written->second) : Location{task_.source.file()};
        // Lone words may well be meant to stay, so those of a file share one warning.
        const auto shared = std::ranges::find_if(findings_, [&](const Finding& each) {
            return each.file == file &&
                   (each.place.line == place.line || (each.has_lone_words && is_lone_word));
        });
        Finding& finding = shared == findings_.end()
                               ? findings_.emplace_back(Finding{{}, file, place, is_lone_word})
                               : *shared;
        finding.texts.push_back(std::move(text));
    }

    Diagnostic warning_for(const Finding& finding) const {
        constexpr std::size_t most_named = 8;
        std::vector<std::string> named = transformed(finding.texts, quote_string);
        if (named.size() > most_named) {
            named.resize(most_named);
            named.back() += fmt::format(" and {} more", finding.texts.size() - most_named);
        }
        return {.severity = Severity::warning,
                .location = finding.place,
                .message = fmt::format(
                    "{} {} still drawn as in the source, and no message of {} accounts for that",
                    join(named, ", "), finding.texts.size() == 1 ? "is" : "are", task_.source.path),
                .hint = hint_for(finding),
                .source_line = finding.file ? line_of(finding.file->text, finding.place.line) : "",
                .rule = "not-reached"};
    }

    std::string hint_for(const Finding& finding) const {
        for (const auto& [path, label] : task_.translator.unlisted_labels())
            if (contains(finding.texts.front(), label.text))
                return task_.translator.catalog_of(path).messages().empty() &&
                               !source_at(task_.project, path)
                           ? fmt::format("translate {} in a catalog of its own, {}",
                                         quote_string(label.text),
                                         task_.translator.catalog_path_of(path))
                           : fmt::format("run `figrender translate --to {}`, which lists it",
                                         language_);
        return reader_.way_to_reach(
            finding.file ? line_of(finding.file->text, finding.place.line) : "", language_);
    }

    const Task& task_;
    const Reader& reader_;
    const std::string& language_;
    const std::string& own_language_;
    Vocabulary known_;
    std::set<std::string> names_; ///< By which the source calls its elements.
    std::vector<File> files_;
    std::map<const File*, std::string> code_;
    std::vector<Finding> findings_;
};

} // namespace

Diagnostics find_unreached(const Task& task, const std::vector<Drawing>& drawings) {
    return task.source.original ? ReachCheck(task).run(drawings) : Diagnostics();
}

} // namespace figrender
