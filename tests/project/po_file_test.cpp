#include "project/entry_index.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

const std::string utf8_header =
    "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n";

/// What it says, without how it is written.
std::vector<std::string> meaning_of(const std::string& text) {
    std::vector<std::string> entries;
    for (const PoEntry& entry : parse_po(text, "a.po").entries)
        entries.push_back(entry.context + '|' + entry.text + '|' + entry.translation +
                          (entry.is_fuzzy ? "|fuzzy" : "") +
                          (entry.is_obsolete ? "|obsolete" : ""));
    return entries;
}

RunResult through_msgcat(const std::string& text) {
    const TemporaryFolder folder;
    write_file(folder.path() / "a.po", text);
    return run({{"msgcat", "--no-wrap", "--force-po", folder.path() / "a.po"}});
}

} // namespace

TEST_CASE("a catalog says to us what it says to gettext, however it is written") {
    const std::string text =
        utf8_header +
        GENERATE(as<std::string>(), "msgid \"a\" msgstr \"b\" msgid \"c\" msgstr \"d\"",
                 "msgid\n\n\"a\"\n  \"b\"\nmsgstr\"\"\"中\" # why\n",
                 "#, c-format,fuzzy\n#| msgid \"old\"\nmsgctxt \"x\"\nmsgid \"a\"\nmsgstr \"b\"\n",
                 "#, no-wrap fuzzy\nmsgid \"a\" msgstr \"b\"\n#! fuzzy\nmsgid \"c\" msgstr \"d\"",
                 "# fuzzy\nmsgid \"a\"\r\nmsgstr \"b\"\r\n",
                 R"(msgid "\"\\\t\n" msgstr "\344\270\255\x41 \1011")",
                 "msgid \"a\\\nb\"\nmsgstr \"c\"\n",
                 "msgid \"a\"\nmsgstr \"b\"\n\n#, fuzzy\n#~| msgid \"x\"\n#~ msgctxt \"c\"\n#~ "
                 "msgid \"\"\n#~ \"a\"\n#~ msgstr \"d\"\n");
    CAPTURE(text);
    const RunResult plain = through_msgcat(text);
    REQUIRE(plain.status == 0);
    CHECK(meaning_of(text).size() > 1);
    CHECK(meaning_of(text) == meaning_of(plain.output));
}

TEST_CASE("what gettext refuses is an error at its line") {
    const auto [damage, line] = GENERATE(table<std::string, int>({
        {"msgid \"a\"\n", 4},
        {"msgstr \"a\"\n", 4},
        {"msgid \"a\"\n# between\nmsgstr \"b\"\n", 5},
        {"msgid \"a\"\nmsgstr\n", 5},
        {"msgid \"a\"\nmsgstr “b”\n", 5},
        {"msgid \"a\"\nmsgstr \"say \"no\" now\"\n", 5},
        {"msgid \"a\"\nmsgstr \"C:\\dir\"\n", 5},
        {"msgid \"a\"\nmsgstr \"b\\", 5},
        {"#~ msgid \"a\"\nmsgstr \"b\"\n", 5},
        {"msgid \"a\"\nmsgstr \"b\"\n#~ msgid \"a\"\n#~ msgstr \"c\"\n", 6},
    }));
    const std::string text = utf8_header + damage;
    CAPTURE(text);
    CHECK(through_msgcat(text).status != 0);
    CHECK(error_from([&] { parse_po(text, "a.po"); }).location == Location{"a.po", line});
}

TEST_CASE("the state of an entry follows what is drawn, and not how it is written") {
    const auto state_in = [](const std::string& text, std::string_view message = "a") {
        return EntryIndex(parse_po(text, "a.po"))[entry_key("C4", message)].state;
    };
    const std::string one = "msgctxt \"C4\"\nmsgid \"a\"\nmsgstr \"bc\"\n";
    const std::string other = "msgctxt \"C4\"\nmsgid \"x\"\nmsgstr \"y\"\n";
    CHECK(state_in(one) ==
          state_in(utf8_header + other + "# why\nmsgctxt \"C4\" msgid \"a\" msgstr \"b\" \"c\""));
    CHECK(state_in(one) != state_in("#, fuzzy\n" + one));
    CHECK(state_in(one) != state_in("msgctxt \"C4\"\nmsgid \"a\"\nmsgstr \"b\"\n"));
    CHECK(state_in("#~ msgctxt \"C4\" msgid \"a\" msgstr \"bc\"") == 0);
    CHECK(state_in(one + other, "") == state_in(other + one, ""));
    CHECK(state_in(one + other, "") != state_in(one, ""));
}
