#include "project/po_file.hpp"

#include "base/containers.hpp"
#include "base/diagnostic.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace figrender {
namespace {

class PoParser {
public:
    PoParser(std::string_view text, const std::string& path) : text_(text), path_(path) {}

    PoFile run() {
        if (const std::size_t zero = text_.find('\0'); zero != std::string::npos)
            fail("it holds a zero byte", locate(path_, text_, zero).line);
        PoFile file;
        std::unordered_set<std::string> keys;
        skip_space();
        while (true) {
            PoEntry entry;
            read_comments(entry);
            if (at_ == text_.size()) {
                file.last_comments = entry.written_comments;
                return file;
            }
            const int first_line = line_;
            const bool has_context = read_fields(entry);
            if (!keys.insert(has_context ? entry.context + '\4' + entry.text : entry.text).second)
                fail("it has a second entry for " + quote_string(entry.text), first_line);
            file.entries.push_back(std::move(entry));
        }
    }

private:
    [[noreturn]] void fail(const std::string& problem, int line) const {
        throw InputError({Severity::error,
                          {path_, line},
                          "this catalog is damaged: " + repair_utf8(problem),
                          "mend it by hand, or restore it from git",
                          repair_utf8(line_of(text_, line))});
    }

    std::string_view rest() const { return text_.substr(at_); }
    std::string_view between(std::size_t start, std::size_t end) const {
        return text_.substr(start, end - start);
    }

    /// `#~` counts as white space. It marks the rest of its line as obsolete.
    void skip_space() {
        start_ = at_;
        while (at_ < text_.size()) {
            if (is_ascii_space(text_[at_])) {
                if (text_[at_++] == '\n') {
                    ++line_;
                    is_obsolete_line_ = false;
                }
                start_ = is_obsolete_line_ ? start_ : at_;
            } else if (rest().starts_with("#~") && !rest().starts_with("#~|")) {
                is_obsolete_line_ = true;
                at_ += 2;
            } else {
                return;
            }
        }
    }

    void read_comments(PoEntry& entry) {
        const std::size_t first = start_;
        entry.written_comments = between(first, first);
        while (rest().starts_with('#')) {
            const std::string_view line = rest().substr(0, rest().find('\n'));
            entry.is_fuzzy |= std::ranges::count(flags_in(line), "fuzzy") > 0;
            at_ += line.size();
            entry.written_comments = trim(between(first, at_));
            skip_space();
        }
    }

    /// Returns whether it has a `msgctxt`, which to gettext differs from having an empty one.
    bool read_fields(PoEntry& entry) {
        entry.is_obsolete = is_obsolete_line_;
        const std::size_t key_start = start_;
        const bool has_context = keyword() == "msgctxt";
        if (has_context)
            entry.context = read_field("msgctxt", entry);
        entry.text = read_field("msgid", entry);
        entry.written_key = between(key_start, end_of_string_);
        entry.line = line_;
        const std::size_t translation_start = start_;
        entry.translation = read_field("msgstr", entry);
        entry.written_translation = between(translation_start, end_of_string_);
        for (const std::string* value : {&entry.context, &entry.text, &entry.translation})
            if (find_invalid_utf8(*value))
                fail("an escape in this entry is not UTF-8", entry.line);
        return has_context;
    }

    std::string_view keyword() const {
        return rest().substr(0, rest().find_first_of("\"#[ \t\r\n"));
    }

    std::string read_field(const std::string& name, const PoEntry& entry) {
        if (keyword() == "msgid_plural")
            fail("a label has no plural forms", line_);
        if (keyword() == "domain")
            fail("a figure's catalog has no domains", line_);
        if (keyword() != name)
            fail(name + " is missing here", at_ == text_.size() ? line_of_string_ : line_);
        const int line = line_;
        at_ += name.size();
        skip_space();
        if (!rest().starts_with('"'))
            fail(name + " needs a text in straight double quotes", line);
        std::string value;
        for (; rest().starts_with('"'); skip_space()) {
            if (is_obsolete_line_ != entry.is_obsolete)
                fail("only some lines of this entry start with #~", line_);
            read_string(value);
        }
        return value;
    }

    void read_string(std::string& value) {
        const auto is_special = [](char c) { return c == '"' || c == '\\' || c == '\n'; };
        for (++at_;;) {
            const std::string_view left = rest();
            const std::string_view plain(left.begin(), std::ranges::find_if(left, is_special));
            value += plain;
            at_ += plain.size();
            if (at_ == text_.size() || text_[at_] == '\n')
                fail("a closing quote is missing", line_);
            if (text_[at_++] == '"')
                break;
            read_escape(value);
        }
        end_of_string_ = at_;
        line_of_string_ = line_;
    }

    /// Those of C, after their backslash.
    void read_escape(std::string& value) {
        constexpr std::string_view letters = "ntrbfva\\\"";
        constexpr std::string_view meanings = "\n\t\r\b\f\v\a\\\"";
        if (rest().starts_with('\n') || rest().starts_with("\r\n")) {
            at_ += rest().find('\n') + 1;
            ++line_;
        } else if (at_ < text_.size() && contains(letters, rest().substr(0, 1))) {
            value += meanings[letters.find(text_[at_++])];
        } else {
            const bool is_hexadecimal = rest().starts_with('x');
            const std::string_view digits = is_hexadecimal ? rest().substr(1) : rest().substr(0, 3);
            unsigned byte = 0;
            const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(),
                                                      byte, is_hexadecimal ? 16 : 8);
            if (error != std::errc())
                fail(R"(a backslash must be written \\)", line_);
            value += static_cast<char>(byte);
            at_ = static_cast<std::size_t>(end - text_.data());
        }
    }

    std::string_view text_;
    const std::string& path_;
    std::size_t at_ = 0;
    std::size_t start_ = 0; ///< Of what is at `at_`, with the `#~` before it.
    int line_ = 1;
    bool is_obsolete_line_ = false;
    std::size_t end_of_string_ = 0; ///< Of the last one that was read, as is the line.
    int line_of_string_ = 1;
};

} // namespace

PoFile parse_po(std::string_view text, const std::string& path) {
    return PoParser(text, path).run();
}

std::vector<std::string_view> flags_in(std::string_view line) {
    if (!line.starts_with("#,") && !line.starts_with("#!"))
        return {};
    std::vector<std::string_view> flags;
    // To gettext a space parts flags too, but one of Weblate's may have a space in its value.
    for (const std::string_view part : split(line.substr(2), ','))
        if (contains(part, "\""))
            flags.push_back(trim(part));
        else
            append(flags, words(part));
    return flags;
}

} // namespace figrender
