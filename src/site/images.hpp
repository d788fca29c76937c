#pragma once

// How each site builder turns the image path on a page into a file.

#include "site/site.hpp"

namespace figrender {

struct ImageRequest {
    std::string page;     ///< Relative to the project root.
    std::string target;   ///< As the page has it, once decoded from a URL.
    std::string language; ///< That the page is built in, as the site spells it; may be empty.
    bool is_raw_html = false;
};

/// The root-relative files that the builder tries, in order; `site` is null for a page that is in
/// none. There are none if the target depends on where the site is served.
std::vector<std::string> image_candidates(const Site* site, const ImageRequest& request);

struct DroppedImage {
    std::string reason;
    std::string hint;
};

/// Why the page will not show `file`, though it is the first of the candidates that exists.
std::optional<DroppedImage> why_dropped(const Site& site, const ImageRequest& request,
                                        const std::string& file);

/// What Sphinx's `figure_language_filename` makes of `image`, for a page in `page_folder`.
std::string sphinx_translated_name(const Site& site, const std::string& image,
                                   const std::string& page_folder, const std::string& language);

} // namespace figrender
