// Random edits to real figures: `diff` must report each of them, and nothing else.

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "review/comparing/edits.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <random>

namespace figrender::test {
namespace {

using Action = review::Edit::Action;
using Thing = review::Edit::Thing;

enum class EditKind { label, swap, arrow, colour, removal };

/// One form of line that can be edited. The pattern's groups are what comes before the label, the
/// label's first line, and the rest.
struct LineForm {
    std::string extension;
    Pattern pattern;
    std::vector<std::pair<std::string, std::string>> other_arrows;
    std::vector<std::pair<std::string, std::string>> colours;
    bool can_be_removed = true;
};

const std::vector<LineForm>& line_forms() {
    const std::string words = R"(([\p{L}][^\\<>"\[\]{}*/_~|;:,#$%]*?))";
    static const std::vector<LineForm> forms{
        {".puml",
         Pattern(R"(^(\s*\w+ --?> \w+ ?: ))" + words + R"(((?:\\n.*)?)$)"),
         {{" -> ", " --> "}, {" --> ", " x--> "}},
         {{" -> ", " -[#A01020]> "}, {" --> ", " -[#A01020]-> "}}},
        {".puml",
         Pattern(R"(^(\s*\w+ (?:"[^"]*" )?(?:<\|--|\*--|o--|\.\.>) (?:"[^"]*" )?\w+ ?: ))" + words +
                 R"(((?:\\n.*)?)$)"),
         {{" <|-- ", " *-- "}, {" *-- ", " o-- "}, {" o-- ", " <|-- "}, {" ..> ", " --> "}},
         {{"-- ", "-[#A01020]- "}, {" ..> ", " .[#A01020].> "}}},
        {".puml",
         Pattern(R"(^(\s*:))" + words + R"(((?:\\n.*)?;)$)"),
         {},
         {{";\n", "; <<#A01020>>\n"}}},
        {".puml", Pattern(R"(^(\s*(?:.*\) then|else) \())" + words + R"((\))$)"), {}, {}, false},
        {".puml",
         Pattern(R"(^(\s*(?:participant|rectangle|component|state|class) "))" + words +
                 R"((.*" as \w+)$)"),
         {},
         {{"\n", " #A01020\n"}},
         false},
        {".dot",
         Pattern(R"(^(\s*\S+ -> \S+ \[label="))" + words + R"((".*\];?)$)"),
         {{"]", ", arrowhead=odiamond]"}},
         {{"]", ", color=\"#A01020\"]"}}},
        {".yaml",
         Pattern(R"(^(\s*- \{from: \w+, to: \w+, label: (?:\{en: )?))" + words +
                 R"(((?:,.*)?\})$)"),
         {{", style: later", ", dashed: false, style: later"}, {"{from", "{dashed: true, from"}},
         {}}};
    return forms;
}

/// A line that can be edited. Its label has been given a tag, by which an edit is traced to it.
struct EditableLine {
    const LineForm* form = nullptr;
    std::size_t line = 0;
    std::string tag;
    std::string start, label, rest;

    std::string written() const { return start + label + rest + '\n'; }
};

struct Expected {
    EditKind kind;
    std::vector<std::string> tags;
};

class EditableSource {
public:
    EditableSource(const std::string& path, std::string_view text) {
        for (const std::string_view line : split(text, '\n'))
            lines_.push_back(std::string(line) + '\n');
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            for (const LineForm& form : line_forms()) {
                const Match match = path.ends_with(form.extension)
                                        ? form.pattern.find(trim(lines_[i], "\n"))
                                        : Match();
                if (!match)
                    continue;
                const std::string tag = fmt::format("Q{}q", i);
                sites_.push_back({&form, i, tag, std::string(match[1]),
                                  tag + ' ' + std::string(match[2]), std::string(match[3])});
                lines_[i] = sites_.back().written();
                break;
            }
        }
    }

    std::string text() const { return join(lines_, ""); }
    std::size_t sites() const { return sites_.size(); }

    /// Nothing if the line that it picks cannot have that kind of edit.
    std::optional<Expected> edit(EditKind kind, std::mt19937& random) {
        std::swap(sites_[random() % sites_.size()], sites_.back());
        EditableLine site = sites_.back();
        Expected expected{kind, {site.tag}};
        std::string& line = lines_[site.line];
        if (kind == EditKind::label) {
            site.label = site.tag + (random() % 2 == 0 ? " 改" : " something that takes more room");
            line = site.written();
        } else if (kind == EditKind::swap) {
            const auto other = std::ranges::find(sites_, site.form, &EditableLine::form);
            if (other->line == site.line)
                return std::nullopt;
            std::swap(site.label, other->label);
            line = site.written();
            lines_[other->line] = other->written();
            expected.tags.push_back(other->tag);
            sites_.erase(other);
        } else if (kind == EditKind::removal) {
            if (!can_remove(site))
                return std::nullopt;
            line = "\n";
        } else if (!replace_first(line, kind == EditKind::arrow ? site.form->other_arrows
                                                                : site.form->colours)) {
            return std::nullopt;
        }
        sites_.pop_back();
        return expected;
    }

private:
    /// Other lines may hang on a message, as an activation or a note does.
    bool can_remove(const EditableLine& site) const {
        static const Pattern dependent(
            R"(^\s*(?:activate|deactivate|destroy|create|note|return|else|end|stop|detach|repeat|->|\}))");
        return site.form->can_be_removed && !dependent.find(lines_.at(site.line + 1)) &&
               !contains(lines_.at(site.line - 1), "create");
    }

    static bool replace_first(std::string& line,
                              const std::vector<std::pair<std::string, std::string>>& choices) {
        for (const auto& [from, to] : choices) {
            if (const std::size_t at = line.find(from); at != std::string::npos) {
                line.replace(at, from.size(), to);
                return true;
            }
        }
        return false;
    }

    std::vector<std::string> lines_;
    std::vector<EditableLine> sites_;
};

std::string tag_in(const std::string& text) {
    static const Pattern tag(R"(Q\d+q)");
    return std::string(tag.find(text)[0]);
}

bool accounts_for(const Expected& expected, const review::Edit& edit) {
    const std::string words = edit.before.text + ' ' + edit.after.text;
    if (std::ranges::none_of(expected.tags,
                             [&](const std::string& tag) { return contains(words, tag); }))
        return false;
    switch (expected.kind) {
    case EditKind::label:
        return edit.action == Action::reworded;
    case EditKind::swap:
        // A label that wraps anew in the other's place is no longer the same lines.
        return edit.action == Action::swapped || edit.action == Action::moved ||
               (edit.action == Action::reworded &&
                !contains(edit.after.text, tag_in(edit.before.text)));
    case EditKind::arrow:
        return edit.thing == Thing::arrow && edit.action == Action::restyled;
    case EditKind::colour:
        return edit.action == Action::recoloured && contains(edit.after.detail, "#A01020");
    case EditKind::removal:
        return edit.action == Action::removed;
    }
    return false;
}

std::vector<review::Edit> edits_between(const std::string& before, const std::string& after) {
    static const FontSet fonts;
    return review::differences_between(raster::outline_picture(before, fonts),
                                       raster::outline_picture(after, fonts))
        .edits;
}

std::string listed(const std::vector<review::Edit>& edits) {
    return join(transformed(edits,
                            [](const review::Edit& edit) {
                                return describe(edit) + ": " + describe(edit.before) + " | " +
                                       describe(edit.after);
                            }),
                "\n");
}

void check_edits(const std::vector<Expected>& made, std::vector<review::Edit> reported) {
    INFO(listed(reported));
    for (const Expected& expected : made) {
        CAPTURE(expected.kind, expected.tags);
        // Two neighbours have traded places once either has moved.
        for (const std::string& tag : expected.tags)
            CHECK(std::ranges::any_of(reported, [&](const review::Edit& edit) {
                return accounts_for(
                    edit.action == Action::moved ? expected : Expected{expected.kind, {tag}}, edit);
            }));
    }
    // Where a step of an activity is taken out, a new arrow closes the gap.
    auto gaps = std::ranges::count_if(reported, [](const review::Edit& edit) {
        return edit.thing == Thing::arrow && edit.action == Action::removed;
    });
    const bool has_lost_a_step = std::ranges::any_of(reported, [](const review::Edit& edit) {
        return edit.thing == Thing::element && edit.action == Action::removed;
    });
    std::erase_if(reported, [&](const review::Edit& edit) {
        return std::ranges::any_of(
                   made, [&](const Expected& expected) { return accounts_for(expected, edit); }) ||
               (has_lost_a_step && edit.thing == Thing::arrow && edit.action == Action::added &&
                --gaps > 0);
    });
    CHECK(listed(reported).empty());
}

std::string laid_out_anew(const std::string& path, const std::string& text) {
    if (path.ends_with(".yaml"))
        return text + "\nwidth: 520\n";
    if (path.ends_with(".dot"))
        return text.substr(0, text.rfind('}')) + "rankdir=RL; nodesep=0.9 }";
    return replace_all(text, "@enduml",
                       "skinparam nodesep 83\nskinparam ranksep 91\nskinparam padding 3\nskinparam "
                       "maxMessageSize 140\n@enduml");
}

/// Each source of `folder` is built as it is, laid out anew, and with `rounds` sets of edits.
void check_random_edits(const fs::path& folder, unsigned rounds) {
    const Sandbox box(Files{{"figrender.toml", "[graphviz]\nrender = true"}});
    std::map<std::string, std::vector<Expected>>
        variants; // By name, which starts with the original's.
    std::map<EditKind, int> tried;
    std::mt19937 random(27);
    for (int figure = 0; const std::string& path : list_files(folder)) {
        const std::string text = read_file(folder / path).value();
        const EditableSource original(path, text);
        if (original.sites() < 4 || contains(text, "!include") || contains(text, "\ninclude:"))
            continue;
        const std::string name = std::to_string(++figure);
        const std::string extension =
            path.ends_with(".yaml") ? ".fig.yaml" : fs::path(path).extension().string();
        box.write("figures/" + name + extension, original.text());
        box.write(fmt::format("figures/{}_anew{}", name, extension),
                  laid_out_anew(path, replace_all(original.text(), "\nwidth:", "\n#")));
        variants[name + "_anew"];
        for (unsigned round = 0; round < rounds; ++round) {
            EditableSource edited = original;
            std::vector<Expected>& made = variants[fmt::format("{}_{}", name, round)];
            for (const std::size_t wanted = 1 + random() % 3;
                 made.size() < wanted && edited.sites() > 1;)
                if (const auto expected = edited.edit(static_cast<EditKind>(random() % 5), random))
                    ++tried[made.emplace_back(*expected).kind];
            box.write(fmt::format("figures/{}_{}{}", name, round, extension), edited.text());
        }
    }
    REQUIRE(tried.size() == 5);
    box.build();
    for (const auto& [name, made] : variants) {
        CAPTURE(name);
        const std::string before = box.read("docs/img/" + name.substr(0, name.find('_')) + ".svg");
        const std::string after = box.read("docs/img/" + name + ".svg");
        CHECK((before.substr(before.find("-->")) != after.substr(after.find("-->"))));
        check_edits(made, edits_between(before, after));
    }
}

} // namespace

TEST_CASE("diff reports each random edit to our figures, and invents none") {
    check_random_edits(source_folder() / "tests/corpus/figures", seed_count(5));
}

TEST_CASE("corpus: diff reports each random edit to real figures, and invents none") {
    if (const auto shared = external_data("corpus/tileops/figures"))
        check_random_edits(*shared, seed_count(3));
}

} // namespace figrender::test
