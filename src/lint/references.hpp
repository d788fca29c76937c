#pragma once

// Finding the files that a page refers to.

#include <string>
#include <string_view>
#include <vector>

namespace figrender::lint {

struct Reference {
    enum class Kind {
        image,
        link,     ///< Or anything else that leads to a file and has no alt text.
        inclusion ///< Its path starts from a folder that only the site's plug-ins know.
    };

    Kind kind = Kind::image;
    std::string target; ///< Without URL escapes, query or fragment.
    bool has_alt_text = false;
    bool is_raw_html = false;
    std::size_t offset = 0;
};

using References = std::vector<Reference>;

/// In Markdown, its HTML and its MyST directives; not in code or comments.
References markdown_references(std::string_view page);

/// The directives in `part`, a view of `page`; not those in literal blocks or comments.
References rst_references(std::string_view page, std::string_view part);

/// The tags in `part`, a view of `page`.
References html_references(std::string_view page, std::string_view part);

/// The path that a URL names.
std::string url_path(std::string_view url);

} // namespace figrender::lint
