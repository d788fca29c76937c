#include "producers/plantuml/reading/wording.hpp"

#include "base/pattern.hpp"
#include "producers/plantuml/reading/creole.hpp"

namespace figrender::plantuml {
namespace {

using Kind = CreoleToken::Kind;

struct ProseWriter {
    std::string_view source;
    Prose prose;

    void copy(std::string_view written) {
        prose.text += written;
        for (std::size_t i = 0; i < written.size(); ++i)
            prose.offsets.push_back(start_in(source, written) + i);
    }

    void put_instead(std::string_view written, std::string_view drawn) {
        prose.text += drawn;
        prose.offsets.resize(prose.text.size(), start_in(source, written));
    }

    /// Only the words at the edges of code matter: they meet the prose around it.
    void add_code(std::string_view code) {
        static const Pattern edges(R"(^([A-Za-z0-9_]*+)(.*?)([A-Za-z0-9_]*+(?:\(\))?)$)");
        const Match match = edges.find(code);
        copy(match[1]);
        if (!match[2].empty())
            put_instead(match[2], not_prose);
        copy(match[3]);
    }

    void add(std::string_view creole) {
        for (const auto& [kind, written, inner] : tokenize_creole(creole)) {
            if (kind == Kind::text) {
                copy(written);
            } else if (kind == Kind::line_break) {
                put_instead(written, "\n");
            } else if (kind == Kind::code) {
                add_code(inner);
            } else if (kind == Kind::other_tag) {
                copy(written.substr(0, 1));
                add(written.substr(1));
            } else if (!inner.empty()) {
                add(inner);
            } else if (kind != Kind::emphasis && kind != Kind::formatting) {
                put_instead(written, not_prose);
            }
        }
    }
};

} // namespace

Prose prose_of(std::string_view source, std::string_view creole) {
    ProseWriter writer{source};
    writer.add(creole);
    return writer.prose;
}

} // namespace figrender::plantuml
