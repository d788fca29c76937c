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
#include "svg/parse.hpp"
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

void add_lines(const Node& parent, std::vector<std::string>& lines);

/// PlantUML draws a diagram in a label as an image.
void add_embedded_lines(const Node& image, std::vector<std::string>& lines) try {
    if (image.get("href").starts_with("data:image/svg+xml"))
        add_lines(svg::parse(repair_utf8(svg::data_uri_bytes(image.get("href")).value_or(""))),
                  lines);
} catch (const InputError&) {
    // Typesetting reports it.
}

/// Each line that a picture draws, but for code in a font of its own. PlantUML writes a line word
/// by word.
void add_lines(const Node& parent, std::vector<std::string>& lines) {
    const Node* before = nullptr;
    for (const Node& child : parent.children) {
        if (!child.is_element() && !trim(child.text).empty())
            lines.push_back(replace_all(child.text, "\u00A0", " "));
        if (child.name == "image")
            add_embedded_lines(child, lines);
        if (is_one_of(child.local_name(), {"", "defs", "symbol", "title", "desc", "style"}) ||
            (is_font_for_code(child.get("font-family")) && !has_cjk(svg::text_of(child))))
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

/// Whether `part` of `text` is not a piece of some longer word. The n of `\n` is no letter.
bool stands_alone(std::string_view text, std::string_view part) {
    const auto is_in_word = [&](std::size_t at) {
        return at < text.size() &&
               (is_ascii_letter(text[at]) || is_ascii_digit(text[at]) || text[at] == '_');
    };
    const std::size_t start = start_in(text, part);
    return !is_in_word(end_in(text, part)) &&
           (!is_in_word(start - 1) || text.substr(0, start).ends_with("\\n"));
}

class ReachCheck {
public:
    /// `text` is that of the source.
    ReachCheck(const Task& task, std::string text)
        : task_(task), reader_(reader_of(task.source)), language_(task.source.languages.front()),
          own_language_(task.source.original->languages.front()), text_(std::move(text)) {
        for (const std::string& message : task.translator.accounted_texts())
            known_.add(reader_.drawn_text(message), message);
        for (const auto& [own, translation] :
             reader_.own_translations({task.project, task.source.file(), text_}, language_))
            known_.add(translation);
        for (const Statement& statement : reader_.structure(text_).statements)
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
        std::string code; ///< The same with its comments blanked.
    };

    /// Where some drawn words are written.
    struct Origin {
        /// Null if they are nowhere, or only where they are meant to stay.
        const File* file = nullptr;
        std::size_t offset = 0;
        bool is_meant_to_stay = false;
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
    void read_files() {
        const auto add = [&](const std::string& path, const std::string& text) {
            files_.push_back({path, text, reader_.without_remarks(text)});
        };
        // What is outside the labels is the likelier origin.
        const catalog::Original source = with_labels(task_.project, task_.source, text_);
        add(source.path, source.text);
        for (const catalog::Label& label : source.labels)
            if (!label.is_optional() && label.is_spliced())
                files_.back().code.replace(label.offset, label.size, label.size, ' ');
        add(source.path, source.text);
        for (const auto& [path, state] : Inputs(task_.reader.inputs()).files)
            if (const auto bytes = path == task_.source.file() || path.ends_with(".po")
                                       ? nullptr
                                       : task_.reader.read(path);
                bytes && !find_invalid_utf8(*bytes))
                add(path, normalise_line_ends(*bytes));
    }

    Origin origin_of(std::string_view words) const {
        Origin origin;
        for (const File& file : files_) {
            for (std::size_t at = file.code.find(words); at != std::string::npos;
                 at = file.code.find(words, at + 1)) {
                const std::string_view part = std::string_view(file.code).substr(at, words.size());
                if (!has_cjk(words) && !stands_alone(file.code, part))
                    continue;
                if (!reader_.is_meant_to_stay(file.code, part))
                    return {&file, at};
                origin.is_meant_to_stay = true;
            }
        }
        return origin;
    }

    void trace(std::string text, const std::vector<std::string>& missed) {
        if (files_.empty())
            read_files();
        Origin origin = origin_of(text);
        // It was put together from pieces, or the tool adds it.
        for (auto word = missed.begin();
             word != missed.end() && !origin.file && !origin.is_meant_to_stay; ++word)
            origin = origin_of(*word);
        const File* const file = origin.file;
        const bool is_lone_word = !contains(text, " ") && !has_cjk(text);
        // One that the user never wrote is the name of something, such as a colour.
        if (!file && (origin.is_meant_to_stay || (is_lone_word && !unlisted_label_in(text))))
            return;
        const Location place =
            file ? locate(file->path, file->text, origin.offset) : Location{task_.source.file()};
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

    /// With the path of its file. Null if there is none.
    const std::pair<std::string, catalog::Label>* unlisted_label_in(std::string_view text) const {
        const auto& labels = task_.translator.unlisted_labels();
        const auto found = std::ranges::find_if(
            labels, [&](const auto& each) { return contains(text, each.second.text); });
        return found == labels.end() ? nullptr : &*found;
    }

    std::string hint_for(const Finding& finding) const {
        const auto* const unlisted = unlisted_label_in(finding.texts.front());
        if (!unlisted)
            return reader_.way_to_reach(finding.file ? finding.file->path : "", language_);
        const std::string& path = unlisted->first;
        if (path == task_.source.file() || source_at(task_.project, path))
            return fmt::format("run `figrender translate --to {}`, which lists it", language_);
        return fmt::format("give it an entry in {}", task_.translator.catalogs_of(path).home());
    }

    const Task& task_;
    const Reader& reader_;
    const std::string& language_;
    const std::string& own_language_;
    std::string text_;
    Vocabulary known_;
    std::set<std::string> names_; ///< By which the source calls its elements.
    std::vector<File> files_;
    std::vector<Finding> findings_;
};

} // namespace

Diagnostics find_unreached(const Task& task, const std::vector<Drawing>& drawings) {
    if (!task.source.original || drawings.empty())
        return {};
    const std::string& written = drawings.front().as_generated;
    return ReachCheck(task, written.empty() ? task.read_source() : written).run(drawings);
}

} // namespace figrender
