#pragma once

// Finding the files that a page refers to, and the diagrams that are written in it.

#include <string>
#include <string_view>
#include <vector>

namespace figrender {

struct Reference {
    enum class Kind {
        image,
        link,      ///< Or anything else that leads to a file and has no alt text.
        inclusion, ///< Its path starts from a folder that only the site's plug-ins know.
        diagram    ///< A fence or a directive that the site draws. Its target is the tool's name.
    };

    Kind kind = Kind::image;
    std::string target; ///< Without URL escapes, query or fragment.
    bool has_alt_text = false;
    bool is_raw_html = false;
    std::size_t offset = 0;
    std::string_view code; ///< Of a diagram: a view of the page.
};

using References = std::vector<Reference>;

/// In Markdown, its HTML and its MyST directives; not in code or comments.
References markdown_references(std::string_view page);

/// The directives in `part`, a view of `page`; not those in literal blocks or comments.
References rst_references(std::string_view page, std::string_view part);

/// The tags in `part`, a view of `page`.
References html_references(std::string_view page, std::string_view part);

/// "Mermaid", "PlantUML" or "Graphviz", for the name of a fence or a directive. Empty for any
/// other.
std::string diagram_tool(std::string_view name);

/// The path that a URL names.
std::string url_path(std::string_view url);

} // namespace figrender
