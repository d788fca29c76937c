#include "base/base64.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "review/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace figrender::embedded {
extern const std::string_view report_style;
}

namespace figrender::review {
namespace {

constexpr std::string_view page_head = R"(<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";

std::string html_text(std::string_view text) {
    return escape_markup(repair_utf8(text));
}

/// An `<img>` runs no script, whatever it shows. Its `--share` of the widest picture in the row
/// keeps them all at one scale when the window is narrow.
std::string panel(std::string_view caption, std::string_view type, std::string_view bytes,
                  double width, double widest) {
    return fmt::format(R"(<figure><figcaption>{}</figcaption><img alt="{}" width="{:.0f}" )"
                       R"(style="--share:{:.2f}%" src="data:{};base64,{}"></figure>)"
                       "\n",
                       caption, caption, width, 100 * width / widest, type, to_base64(bytes));
}

std::string folded(std::string_view summary, const std::string& html) {
    return fmt::format("<details><summary>{}</summary>\n{}</details>\n", summary, html);
}

std::string row(const std::string& html, std::string_view more_classes = "") {
    return fmt::format("<div class=\"pictures{}\">\n{}</div>\n", more_classes, html);
}

std::string dark_panels(const DarkViews& dark) {
    const auto& [before, after] = dark;
    const double widest = std::max(before.width, after.width);
    return row(panel("Before, on a dark page", "image/svg+xml", before.svg, before.width, widest) +
                   panel("After, on a dark page", "image/svg+xml", after.svg, after.width, widest),
               " dark");
}

std::string panels(const Change& change) {
    const double widest =
        std::max(change.before ? change.before->width : 0, change.after ? change.after->width : 0);
    const bool is_same = change.kind == Change::Kind::same_picture ||
                         change.kind == Change::Kind::renamed ||
                         (change.dark && change.pixels && change.pixels->share == 0);
    std::string html;
    if (change.before && !is_same)
        html += panel("Before", "image/svg+xml", change.before->svg, change.before->width, widest);
    if (change.after)
        html += panel(is_same ? "Before and after" : "After", "image/svg+xml", change.after->svg,
                      change.after->width, widest);
    if (is_same)
        return folded("Picture", row(html));
    if (!change.pixels)
        return row(html);
    // An edit moves all that follows it, so then the pixels say little.
    const std::string pixels =
        panel("Changed pixels", "image/png", change.pixels->png, change.pixels->width, widest);
    return change.edits.empty() || change.rest == Rest::unnamed
               ? row(html + pixels)
               : row(html) + folded("Changed and moved pixels", row(pixels));
}

svg::Rect in_pixels(const View& view, const svg::Rect& place) {
    const svg::Point corner = view.to_pixels({place.x, place.y});
    return {corner.x, corner.y, place.width * view.to_pixels.a, place.height * view.to_pixels.d};
}

std::string words_of(const Edit::Side& side, const char* tag) {
    return side.exists ? fmt::format("<{0}>{1}</{0}>", tag, html_text(describe(side))) : "";
}

/// A window on a picture, which is the background of the class `picture` so that its bytes are
/// there once however many windows show it.
std::string close_up(const View& view, const std::string& picture, svg::Point centre,
                     const svg::Rect& window) {
    const double width = std::min(window.width, view.width);
    const double height = std::min(window.height, view.height);
    const auto share = [](double middle, double size, double whole) {
        return size < whole ? 100 * std::clamp((middle - size / 2) / (whole - size), 0.0, 1.0) : 0;
    };
    return fmt::format(R"(<div class="close-up {}" style="width:{:.0f}px;aspect-ratio:{:.3f};)"
                       R"(background-size:{:.2f}%;background-position:{:.2f}% {:.2f}%"></div>)",
                       picture, width, width / height, 100 * view.width / width,
                       share(centre.x, width, view.width), share(centre.y, height, view.height));
}

/// The edit with its surroundings, large enough to read and small enough to scan. An arrow that is
/// too long for that gets a window on each end.
std::string close_ups(const Change& change, const Edit& edit,
                      const std::array<std::string, 2>& pictures) {
    // In pixels.
    constexpr svg::Rect margins{.width = 160, .height = 100};
    constexpr svg::Rect smallest{.width = 440, .height = 130};
    constexpr svg::Rect largest{.width = 900, .height = 460};
    constexpr svg::Rect at_an_end{.width = 440, .height = 200};
    const std::array views{&change.before.value(), &change.after.value()};
    const std::array sides{&edit.before, &edit.after};
    const std::array places{in_pixels(*views[0], edit.before.place),
                            in_pixels(*views[1], edit.after.place)};
    const double width = std::max(places[0].width, places[1].width) + margins.width;
    const double height = std::max(places[0].height, places[1].height) + margins.height;
    const svg::Rect whole{.width = std::clamp(width, smallest.width, largest.width),
                          .height = std::clamp(height, smallest.height, largest.height)};
    std::string html;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const View& view = *views.at(i);
        const std::vector<svg::Point>& line = sides.at(i)->line;
        std::string windows;
        if (!line.empty() && (width > largest.width || height > largest.height))
            for (const svg::Point end : {line.front(), line.back()})
                windows += close_up(view, pictures.at(i), view.to_pixels(end), at_an_end);
        else if (edit.is_drawn())
            windows = close_up(view, pictures.at(i), places.at(i).centre(), whole);
        html += fmt::format("<figure><figcaption>{}</figcaption><div>{}</div></figure>\n",
                            words_of(*sides.at(i), i == 0 ? "del" : "ins"), windows);
    }
    return html;
}

std::string edit_list(const Change& change, std::size_t number) {
    constexpr std::size_t most_close_ups = 40;
    if (change.edits.empty())
        return {};
    const std::string before = fmt::format("before-{}", number);
    const std::string after = fmt::format("after-{}", number);
    std::string html = "<style>";
    for (const auto& [name, view] : {std::pair(before, &*change.before), {after, &*change.after}})
        html += fmt::format(".{}{{background-image:url(data:image/svg+xml;base64,{})}}", name,
                            to_base64(view->svg));
    html += fmt::format("</style>\n<ul class=\"edits\" lang=\"{}\">\n", html_text(change.language));
    for (const Edit& edit :
         std::span(change.edits).first(std::min(change.edits.size(), most_close_ups)))
        html += fmt::format("<li><h3>{}</h3>\n{}</li>\n", describe(edit),
                            close_ups(change, edit, {before, after}));
    if (change.edits.size() > most_close_ups)
        html += fmt::format("<li>{} more are marked below.</li>\n",
                            change.edits.size() - most_close_ups);
    return html + "</ul>\n";
}

std::string first_edits(const Change& change) {
    constexpr std::size_t most = 3;
    std::string html;
    for (const Edit& edit : std::span(change.edits).first(std::min(change.edits.size(), most)))
        html +=
            "<div>" + words_of(edit.before, "del") + ' ' + words_of(edit.after, "ins") + "</div>";
    return html;
}

std::string name_in_report(const Change& change) {
    return html_text(change.old_path.empty() ? change.path : change.old_path + " → " + change.path);
}

std::string notice(std::string_view text) {
    return text.empty() ? "" : "<p class=\"notice\">" + html_text(text) + "</p>\n";
}

std::string section(const Report& report, const Change& change, std::size_t number) {
    std::string html = fmt::format(
        "<section id=\"figure-{}\" class=\"{}\">\n<h2>{}</h2>\n<p>{}{}</p>\n", number,
        name_of(change.kind), name_in_report(change), describe(change),
        change.source.empty() ? "" : " · source <code>" + html_text(change.source) + "</code>");
    for (const std::string& problem : change.problems)
        html += notice(problem);
    for (const Drift& drift : drift_of(report, change))
        html += notice(drift.text());
    return html + edit_list(change, number) + (change.dark ? dark_panels(*change.dark) : "") +
           panels(change) + "</section>\n";
}

} // namespace

std::string to_html(const Report& report) {
    std::string html = fmt::format(
        "<!doctype html>\n{0}\n{1}<title>{2}</title>\n<style>\n{3}</style>\n<h1>{2}</h1>\n"
        "<p>The working tree against <code>{4}</code> ({5:.12}).</p>\n{6}",
        report_marker, page_head, tally(report), embedded::report_style, html_text(report.revision),
        report.commit,
        notice(report.stale_sources.empty()
                   ? ""
                   : stale_notice(report) + ' ' + join(report.stale_sources, ", ")));
    if (!report.toolchain_changes.empty())
        html += notice("The tools changed: " + join(report.toolchain_changes, "; "));
    if (report.changes.empty())
        return html;

    html += "<ol>\n";
    for (std::size_t number = 0; const Change& change : report.changes)
        html += fmt::format("<li><a href=\"#figure-{}\">{}</a> {}{}</li>\n", ++number,
                            name_in_report(change), describe(change), first_edits(change));
    html +=
        "</ol>\n"
        "<input type=\"checkbox\" id=\"full\"> <label for=\"full\">Full size</label> · Marks show "
        "what was <del>removed</del> and <ins>added</ins>.\n";
    for (std::size_t number = 0; const Change& change : report.changes)
        html += section(report, change, ++number);
    return html;
}

} // namespace figrender::review
