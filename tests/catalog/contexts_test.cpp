#include "catalog/contexts.hpp"
#include "support/catch.hpp"

#include <set>

using namespace figrender;

TEST_CASE("every word that a released catalog may hold as its msgctxt is still there") {
    // Add to this list. Never change or remove a word: users' translations would be lost.
    const std::set<std::string_view> released{
        "C4",     "action",      "aria-label",      "arrow",       "block",  "box",
        "branch", "cell",        "change of state", "connector",   "corner", "declaration",
        "desc",   "description", "dimension",       "divider",     "edge",   "embedded diagram",
        "entry",  "header",      "instant",         "lane",        "layer",  "legend",
        "line",   "mark",        "member",          "month",       "name",   "node",
        "note",   "reference",   "separator",       "short month", "task",   "text",
        "title",  "verbatim",    "weekday",         "group"};
    std::set<std::string_view> known;
    for (const auto& [word, meaning] : catalog::context_words)
        known.insert(word);
    CHECK(known == released);
}
