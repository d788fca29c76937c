#include "base/base64.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "review/report.hpp"

#include <fmt/format.h>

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

std::string panels(const Change& change) {
    const double widest =
        std::max(change.before ? change.before->width : 0, change.after ? change.after->width : 0);
    const bool is_same = change.kind == Change::Kind::same_picture;
    std::string html;
    if (change.before && !is_same)
        html += panel("Before", "image/svg+xml", change.before->svg, change.before->width, widest);
    if (change.after)
        html += panel(is_same ? "Before and after" : "After", "image/svg+xml", change.after->svg,
                      change.after->width, widest);
    if (change.pixels && !is_same)
        html +=
            panel("Changed pixels", "image/png", change.pixels->png, change.pixels->width, widest);
    html = "<div class=\"pictures\">\n" + html + "</div>\n";
    return is_same ? "<details><summary>Picture</summary>\n" + html + "</details>\n" : html;
}

std::string label_list(const Change& change) {
    std::string items;
    for (const std::string& label : change.removed_labels)
        items += "<li><del>" + html_text(label) + "</del></li>\n";
    for (const std::string& label : change.added_labels)
        items += "<li><ins>" + html_text(label) + "</ins></li>\n";
    return items.empty() ? items
                         : fmt::format("<ul class=\"labels\" lang=\"{}\">\n{}</ul>\n",
                                       html_text(change.language), items);
}

std::string notice(std::string_view text) {
    return text.empty() ? "" : "<p class=\"notice\">" + html_text(text) + "</p>\n";
}

std::string section(const Report& report, const Change& change, std::size_t number) {
    std::string html = fmt::format(
        "<section id=\"figure-{}\" class=\"{}\">\n<h2>{}</h2>\n<p>{}{}</p>\n", number,
        name_of(change.kind), html_text(change.path), describe(change),
        change.source.empty() ? "" : " · source <code>" + html_text(change.source) + "</code>");
    for (const std::string& problem : change.problems)
        html += notice(problem);
    return html + notice(drift_notice(report, change)) + label_list(change) + panels(change) +
           "</section>\n";
}

} // namespace

std::string to_html(const Report& report) {
    std::string html = fmt::format(
        "<!doctype html>\n{0}\n{1}<title>{2}</title>\n<style>\n{3}</style>\n<h1>{2}</h1>\n"
        "<p>The working tree against <code>{4}</code> ({5:.12}).</p>\n{6}",
        report_marker, page_head, tally(report), embedded::report_style, html_text(report.revision),
        report.commit, notice(stale_notice(report)));
    if (report.changes.empty())
        return html;

    html += "<ol>\n";
    for (std::size_t number = 0; const Change& change : report.changes)
        html += fmt::format("<li><a href=\"#figure-{}\">{}</a> {}</li>\n", ++number,
                            html_text(change.path), describe(change));
    html += "</ol>\n<p>Changed pixels show <del>ink removed</del> and <ins>ink added</ins>.</p>\n"
            "<input type=\"checkbox\" id=\"full\"> <label for=\"full\">Full size</label>\n";
    for (std::size_t number = 0; const Change& change : report.changes)
        html += section(report, change, ++number);
    return html;
}

} // namespace figrender::review
