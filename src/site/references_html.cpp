#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "site/references.hpp"

#include <charconv>

namespace figrender {

References html_references(std::string_view page, std::string_view part) {
    static const Pattern tag(
        R"((?is)<!--.*?-->|<(img|a|object|embed|source|iframe)\s((?:"[^"]*"|'[^']*'|[^>])*+)>)");
    static const Pattern attribute(R"re(([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"']+))re");
    References references;
    for (const Match& element : tag.find_all(part)) {
        const bool is_image = to_lower(element[1]) == "img";
        Reference reference{.kind = is_image ? Reference::Kind::image : Reference::Kind::link,
                            .is_raw_html = true};
        for (const Match& match : attribute.find_all(element[2])) {
            const std::string name = to_lower(match[1]);
            const std::string_view value = trim(match[2], "\"' \t\n");
            if (name == "alt")
                reference.has_alt_text = !value.empty();
            if (!value.empty() &&
                (is_one_of(name, {"src", "href", "data"}) || (name == "srcset" && !is_image))) {
                reference.target = url_path(replace_all(value, "&amp;", "&"));
                reference.offset = start_in(page, value);
            }
        }
        if (!reference.target.empty())
            references.push_back(std::move(reference));
    }
    return references;
}

std::string url_path(std::string_view url) {
    url = url.substr(0, url.find_first_of("?#"));
    std::string path;
    while (!url.empty()) {
        const std::string_view digits = url.substr(1, 2);
        unsigned char byte = 0;
        const bool is_escape =
            url.front() == '%' && digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        path += is_escape ? static_cast<char>(byte) : url.front();
        url.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
}

} // namespace figrender
