#include "base/memory_file_system.hpp"
#include "base/strings.hpp"
#include "catalog/merge.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;
using catalog::Catalog;

namespace {

Catalog catalog_from(const std::string& text) {
    const FileTree files{"/project", std::make_shared<MemoryFileSystem>()};
    files.write("a.zh.po", text);
    InputReader reader(files);
    return Catalog::read(reader, "a.zh.po").value_or(Catalog());
}

std::string updated(const std::string& old, const std::string& body,
                    const catalog::Memory& memory = {}) {
    catalog::Original original = read_as(".puml", uml(body));
    original.path = "a.puml";
    return merge(catalog_from(old), {original}, memory).write("zh");
}

const char* const checked_order =
    "# Agreed with sales\nmsgid \"check the order\"\nmsgstr \"核对订单\"\n";

} // namespace

TEST_CASE("an update keeps translations and comments, and a second one changes nothing") {
    const std::string once = updated(checked_order, "a -> b : pay\na -> b : check the order");
    CHECK_THAT(once, Has("#: a.puml:2\nmsgid \"pay\"\nmsgstr \"\"\n"));
    CHECK_THAT(once, Has("# Agreed with sales\n#: a.puml:3\n"
                         "msgid \"check the order\"\nmsgstr \"核对订单\"\n"));
    CHECK(updated(once, "a -> b : pay\na -> b : check the order") == once);
}

TEST_CASE("a reworded label gets its old translation as fuzzy, with the previous wording") {
    CHECK_THAT(updated(checked_order, "a -> b : check no order"),
               Has("# Agreed with sales\n#: a.puml:2\n#, fuzzy\n#| msgid \"check the order\"\n"
                   "msgid \"check no order\"\nmsgstr \"核对订单\"\n"));
}

TEST_CASE("the translation of a removed label returns with the label") {
    const std::string without = updated(checked_order, "a -> b : pay");
    CHECK_THAT(without, Has("#~ msgstr \"核对订单\""));
    CHECK(updated(without, "a -> b : check the order") ==
          updated(checked_order, "a -> b : check the order"));
}

TEST_CASE("what is translated elsewhere is suggested, and not yet drawn") {
    CHECK_THAT(updated("", "a -> b : pay", {{"pay", {"付款", "b.zh.po"}}}),
               Has("#. Suggested from b.zh.po\n#: a.puml:2\n#, fuzzy\n"
                   "msgid \"pay\"\nmsgstr \"付款\"\n"));
}

TEST_CASE("a damaged catalog is an error at its line") {
    const auto [damage, line] = GENERATE(table<std::string, int>({
        {"msgid \"open\nmsgstr \"\"\n", 5},
        {"<<<<<<< HEAD\n", 5},
        {"msgid \"check the order\"\nmsgstr \"again\"\n", 5},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n", 6},
        {"msgid \"a\"\nmsgstr \"\\377\"\n", 6},
        {"msgid \"a\"\nmsgstr \"\xFF\"\n", 6},
    }));
    const std::string text = checked_order + ('\n' + damage);
    const Location place = error_from([&] { catalog_from(text); }).location;
    CAPTURE(text);
    CHECK(place.path == "a.zh.po");
    CHECK(place.line == line);
}

TEST_CASE("an update keeps how a catalog is wrapped, its flags, the notes of others and its last "
          "comments") {
    const std::string label = "every night" + repeated(" and then again", 8);
    const std::string catalog =
        updated("", "") +
        "\n#. Shown on the wall screen\n#: a.puml:2\n#, max-length:20, read-only\nmsgid \"" +
        label + "\"\nmsgstr \"\"\n\"每晚\"\n\"归档\"\n\n# Checked in March.\n";
    CHECK(updated(catalog, "a -> b : " + label) == catalog);
    CHECK_THAT(updated(catalog, "a -> b : " + label + " too"),
               Has("#. Shown on the wall screen\n") &&
                   Has("#, fuzzy, max-length:20, read-only\n") && Has("# Checked in March.\n"));
    CHECK_THAT(updated(catalog, "a -> b : pay"),
               Has("#. Shown on the wall screen\n#, max-length:20, read-only\n#~ msgid"));
}

TEST_CASE("entries that share a line lose nothing in an update") {
    const std::string catalog = GENERATE(
        as<std::string>(),
        "msgid \"say \\\"hi\\\"\" msgstr \"甲\"\nmsgid \"two words\"\nmsgstr \"乙\"\n",
        "msgid \"say \\\"hi\\\"\"\nmsgstr \"甲\" msgid \"gone\" msgstr \"无\"\nmsgid \"two "
        "words\"\nmsgstr \"乙\"\n",
        "msgid \"say \\\"hi\\\"\"\nmsgstr \"甲\" # why\nmsgid \"two words\"\nmsgstr \"乙\"\n");
    const std::string body = "a -> b : say \"hi\"\nb -> a : two words";
    const std::string once = updated(catalog, body);
    CHECK(catalog_from(once).find("", "say \"hi\"")->translation == "甲");
    CHECK(catalog_from(once).find("", "two words")->translation == "乙");
    CHECK(updated(once, body) == once);
}
