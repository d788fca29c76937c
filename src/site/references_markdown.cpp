#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "site/references.hpp"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace figrender {
namespace {

/// Reads one stretch of a page. md4c gives no positions, but most text that it reports is a view
/// of its input.
class MarkdownReader {
public:
    MarkdownReader(std::string_view page, References& references, int depth = 0)
        : page_(page), references_(references), depth_(depth) {}

    void read(std::string_view part, unsigned flags) {
        MD_PARSER parser{};
        parser.flags = flags_ = flags;
        parser.enter_block = &call<&MarkdownReader::enter_block>;
        parser.leave_block = &call<&MarkdownReader::leave_block>;
        parser.enter_span = &call<&MarkdownReader::enter_span>;
        parser.leave_span = &call<&MarkdownReader::leave_span>;
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
            static_cast<MarkdownReader*>(self)->take_text(type, {text, size});
            return 0;
        };
        position_ = start_in(page_, part);
        md_parse(part.data(), static_cast<MD_SIZE>(part.size()), &parser, this);
    }

private:
    template <auto method, typename Type>
    static int call(Type type, void* detail, void* self) {
        (static_cast<MarkdownReader*>(self)->*method)(type, detail);
        return 0;
    }

    static std::string_view text_of(const MD_ATTRIBUTE& attribute) {
        return {attribute.text, attribute.size};
    }

    bool is_in_page(std::string_view text) const {
        return std::less_equal()(page_.data(), text.data()) &&
               std::less()(text.data(), page_.data() + page_.size());
    }

    void enter_block(MD_BLOCKTYPE type, void* detail) {
        finish_verbatim();
        if (type == MD_BLOCK_CODE)
            fence_ = text_of(static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->info);
    }

    void leave_block(MD_BLOCKTYPE type, void* /*detail*/) {
        if (type == MD_BLOCK_CODE && !add_diagram(fence_, verbatim_) && fence_.starts_with('{'))
            read_directive(fence_, verbatim_);
        if (type == MD_BLOCK_CODE)
            verbatim_ = {};
        finish_verbatim();
    }

    void enter_span(MD_SPANTYPE type, void* detail) {
        finish_verbatim();
        if (type == MD_SPAN_A)
            add(Reference::Kind::link, text_of(static_cast<MD_SPAN_A_DETAIL*>(detail)->href));
        if (type == MD_SPAN_IMG) {
            image_ = references_.size();
            add(Reference::Kind::image, text_of(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src));
        }
    }

    void leave_span(MD_SPANTYPE type, void* /*detail*/) {
        if (type == MD_SPAN_IMG)
            image_.reset();
        verbatim_ = {};
    }

    void take_text(MD_TEXTTYPE type, std::string_view text) {
        if (image_ && !trim(text).empty())
            references_[*image_].has_alt_text = true;
        if (!is_in_page(text))
            return;
        if (type == MD_TEXT_HTML || type == MD_TEXT_CODE) {
            const std::size_t start = start_in(page_, verbatim_.empty() ? text : verbatim_);
            verbatim_ = page_.substr(start, end_in(page_, text) - start);
        } else {
            finish_verbatim();
            read_colon_fence(page_.substr(start_in(page_, text)));
        }
        position_ = end_in(page_, text);
    }

    void add(Reference::Kind kind, std::string_view url) {
        // A URL that had escapes is a copy. One from `[label]: url` is where its definition is.
        const std::size_t offset = is_in_page(url)
                                       ? start_in(page_, url)
                                       : std::min(page_.find('[', position_), page_.size());
        references_.push_back({.kind = kind, .target = url_path(url), .offset = offset});
    }

    /// ```mermaid, and also ```{mermaid} and ```{ .mermaid }
    bool add_diagram(std::string_view info, std::string_view code) {
        const auto names = words(info, " \t{}.:,");
        const std::string tool = names.empty() ? "" : diagram_tool(names.front());
        if (!tool.empty())
            references_.push_back({.kind = Reference::Kind::diagram,
                                   .target = tool,
                                   .offset = is_in_page(info) ? start_in(page_, info) : position_,
                                   .code = code});
        return !tool.empty();
    }

    /// Reads the HTML gathered so far. MkDocs renders the Markdown inside `<figure markdown>`.
    void finish_verbatim() {
        static const Pattern holds_markdown(R"(\A\s*<\w[^>]*\smarkdown\b)");
        const std::string_view html = std::exchange(verbatim_, {});
        append(references_, html_references(page_, html));
        if (holds_markdown.find(html))
            read_nested(html, flags_ | MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS);
    }

    void read_colon_fence(std::string_view rest) {
        static const Pattern fence(R"(\A:{3,}(\{(?:image|figure)\}.*)((?:\n.+)*))");
        if (const Match match = rest.starts_with(":::") ? fence.find(rest) : Match())
            read_directive(match[1], match[2]);
    }

    /// MyST's ```{figure} img/call.svg
    void read_directive(std::string_view info, std::string_view body) {
        static const Pattern directive(R"(^\{([\w:-]+)\}\s*(.*))");
        static const Pattern alt(R"((?m)^[ \t]*:?alt:[ \t]*\S)");
        const Match match = directive.find(info);
        const std::string_view name = match[1];
        if (is_one_of(name, {"image", "figure", "include"})) {
            add(name == "include" ? Reference::Kind::inclusion : Reference::Kind::image, match[2]);
            references_.back().has_alt_text = static_cast<bool>(alt.find(body));
        } else if (name == "eval-rst") {
            append(references_, rst_references(page_, body));
        } else if (match && !contains(name, "code") && !contains(name, "literal")) {
            read_nested(body, flags_);
        }
    }

    void read_nested(std::string_view part, unsigned flags) {
        constexpr int deepest = 8;
        if (depth_ < deepest && !part.empty())
            MarkdownReader(page_, references_, depth_ + 1).read(part, flags);
    }

    std::string_view page_;
    References& references_;
    int depth_;
    unsigned flags_ = 0;
    std::size_t position_ = 0;
    std::optional<std::size_t> image_; ///< The one whose alt text is being read.
    std::string_view fence_;           ///< What follows the backticks of the current code block.
    std::string_view verbatim_;        ///< The stretch of code or HTML that is being read.
};

} // namespace

std::string diagram_tool(std::string_view name) {
    const std::string plain = replace_all(to_lower(name), "kroki-", "");
    if (plain == "mermaid")
        return "Mermaid";
    if (is_one_of(plain, {"plantuml", "puml", "uml"}))
        return "PlantUML";
    return is_one_of(plain, {"dot", "graphviz", "digraph", "graph"}) ? "Graphviz" : "";
}

References markdown_references(std::string_view page) {
    // MkDocs indents the contents of admonitions and tabs, which CommonMark would take for code.
    static const Pattern admonition(R"((?m)^[ \t]*(?:!!!|\?\?\?\+?|===[!+]*|:[ ]{2})[ ]\S)");
    // Snippets and mdBook's includes are expanded before Markdown is read.
    static const Pattern inclusion(
        R"((?:(?<!;)--8<--[ \t]+["']|(?<!\\)\{\{#include[ \t]+)([^"':}\n]+))");
    // MDX loads a picture as a module.
    static const Pattern loading(
        R"((?:\bfrom[ \t]+|\b(?:require|useBaseUrl)\()["']([^"'\n]+\.svg)["'])");
    References references;
    MarkdownReader(page, references)
        .read(page, MD_FLAG_TABLES | (admonition.find(page) ? MD_FLAG_NOINDENTEDCODEBLOCKS : 0));
    for (const Pattern* pattern : {&inclusion, &loading})
        for (const Match& match : pattern->find_all(page))
            references.push_back({.kind = Reference::Kind::inclusion,
                                  .target = std::string(trim(match[1])),
                                  .offset = start_in(page, match[1])});
    return references;
}

} // namespace figrender
