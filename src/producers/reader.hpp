#pragma once

#include "catalog/label.hpp"
#include "producers/prose.hpp"
#include "producers/structure.hpp"
#include "project/sources.hpp"
#include "tools/tool.hpp"

#include <set>

namespace figrender {

class FontSet;
class InputReader;

/// A file of some kind of source, decoded.
struct SourceText {
    const Project& project;
    const std::string& path;
    const std::string& text;
    std::string language; ///< That it is written in. If empty, the project's first.

    /// Only for a caller that wants the `room` of labels.
    const FontSet* fonts = nullptr;
};

/// What lint checks the language of.
struct Wording {
    std::vector<Prose> prose;

    /// Of a source that holds every language: for each, the texts that lack it.
    std::map<std::string, Diagnostics> untranslated;
};

/// Paths and globs start at the root.
struct Includes {
    std::vector<std::string> files;
    std::vector<std::string> globs; ///< For what only a build can name.
    bool may_be_any_file = false;   ///< Nothing of some name is written, as in `!include $file`.
};

struct ToolUse {
    const tools::Tool* tool = nullptr;

    /// Gives the version of a program, and throws SetupError if this kind cannot use it.
    std::string (*try_out)(const fs::path&) = tool->version_of;
};

/// What `init` should put in the configuration for the sources that are there.
struct ConfigNeeds {
    bool has_gbk = false; ///< Some file is not Unicode, and reads as GB 18030.

    /// Of the URL includes that are not mapped yet: the prefixes for which the tool has its own
    /// copy, with its name, and the folders of the others.
    std::map<std::string, std::string> known_remotes;
    std::set<std::string> unknown_remotes;
};

/// What the sources of one kind say, read with no tool and no font. A kind overrides what it has.
/// Any of it may throw InputError, whose location then has a line but perhaps no path.
class Reader {
public:
    virtual ~Reader() = default;

    /// The encoding that a file names for itself, which goes before the project's `encoding`.
    virtual std::optional<std::string> declared_encoding(std::string_view /*bytes*/) const {
        return std::nullopt;
    }

    /// In order, then those that no one place holds. Words that the tool adds by itself come only
    /// with a `language`, which is the one to translate into.
    virtual catalog::Labels labels(const SourceText& /*file*/,
                                   const std::string& /*language*/) const {
        return {};
    }

    /// A label or its translation, without its markup.
    virtual std::string drawn_text(const std::string& message) const { return message; }

    /// Unless a kind knows better, the drawn text of its labels.
    virtual Wording wording(const SourceText& file) const;

    /// What a source that holds every language says in `language`, by its text in the first.
    virtual std::map<std::string, std::string>
    own_translations(const SourceText& /*file*/, const std::string& /*language*/) const {
        return {};
    }

    /// Whether it draws something else in `language`, even with nothing translated.
    virtual bool has_branch_for(std::string_view /*text*/, const std::string& /*language*/) const {
        return false;
    }

    virtual Structure structure(std::string_view /*text*/) const { return {}; }

    /// `text` with spaces in the place of all that twins may differ in besides their labels.
    virtual std::string without_remarks(const std::string& text) const { return text; }

    /// How to write `line` for `language` and `other_line` for the rest. Empty if there is no way.
    virtual std::string line_by_language(const std::string& /*language*/,
                                         const std::string& /*line*/,
                                         const std::string& /*other_line*/) const {
        return {};
    }

    /// Whether it is a word that the tool draws in every language.
    virtual bool is_keyword(std::string_view /*word*/) const { return false; }

    /// Whether `part` of a file's `text`, which is drawn but is no label, is a name or code, or was
    /// chosen for the language by its author.
    virtual bool is_meant_to_stay(std::string_view /*text*/, std::string_view /*part*/) const {
        return false;
    }

    /// How to translate what no label holds. It is written in the file at `path`, or nowhere if
    /// that is empty.
    virtual std::string way_to_reach(const std::string& /*path*/,
                                     const std::string& language) const {
        return "make it a label of its own, or draw a twin for " + language;
    }

    /// What `source` names directly, as far as that can be told before it is built.
    virtual Includes includes(const Project& /*project*/, const Source& /*source*/) const {
        return {};
    }

    /// For a kind that runs a program, and unlike all else here: runs it. Gives each figure that it
    /// drew, with `Source::written`.
    virtual std::vector<Source> run(const Project& /*project*/, const Source& source) const {
        return {source};
    }

    /// Those that it may run with this configuration.
    virtual std::vector<ToolUse> tools(const Config& /*config*/) const { return {}; }

    /// Whether this source needs Java, apart from any that those tools run on.
    virtual bool needs_java(const Project& /*project*/, const Source& /*source*/) const {
        return false;
    }

    virtual void add_needs(ConfigNeeds& /*needs*/, const Project& /*project*/,
                           const Source& /*source*/) const {}
};

inline const Reader& reader_of(const Source& source) {
    return *source.kind->reader;
}

/// The text of `source.file()`. Throws InputError.
std::string read_text_of(const Project& project, const Source& source);
std::string read_text_of(const Project& project, const Source& source, InputReader& reader);

/// That text with its labels: see Reader::labels. Throws InputError, with a path.
catalog::Original with_labels(const Project& project, const Source& source, std::string text,
                              const std::string& language = {}, const FontSet* fonts = nullptr);

inline catalog::Original read_original(const Project& project, const Source& source,
                                       const std::string& language = {},
                                       const FontSet* fonts = nullptr) {
    return with_labels(project, source, read_text_of(project, source), language, fonts);
}

/// Those of `labels` that one place in the file holds, as a twin's must.
catalog::Labels written_labels(catalog::Labels labels);

/// Each tool that one of `kinds` may run with this configuration, once.
std::vector<ToolUse> tools_of(SourceKinds kinds, const Config& config);

/// Gives a reader's diagnostic the path and the line of its file, unless it has a path.
Diagnostic in_file(Diagnostic diagnostic, const std::string& path, std::string_view text);

} // namespace figrender
