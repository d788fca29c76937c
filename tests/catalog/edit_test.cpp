#include "base/strings.hpp"
#include "catalog/edit.hpp"
#include "support/catch.hpp"

using namespace figrender;

namespace {

std::string edited(const std::string& bytes, const std::string& context, const std::string& text) {
    return catalog::with_translation(bytes, "a.po", {context, text, "新 \"词\""});
}

} // namespace

TEST_CASE("an edit changes its own entry and no other byte") {
    const std::string line_end = GENERATE("\n", "\r\n");
    const auto with_ends = [&](const std::string& text) {
        return replace_all(text, "\n", line_end);
    };
    const std::string before = "\uFEFF#  odd\nmsgid   \"x\"\nmsgstr \"\"\n\"y\"\n\n\n";
    const std::string after = "\n\n#~ msgid \"z\"\n#~ msgstr \"w\"\n# the end";
    const std::string fresh = R"(msgstr "新 \"词\"")";
    const auto [old_entry, new_entry] = GENERATE_COPY(table<std::string, std::string>({
        {"# why\nmsgid \"a\"\nmsgstr \"\"\n\"b\"", "# why\nmsgid \"a\"\n" + fresh},
        {"# why\n#: a.puml\n#, fuzzy, max-length:9\n#| msgid \"A\"\nmsgid \"\"\n\"a\"\nmsgstr "
         "\"b\"",
         "# why\n#: a.puml\n#, max-length:9\nmsgid \"\"\n\"a\"\n" + fresh},
        {"# why\n#~ msgid \"a\"\n#~ msgstr \"b\"", "# why\nmsgid \"a\"\n" + fresh},
        {"msgid \"q\"\nmsgstr \"r\"", "msgid \"q\"\nmsgstr \"r\"\n\nmsgid \"a\"\n" + fresh},
    }));
    CHECK(edited(with_ends(before + old_entry + after), "", "a") ==
          with_ends(before + new_entry + after));
}

TEST_CASE("a figure's own entry goes after the general one, so that branches do not collide") {
    CHECK(edited("msgid \"a\"\nmsgstr \"b\"\n\nmsgid \"c\"\nmsgstr \"d\"\n", "guide/call", "a") ==
          "msgid \"a\"\nmsgstr \"b\"\n\nmsgctxt \"guide/call\"\nmsgid \"a\"\nmsgstr \"新 "
          "\\\"词\\\"\"\n\n"
          "msgid \"c\"\nmsgstr \"d\"\n");
}
