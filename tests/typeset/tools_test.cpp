// SVG as drawing tools write it. browser_test.cpp compares the pictures.

#include "base/base64.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "typeset/typesetting.hpp"
#include "typeset/web_font.hpp"

namespace figrender::test {

TEST_CASE("all of a file's problems are reported at once") {
    try {
        typeset(picture("<image href='a.png'/>\n<style>g:has(a){}</style>\n<text "
                        "rotate='9'>a</text>\n<text>\U0010FFFD</text>"));
        FAIL("it was accepted");
    } catch (const InputError& error) {
        std::vector<int> lines;
        for (const Diagnostic& diagnostic : error.diagnostics())
            lines.push_back(diagnostic.location.line);
        CHECK(lines == std::vector{2, 3, 4, 5});
    }
}

TEST_CASE("what an image would not run or fetch is left out, and said to be") {
    const auto [body, says] = GENERATE(table<std::string, std::string>(
        {{"<script>secret()</script>", "script"},
         {"<rect onclick='secret()'/>", "script"},
         {"<a href=' java&#9;script:secret()'><rect/></a>", "script"},
         {"<foreignObject width='99' height='30'><a "
          "href='javascript:secret()'>x</a></foreignObject>",
          "script"},
         {"<style>@import url(https://example.org/secret.css);</style>", "style sheet"},
         {"<style>@keyframes secret{to{opacity:0}} rect{animation:secret 1s}</style><rect/>",
          "animation"},
         {"<style>@font-face{font-family:Far;src:url(https://example.org/secret.woff2)}</"
          "style><text y='20' font-family='Far'>a</text>",
          "'Far'"}}));
    const Typeset result = typeset(picture(body));
    CHECK_THAT(result.svg, !Has("secret"));
    REQUIRE(result.warnings.size() == 1);
    CHECK_THAT(result.warnings[0].message, Has(says));
}

TEST_CASE("CSS that changes nothing in a still picture leaves no trace") {
    CHECK(typeset(picture("<style>@keyframes k{to{fill:red}} .none{animation:k 1s} "
                          ".none:hover{fill:red} rect::after{fill:red} "
                          "@media print{rect{fill:red}} @media (min-width:9px){.none{fill:red}} "
                          "rect{transition:fill 1s;--v:1}</style>"
                          "<flowRoot><flowPara/></flowRoot><rect/>"))
              .svg == typeset(picture("<rect/>")).svg);
}

TEST_CASE("a damaged or oversized embedded font is refused") {
    const std::string format = GENERATE("ttf", "woff", "woff2");
    const std::string font = web_font(format);
    std::vector<std::string> damaged{font.substr(0, font.size() * 9 / 10), font.substr(0, 30)};
    if (format != "ttf")
        damaged.push_back(std::string(font).replace(16, 1, "\x7F"));
    for (const std::string& bytes : damaged)
        CHECK_THAT(error_from([&] {
                       typeset(picture("<style>@font-face{font-family:F;src:url(data:;base64," +
                                       to_base64(bytes) + ")}</style>"));
                   }).message,
                   Has("embedded font 'F'"));
}

TEST_CASE("Times and Arial keep their widths only in text that another program laid out") {
    const auto width = [](const char* family, bool keeps_metrics) {
        const std::string out =
            typeset(picture(std::string("<text y='99' font-size='100' font-family='") + family +
                            "'>nn</text>"),
                    {.keeps_metrics = keeps_metrics})
                .svg;
        return std::string(svg::parse(out).children.at(1).get("textLength"));
    };
    CHECK(width("Times", true) == "100");
    CHECK(width("Arial", true) == "111.23");
    CHECK(width("Courier New", true) == "120.02");
    CHECK(width("Arial", false) == width("sans-serif", false));
    CHECK(width("Liberation Sans", false) == width("sans-serif", false));
}

TEST_CASE("a label that is wider than its tool measured is fitted, not cut") {
    const std::string out =
        typeset(picture("<foreignObject width='40' height='30'><div "
                        "style='white-space:nowrap'>much too long</div></foreignObject>"))
            .svg;
    CHECK(shows(out, "much too long"));
    CHECK_THAT(out, Has("scale(0.3"));
}

} // namespace figrender::test
