#include "producers/drawn/labelled_picture.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/markup_labels.hpp"
#include "svg/parse.hpp"
#include "text/breaks.hpp"
#include "typeset/flatten.hpp"
#include "typeset/typeset.hpp"

#include <fmt/format.h>

namespace figrender::drawn {
namespace {

using catalog::Label;

/// dot and Visio give every group a title: its name in the graph, or that of its stencil.
bool is_named_by_its_tool(const Node& group) {
    static const Pattern visio_id(R"(^(?:shape|group)\d+-\d+$)");
    return is_one_of(group.get("class"), {"graph", "cluster", "node", "edge"}) ||
           visio_id.find(group.get("id"));
}

Label::Asked asked_as_description(std::string_view text, bool is_shape_name) {
    static const Pattern made_up(R"(^(?:\S+[-._]\d+)"                                // Sheet.12
                                 R"(|(?:Canvas|Layer|Page|Artboard|图层|画布) ?\d+)" // Layer 1
                                 R"(|[!-~]*[\d_][!-~]*)$)");                         // path42a
    if (!catalog::has_letters(text))
        return Label::Asked::never;
    return is_shape_name || made_up.find(text) ? Label::Asked::if_listed : Label::Asked::always;
}

/// As a message quotes it.
std::string abridged(std::string_view text) {
    constexpr std::size_t longest = 80;
    const std::vector<std::size_t> ends = grapheme_ends(text);
    return quote_string(ends.size() > longest ? std::string(text.substr(0, ends[longest])) + "…"
                                              : std::string(text));
}

std::string without_spaces(std::string_view text) {
    static const Pattern space(R"([\s\p{Z}]++)");
    return space.replace_in(text, [](const Match&) { return ""; });
}

std::string plain_text_of(const std::vector<Node>& nodes) {
    return join(transformed(nodes, svg::text_of), "");
}

} // namespace

bool is_column(const std::vector<std::string>& lines) {
    return lines.size() > 1 && std::ranges::all_of(lines, [](const std::string& line) {
               return count_cjk_letters(line) == 1 && to_code_points(line).size() == 1;
           });
}

LabelledPicture::LabelledPicture(std::string_view source, const std::string& language,
                                 const std::string& own_language)
    : root(svg::parse(source)) {
    Pieces pieces(root, source);
    embedded_fonts = typeset::flatten(root, findings, language, own_language);
    // Each label is shaped in the language that it turns out to be in.
    root.take("lang");
    root.take("xml:lang");
    scene_ = fit::scene_of(root, typeset::root_style(root, {.keeps_metrics = true}));
    letterings_ = svg_letterings(fit::Outlines(scene_), source);
    for (const fit::Text& text : scene_.texts)
        if (text.is_html())
            letterings_.push_back(html_lettering(text, source));
    for (std::size_t i = 0; i < letterings_.size(); ++i)
        add_passages(i, language == own_language, pieces);
    add_descriptions(root, false, source, pieces);
    svg::for_each_element(root, [&](Node& parent) {
        for (Node& child : parent.children)
            add_descriptions(child, child.name == "title" && is_named_by_its_tool(parent), source,
                             pieces);
    });
    for (Entry& entry : entries_)
        entry.letters = without_spaces(without_markup(entry.label.text));
    stop_asking_for_repeats();
    std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.label.offset; });
}

void LabelledPicture::add_passages(std::size_t index, bool is_in_own_language, Pieces& pieces) {
    Lettering& lettering = letterings_[index];
    const fit::Text& text = *lettering.label.originals.front();
    const bool needs_no_translation = text.showing == fit::Text::Showing::hidden ||
                                      (text.is_for_one_language && !is_in_own_language);
    for (const Passage& passage : lettering.passages) {
        Label label{.text = passage.message,
                    .context = catalog::text_context.text(),
                    .asked = !passage.has_letters   ? Label::Asked::never
                             : needs_no_translation ? Label::Asked::if_listed
                                                    : Label::Asked::always,
                    .write = [read = passage.read](std::string_view translation) {
                        return join(transformed(read(translation), plain_text_of), " ");
                    }};
        pieces.complete(label, passage.start, passage.end, passage.parts);
        entries_.push_back({std::move(label),
                            [&](std::string_view translation) {
                                passage.put(passage.read(translation), lettering.label.translation);
                            },
                            index});
    }
}

void LabelledPicture::add_descriptions(Node& element, bool is_shape_name, std::string_view source,
                                       Pieces& pieces) {
    static const Pattern attribute(R"re(\saria-label\s*=\s*(?:"([^"]*+)"|'([^']*+)'))re");
    const auto add = [&](std::string_view text, catalog::ContextWord context,
                         std::string_view written, const std::function<void(std::string)>& put) {
        const auto plain = [](std::string_view translation) {
            return plain_text_of(Markup().read(translation));
        };
        Label label{.text = Markup().write({{on_one_line(text)}}),
                    .context = context.text(),
                    .asked = asked_as_description(trim(text), is_shape_name),
                    .write = plain};
        if (label.text.empty())
            return;
        pieces.complete(label, start_in(source, written), end_in(source, written), {});
        entries_.push_back(
            {std::move(label), [=](std::string_view translation) { put(plain(translation)); }});
    };
    const auto [start, content_start, content_end, end] = element.extent;
    if (is_one_of(element.name, {"title", "desc"}))
        add(svg::text_of(element), element.name == "title" ? catalog::ContextWord("title") : "desc",
            source.substr(content_start, content_end - content_start),
            [&element](std::string text) {
                element.children = {svg::character_data(std::move(text))};
            });
    if (element.has("aria-label") && !element.is_html()) {
        const std::string_view tag = source.substr(start, content_start - start);
        const std::string_view value = attribute.find(tag).first_group();
        add(element.get("aria-label"), "aria-label", value.empty() ? tag : value,
            [&element](std::string text) { element.attributes["aria-label"] = std::move(text); });
    }
}

/// Visio describes each shape by the text in it.
void LabelledPicture::stop_asking_for_repeats() {
    std::set<std::string_view> drawn;
    for (const Entry& entry : entries_)
        if (entry.lettering)
            drawn.insert(entry.letters);
    for (Entry& entry : entries_)
        if (!entry.lettering && !entry.label.is_optional() && drawn.contains(entry.letters))
            entry.label.asked = Label::Asked::if_listed;
}

void LabelledPicture::translate_repeats() {
    std::map<std::string_view, std::string_view> drawn;
    for (const Entry& entry : entries_)
        if (entry.lettering && !entry.translation.empty())
            drawn.try_emplace(entry.letters, entry.translation);
    for (const Entry& entry : entries_)
        if (const auto found = drawn.find(entry.letters);
            !entry.lettering && entry.translation.empty() && found != drawn.end())
            entry.put(escape_markup(found->second));
}

catalog::Labels LabelledPicture::labels() const {
    return transformed(entries_, &Entry::label);
}

const FontSet& LabelledPicture::with_embedded(const FontSet& fonts) {
    return embedded_fonts.empty() ? fonts : own_fonts_.emplace(fonts, embedded_fonts);
}

void LabelledPicture::measure_rooms(const FontSet& fonts, const fit::Languages& languages) {
    const bool is_from_cjk = han_forms_of(languages.original).has_value();
    std::vector<double> lengths(letterings_.size());
    for (const Entry& entry : entries_) {
        if (!entry.lettering)
            continue;
        lengths[*entry.lettering] += static_cast<double>(entry.letters.size());
        // Any Latin will do. It shows that a column would be turned.
        if (!entry.label.is_optional() && (!is_from_cjk || has_cjk(entry.letters)))
            entry.put("x");
    }
    const std::vector<double> rooms = fit::measure_rooms(
        scene_, transformed(letterings_, &Lettering::label), with_embedded(fonts), languages);
    // The passages of one label share its room as they do now.
    for (Entry& entry : entries_)
        if (entry.lettering && !entry.letters.empty())
            entry.label.room = rooms[*entry.lettering] * static_cast<double>(entry.letters.size()) /
                               lengths[*entry.lettering];
}

void LabelledPicture::translate(std::size_t label, std::string_view translation) {
    Entry& entry = entries_.at(label);
    entry.translation = entry.label.write(translation);
    entry.put(translation);
}

std::vector<LabelledPicture::Problem> LabelledPicture::fit(const FontSet& fonts,
                                                           const fit::Languages& languages) {
    translate_repeats();
    std::vector<fit::Label> labels = transformed(letterings_, &Lettering::label);
    for (fit::Label& label : labels)
        if (const Node& original = *label.originals.front()->node;
            label.translation && original.has("aria-label"))
            label.translation->attributes["aria-label"] = original.get("aria-label");
    const std::vector<fit::Outcome> outcomes =
        fit_labels(scene_, labels, with_embedded(fonts), languages);

    // Of a label's passages, the longest has most to give.
    std::map<std::size_t, std::size_t> blamed;
    for (std::size_t i = 0; i < entries_.size(); ++i)
        if (const Entry& entry = entries_[i]; entry.lettering && !entry.translation.empty())
            if (std::size_t& longest = blamed.try_emplace(*entry.lettering, i).first->second;
                entry.translation.size() > entries_[longest].translation.size())
                longest = i;
    std::vector<Problem> problems;
    // Of the labels that one entry serves, the one with the least room speaks for all.
    struct Misfit {
        std::size_t label = 0;
        std::size_t excess = 0;
    };
    std::map<std::pair<std::string, std::string>, Misfit> worst; // By text and translation.
    for (const auto& [lettering, label] : blamed) {
        const fit::Outcome& outcome = outcomes[lettering];
        if (outcome.error)
            problems.push_back({label, *outcome.error});
        if (Misfit& so_far = worst[{entries_[label].label.text, entries_[label].translation}];
            outcome.excess > so_far.excess)
            so_far = {label, outcome.excess};
    }
    for (const auto& [texts, found] : worst)
        if (found.excess > 0)
            problems.push_back({found.label, misfit(entries_[found.label], found.excess)});
    std::ranges::stable_sort(problems, {}, &Problem::label);
    return problems;
}

Diagnostic LabelledPicture::misfit(const Entry& entry, std::size_t excess) {
    const std::size_t length = grapheme_ends(entry.translation).size();
    return {.severity = Severity::warning,
            .message =
                fmt::format("{} does not fit in the place of {}: it has {}, and about {} would fit",
                            abridged(entry.translation), abridged(entry.label.text),
                            count_of(length, "character"), length - std::min(length, excess)),
            .hint = "shorten it, or give the label more room in the drawing",
            .rule = "does-not-fit"};
}

} // namespace figrender::drawn
