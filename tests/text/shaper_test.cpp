#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"

#include <algorithm>
#include <cmath>

using namespace figrender;
using namespace figrender::test;

namespace {

const FontSet& default_fonts() {
    static const FontSet fonts;
    return fonts;
}

/// The family of each glyph, with repeats dropped.
std::string families_in(const std::string& text, const TextStyle& style,
                        const FontSet& fonts = default_fonts()) {
    std::vector<std::string> families;
    for (const Glyph& glyph : shape(fonts, text, style).glyphs)
        if (families.empty() || families.back() != glyph.face->info().families.front())
            families.push_back(glyph.face->info().families.front());
    return join(families, " | ");
}

std::vector<std::uint32_t> glyph_ids(const std::string& text, const TextStyle& style) {
    std::vector<std::uint32_t> ids;
    for (const Glyph& glyph : shape(default_fonts(), text, style).glyphs)
        ids.push_back(glyph.id);
    return ids;
}

} // namespace

TEST_CASE("glyphs and advances are those of hb-shape") {
    struct Sample {
        const char* text;
        TextStyle style;
        const char* file;
        int index;
    };
    for (const Sample& sample : std::initializer_list<Sample>{
             {"AVATAR office, To é", {.language = "en"}, "NotoSans-Regular.ttf", 0},
             {"Wavy fjord",
              {.weight = 700, .italic = true, .language = "en"},
              "NotoSans-BoldItalic.ttf",
              0},
             {"a->b != 0",
              {.families = "Monospaced", .language = "en"},
              "NotoSansMono-Regular.ttf",
              0},
             {"AVATAR To",
              {.families = "Noto Sans SC", .language = "en"},
              "NotoSansCJK-Regular.ttc",
              2},
             {"骨直角令，“订单”。", {.language = "zh-CN"}, "NotoSansCJK-Regular.ttc", 2},
             {"骨直角令", {.weight = 700, .language = "zh-TW"}, "NotoSansCJK-Bold.ttc", 3},
             {"骨直角令", {.language = "zh-HK"}, "NotoSansCJK-Regular.ttc", 4},
             {"骨直角令", {.language = "ja"}, "NotoSansCJK-Regular.ttc", 0},
             {"창고", {.language = "ko"}, "NotoSansCJK-Regular.ttc", 1},
             {"👩‍💻✅", {.language = "en"}, "NotoColorEmoji.ttf", 0}}) {
        std::vector<std::string> ours;
        for (const Glyph& glyph : shape(default_fonts(), sample.text, sample.style).glyphs)
            ours.push_back(
                std::to_string(glyph.id) + '+' +
                format_number(glyph.advance / sample.style.size * glyph.face->units_per_em(), 0));
        const RunResult theirs = run(
            {{"hb-shape", "--no-glyph-names", "--no-clusters",
              "--language=" + sample.style.language, "--face-index=" + std::to_string(sample.index),
              resource_folder() / "fonts" / sample.file, sample.text},
             {},
             Environment{{"LC_ALL", "C.UTF-8"}}});
        CHECK('[' + join(ours, "|") + "]\n" == theirs.output);
    }
}

TEST_CASE("the language picks the Han forms, even against the family's region") {
    const auto forms = [](const char* language) {
        return glyph_ids("骨直角令", {.families = "Noto Sans SC", .language = language});
    };
    CHECK(forms("zh") != forms("zh-TW"));
    CHECK(forms("zh") != forms("ja"));
    CHECK(forms("ja") != forms("zh-TW"));
    CHECK(forms("en") == forms("zh"));
    CHECK(glyph_ids("骨直角令", {.language = "en",
                                 .fallback_forms = guess_han_forms("棚の在庫")}) == forms("ja"));
    CHECK(guess_han_forms("창고 倉庫") == HanForms::korean);
}

TEST_CASE("quotation marks are full-width only in CJK prose") {
    const auto width = [](const char* text, const char* language) {
        return shape(default_fonts(), text,
                     {.families = "Noto Sans SC", .size = 10, .language = language})
            .width;
    };
    CHECK(width("“", "zh") == 10);
    CHECK(width("“", "en") < 5);
    CHECK(width("don’t", "zh") == width("don’t", "en"));
}

TEST_CASE("fallback is per grapheme") {
    CHECK(families_in("a仓b", {}) == "Noto Sans | Noto Sans CJK SC | Noto Sans");
    CHECK(families_in("a仓", {.families = "Courier New", .language = "ja"}) ==
          "Noto Sans Mono | Noto Sans Mono CJK JP");
    CHECK(families_in("1 ⚠️", {}) == "Noto Sans | Noto Color Emoji");
    CHECK(families_in("1️⃣", {}) == "Noto Color Emoji");
    CHECK(families_in("⚠", {}) != "Noto Color Emoji");
    CHECK(families_in("⨁", {}) == "Noto Sans Math");
    CHECK(families_in("a", {.families = "Times New Roman"}) == "Noto Serif");
    CHECK(families_in("a", {.families = "'Absent', 'source han sans sc', serif"}) ==
          "Noto Sans CJK SC");
    CHECK(shape(default_fonts(), "a\u200B\U000F0001\tb", {}).uncovered == U"\U000F0001");
}

TEST_CASE("right-to-left text is reordered") {
    const std::string text = "a \u202Ebc\u202C d";
    CHECK(glyph_ids(text, {}) == glyph_ids("a cb d", {}));
    CHECK(shape(default_fonts(), text, {}).has_right_to_left);
}

TEST_CASE("a face with no italic is slanted") {
    const Glyph glyph = shape(default_fonts(), "中", {.italic = true}).glyphs.at(0);
    CHECK_FALSE(glyph.face->info().italic);
    const auto top_left = [&](bool is_slanted) {
        std::vector<OutlinePoint> points;
        for (const OutlineSegment& segment : glyph.face->outline(glyph.id, is_slanted))
            points.insert(points.end(), segment.points.begin(), segment.points.end());
        return std::ranges::min(points, {}, [](OutlinePoint at) { return std::pair(at.y, at.x); });
    };
    const OutlinePoint upright = top_left(false);
    const OutlinePoint slanted = top_left(true);
    CHECK(slanted.y == upright.y);
    CHECK(slanted.x == Approx(upright.x - upright.y / 4.0).margin(1));
}

TEST_CASE("a project's fonts come first, and fill gaps") {
    const Sandbox box(Files{{"broken.ttf", "version https://git-lfs"}});
    const fs::path hebrew = fs::read_symlink(resource_folder() / "fonts/NotoSans-Regular.ttf")
                                .replace_filename("NotoSansHebrew-Regular.ttf");
    const auto own = [](const fs::path& file) {
        return ProjectFont{file, std::make_shared<const std::string>(read_file(file).value())};
    };
    CHECK(shape(default_fonts(), "שלום", {}).uncovered.size() == 4);

    const FontSet fonts({own(hebrew), own(resource_folder() / "fonts/NotoSans-Bold.ttf")});
    CHECK(families_in("שלום", {}, fonts) == "Noto Sans Hebrew");
    CHECK(shape(fonts, "a", {}).glyphs.at(0).face->origin() == Face::Origin::project);
    CHECK_THAT(error_from([&] { FontSet({own(box.root() / "broken.ttf")}); }).hint, Has("git lfs"));
    CHECK_THAT(error_from([&] { FontSet(box.root(), {}); }).hint, Has("quickstart.sh"));
}

TEST_CASE("lines break by Unicode's strict rules") {
    const auto marked = [](std::string text, const char* language) {
        const auto offsets = line_break_offsets(text, language);
        for (auto offset = offsets.rbegin(); offset != offsets.rend(); ++offset)
            text.insert(*offset, "|");
        return text;
    };
    CHECK(marked("核对（夜间），签字。", "zh") == "核|对|（夜|间），|签|字。");
    CHECK(marked("称为“订单”的", "en") == "称|为|“订|单”|的");
    CHECK(marked("チェックー", "ja") == "チェッ|クー");
    CHECK(marked("two words", "en") == "two |words");
}
