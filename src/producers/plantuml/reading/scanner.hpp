#pragma once

#include "base/pattern.hpp"
#include "catalog/contexts.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

#include <map>
#include <set>
#include <span>

namespace figrender::plantuml {

/// A procedure, function or `!define` of the source.
struct Macro {
    std::vector<std::string_view> parameters;
    std::set<std::size_t> naming_parameters; ///< The positions of those that name an element.
    bool opens_members = false;              ///< It declares a class or the like.
};

/// Hands out the lines of a PlantUML source, and collects the skeleton that the readers of each
/// syntax find in them. Views passed to it must be parts of the lines that it gave.
class Scanner {
public:
    /// Reads the rest of a diagram of the given type.
    using DiagramReader = void (*)(Scanner&, const std::string& type);

    Scanner(std::string_view source, DiagramReader read_diagram);
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;

    /// Moves into the next diagram and returns its type, such as "uml" or "mindmap".
    std::optional<std::string> next_diagram();

    /// Trimmed, never empty and without comments. Nothing at the end of the diagram.
    std::optional<std::string_view> next_line();
    std::string_view peek_line() const;
    bool has_line_ahead(const Pattern& pattern) const;
    std::size_t indentation() const;

    /// The current line, and the next few if it takes them to close its parentheses.
    std::string_view complete_parentheses();

    /// The lines that were given after `position` was called.
    std::size_t position() const { return next_; }
    std::span<const std::string_view> lines_since(std::size_t position) const {
        return std::span(lines_).subspan(position, next_ - position);
    }

    /// These consume lines up to the first that `end` matches.
    void skip_until(const Pattern& end);
    void draw_until(const Pattern& end);

    /// Consumes lines until the brackets that the current one opens are closed.
    void skip_brackets();

    /// Adds a statement on the current line. The reference lasts until the next is added.
    /// The contexts of its labels start with `kind`.
    Statement& add(catalog::ContextWord kind, std::vector<std::string> names = {},
                   std::string form = {});

    /// The same for one that goes by the source's own word: `stop`, or the name of a macro.
    void add_keyword(std::string_view word, std::vector<std::string> names = {});

    /// Later statements lie in the last one added, until `close_block`.
    void open_block();
    /// A block that is not itself drawn, such as `together { }`.
    void open_invisible_block();
    void close_block();

    void draw(std::string_view text, Role role = Role::label);
    /// A bare name, which is drawn unless it is an alias.
    void mention(std::string_view name);
    /// A name as an arrow writes it: bare, or in quotes or brackets.
    void draw_element(std::string_view name);
    void draw_block_line(std::string_view text);
    void draw_quoted_strings(std::string_view text, Role role = Role::label);

    /// What a procedure holds is drawn only if something calls it.
    void enter_procedure(std::string_view name);
    void leave_procedure();

    Macro& define(std::string_view name) { return macros_[name] = {}; }

    /// Null unless the source has defined it by now.
    const Macro* macro(std::string_view name) const;

    Skeleton& skeleton() { return skeleton_; }

private:
    Statement& append(std::string kind, std::vector<std::string> names, std::string form);
    bool ends_diagram(std::size_t line) const;
    bool holds_only_parameters(std::string_view text) const;
    void read_embedded();

    DiagramReader read_diagram_;
    std::string text_; ///< The source with comments blanked, so that offsets are the same.
    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
    std::string_view line_;
    bool is_bare_ = false;               ///< It has no `@start` line, and has not been read yet.
    Macro* procedure_ = nullptr;         ///< The one that is open.
    std::size_t start_of_procedure_ = 0; ///< Among the statements.
    int embeddings_ = 0;                 ///< How many `{{` are open.
    std::vector<std::optional<std::size_t>> blocks_;
    std::map<std::string_view, Macro> macros_;
    Skeleton skeleton_;
};

/// Blanks comments, and the line ends that a backslash continues.
std::string without_comments(std::string_view source);

/// `name` without the quotes or brackets around it.
std::string_view bare_name(std::string_view name);

} // namespace figrender::plantuml
