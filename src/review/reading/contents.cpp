#include "review/reading/contents.hpp"

#include "base/colour.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "review/reading/labels.hpp"
#include "review/reading/parts.hpp"
#include "svg/names.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace figrender::review {
namespace {

using shapes::Painted;
using svg::Node;

bool is_seen(const Painted& shape) {
    return shape.bounds.width + shape.bounds.height > 0 && (is_filled(shape) || is_stroked(shape));
}

/// As PlantUML's source has it. Empty for an element that is not the icon of a class's member.
std::string_view visibility_sign(const Node& element) {
    const std::string_view modifier = element.get("data-visibility-modifier");
    for (const auto& [word, sign] : {std::pair("PUBLIC", "+"),
                                     {"PRIVATE", "-"},
                                     {"PROTECTED", "#"},
                                     {"PACKAGE", "~"},
                                     {"IE", "*"}})
        if (modifier.starts_with(word))
            return sign;
    return {};
}

/// With the lines that stand over it. Of a label above an arrow, the last line is the nearest.
std::string lines_down_to(const std::vector<Label>& labels, Index last) {
    std::string lines = labels[last].text;
    for (Index i = last; i > 0 && continues_below(labels[i - 1].box, labels[i].box); --i)
        lines.insert(0, labels[i - 1].text + '\n');
    return lines;
}

/// Shares out what a picture paints among its named groups, and keeps the rest.
class ContentsReader {
public:
    ContentsReader(const raster::Picture& picture, bool uses_names)
        : picture_(picture), looks_(picture.root), paintwork_(shapes::paintwork_of(picture.root)) {
        if (uses_names)
            find_groups(picture.root, {});
    }

    Contents read() {
        read_labels();
        read_shapes();
        std::erase_if(groups_, [](const NamedGroup& group) {
            return group.shapes.empty() && group.labels.empty();
        });
        add_named_parts(contents_, groups_, looks_);
        add_guessed_parts(contents_, loose_shapes_, looks_);
        // Among lifelines, a note or a divider lies in a frame only by the chance of its width.
        const bool has_messages = std::ranges::any_of(contents_.parts, &Part::is_message);
        for (Part& part : contents_.parts)
            if (has_messages
                    ? part.is_message
                    : part.kind == Part::Kind::element && (part.caption || !part.is_guessed))
                part.container = container_of(part);
        find_links(picture_.root, "");
        contents_.descriptions = {words_in("title"), words_in("desc")};
        return std::move(contents_);
    }

private:
    struct Owner {
        std::optional<std::size_t> group;
        std::string_view sign;
    };

    void find_groups(const Node& element, Owner owner) {
        if (is_named(element)) {
            owner.group = groups_.size();
            groups_.push_back({&element});
        }
        if (owner.sign.empty())
            owner.sign = visibility_sign(element);
        if (owner.group)
            owners_.emplace(&element, owner);
        for (const Node& child : element.children)
            find_groups(child, owner);
    }

    /// A link may lie in its element's group or round it.
    void find_links(const Node& element, std::string_view owner) {
        if (owners_.contains(&element) && element.has(svg::name_attribute))
            owner = element.get(svg::name_attribute);
        if (element.name == "a" && element.has("href")) {
            const bool wraps_element = !element.children.empty() &&
                                       owners_.contains(&element.children.front()) &&
                                       element.children.front().has(svg::name_attribute);
            const std::string_view name =
                wraps_element ? element.children.front().get(svg::name_attribute) : owner;
            contents_.links.emplace(element.get("href"), svg::is_numbered_name(name) ? "" : name);
        }
        for (const Node& child : element.children)
            find_links(child, owner);
    }

    std::string words_in(std::string_view element) const {
        const std::vector<Node>& children = picture_.root.children;
        const auto found = std::ranges::find(children, element, &Node::name);
        return found == children.end() ? "" : std::string(trim(svg::text_of(*found)));
    }

    Owner owner_of(const Painted& painted) const {
        const auto found = owners_.find(painted.node);
        return found == owners_.end() ? Owner() : found->second;
    }

    void read_labels() {
        for (auto& [label, ink, start] : labels_of(picture_, paintwork_, looks_)) {
            const auto group = ink.empty() ? std::nullopt : owner_of(*ink.front()).group;
            ink_.insert(ink.begin(), ink.end());
            if (label.is_icon && !group)
                continue;
            (group ? groups_[*group].labels : contents_.loose_labels)
                .push_back(contents_.labels.size());
            if (label.order > 0)
                label.text.insert(0, owner_of(paintwork_[label.order - 1]).sign);
            contents_.labels.push_back(std::move(label));
        }
    }

    void read_shapes() {
        constexpr double margin_of_paper = 0.02;
        const svg::Rect whole = view_box(picture_.root).value_or(svg::Rect());
        contents_.background = {whole};
        if (const auto paper = parse_css_colour(css::background_of(picture_.root));
            paper && paper->alpha > 0)
            contents_.background.look.colours = {to_css(*paper) + " fill"};
        for (std::size_t order = 0; order < paintwork_.size(); ++order) {
            const Painted& shape = paintwork_[order];
            const Owner owner = owner_of(shape);
            if (shape.is_text() || ink_.contains(&shape) || !owner.sign.empty() || !is_seen(shape))
                continue;
            const bool is_paper =
                loose_shapes_.empty() && is_filled(shape) && !is_stroked(shape) &&
                shape.kind == Painted::Kind::shape &&
                shape.bounds.grown(1 + whole.width * margin_of_paper).encloses(whole);
            if (is_paper)
                contents_.background.look.colours = looks_.of_shape(shape).colours;
            else
                (owner.group ? groups_[*owner.group].shapes : loose_shapes_)
                    .push_back({&shape, order});
        }
    }

    /// A named element lies only in another, and not in a note, whose pointer can stretch its box.
    std::optional<Index> container_of(const Part& part) const {
        const svg::Rect box = part.is_message ? shapes::bounds_of(part.line) : part.box;
        std::optional<Index> smallest;
        for (Index i = 0; i < contents_.parts.size(); ++i) {
            const Part& other = contents_.parts[i];
            if (other.kind != Part::Kind::element || other.shapes.empty() ||
                other.is_guessed != (part.is_guessed || part.is_message) ||
                !other.box.encloses(box.grown(1)) ||
                (part.is_guessed && box.grown(nearly_the_same).encloses(other.box)) ||
                svg::is_numbered_name(other.name))
                continue;
            if (!smallest || contents_.parts[*smallest].box.encloses(other.box))
                smallest = i;
        }
        return smallest;
    }

    const raster::Picture& picture_;
    Looks looks_;
    std::vector<Painted> paintwork_;
    std::vector<NamedGroup> groups_;
    std::unordered_map<const Node*, Owner> owners_;
    std::unordered_set<const Painted*> ink_;
    std::vector<Drawn> loose_shapes_;
    Contents contents_;
};

} // namespace

std::string Contents::name_of(Index part) const {
    const Part& named = parts[part];
    if (named.kind == Part::Kind::arrow) {
        const std::string words = words_of(named);
        return course_of(named) + (words.empty() ? "" : ": " + replace_all(words, "\n", " "));
    }
    if (!named.caption) {
        const bool has_own_name = !named.name.empty() && !svg::is_numbered_name(named.name);
        return has_own_name
                   ? named.name
                   : '(' + (named.shapes.empty() ? "…" : named.shapes.front().look.outline) + ')';
    }
    const Label& first = labels[*named.caption];
    const Label* const next =
        *named.caption + 1 < labels.size() ? &labels[*named.caption + 1] : nullptr;
    const bool has_second_line = next && continues_below(first.box, next->box) &&
                                 named.box.holds(next->box.centre()) &&
                                 next->look.size == first.look.size &&
                                 next->box.y - first.box.bottom() < first.box.height / 3;
    return has_second_line ? first.text + ' ' + next->text : first.text;
}

std::string Contents::course_of(const Part& arrow) const {
    const auto end = [&](std::size_t i) {
        const std::string& port = arrow.ports.at(i);
        return (arrow.ends.at(i) ? name_of(*arrow.ends.at(i)) : "…") +
               (port.empty() ? "" : '[' + port + ']');
    };
    if (arrow.heads[0].empty())
        return end(0) + (arrow.heads[1].empty() ? " – " : " → ") + end(1);
    return arrow.heads[1].empty() ? end(1) + " → " + end(0) : end(0) + " ↔ " + end(1);
}

std::string Contents::words_of(const Part& part) const {
    if (part.is_guessed && part.caption)
        return part.kind == Part::Kind::arrow ? lines_down_to(labels, *part.caption)
                                              : labels[*part.caption].text;
    std::vector<std::string> lines;
    std::set<std::string_view> seen;
    for (const Index label : part.labels)
        if (!labels[label].is_icon && seen.insert(labels[label].text).second)
            lines.push_back(labels[label].text);
    return join(lines, "\n");
}

bool has_names(const Node& root) {
    // Stock PlantUML's names are not told apart outside ASCII. Only it leaves line numbers.
    bool has_name = false;
    bool has_line_number = false;
    svg::for_each_element(root, [&](const Node& element) {
        has_name |= element.has(svg::name_attribute);
        has_line_number |= element.has("data-source-line");
    });
    return has_name && !has_line_number;
}

Contents contents_of(const raster::Picture& picture, bool uses_names) {
    return ContentsReader(picture, uses_names).read();
}

bool continues_below(const svg::Rect& above, const svg::Rect& line) {
    constexpr double widest_gap = 0.6; // In lines. A blank line ends a label.
    const double gap = line.y - above.y - above.height;
    return std::abs(gap) < line.height * widest_gap && line.x < above.x + above.width &&
           above.x < line.x + line.width;
}

std::optional<svg::Point> tip_of_pointer(const Shape& shape) {
    constexpr double widest_base = 12;
    constexpr double least_detour = 1.5; // Its two sides, against its base.
    for (const auto& [points, is_closed] : shape.contours) {
        for (std::size_t i = 2; i < points.size(); ++i) {
            const double base = distance(points[i - 2], points[i]);
            const double sides =
                distance(points[i - 2], points[i - 1]) + distance(points[i - 1], points[i]);
            if (base > 0 && base < widest_base && sides > least_detour * base)
                return points[i - 1];
        }
    }
    return std::nullopt;
}

} // namespace figrender::review
