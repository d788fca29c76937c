#include "producers/producer.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/reader.hpp"
#include "project/marker.hpp"

#include <pugixml.hpp>

namespace figrender::copied {
namespace {

/// Asks far less than `svg::parse`, because a copy is the way to publish what that refuses.
/// `text` may be in any encoding that keeps ASCII as it is.
void check_is_svg(std::string_view text, const std::string& path) {
    const auto error_at = [&](std::ptrdiff_t offset, const std::string& message, const char* hint) {
        const int line = locate(path, text, static_cast<std::size_t>(offset)).line;
        return InputError({path, line}, message, hint);
    };
    constexpr const char* not_svg = "restore it from git, or export it again as plain SVG";
    reject_merge_conflict(text, path);
    pugi::xml_document document;
    // As a fragment, so that text outside the root is kept, and not passed over.
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(),
                             pugi::parse_fragment | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    const pugi::xml_node root = document.first_child();
    if (parsed && !root)
        throw error_at(0, trim(text).empty() ? "this file is empty" : "there is no <svg> element",
                       not_svg);
    if (root && split(root.name(), ':').back() != "svg")
        throw error_at(root.offset_debug(), "this is not SVG: it does not start with <svg>",
                       not_svg);
    if (!parsed)
        throw error_at(parsed.offset,
                       "this is not well-formed XML: " + to_lower(parsed.description()),
                       "a browser would not show it; if the file is cut short, export it again");
    if (const pugi::xml_node more = root.next_sibling())
        throw error_at(more.offset_debug(), "there is more after </svg>",
                       "a browser would not show it; one file holds one picture");
}

class CopyingProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const std::string& path = task.source.path;
        const auto bytes = task.reader.read_source_bytes(path);
        const bool is_utf16 = declares_unicode(*bytes) && !bytes->starts_with("\xEF\xBB\xBF");
        check_is_svg(is_utf16 ? decode_unicode(*bytes, path) : *bytes, path);
        Result<Product> result;
        result.value.drawings.push_back(
            {.language = task.source.languages.front(), .verbatim = *bytes});
        return result;
    }
};

} // namespace

const Reader& reader() {
    static const Reader reads_nothing;
    return reads_nothing;
}

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<CopyingProducer>();
}

} // namespace figrender::copied
