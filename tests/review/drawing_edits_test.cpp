// Random edits to drawings, which have no names: each must be reported where it was made.

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "review/comparing/edits.hpp"
#include "shapes/paintwork.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/parse.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <random>

namespace figrender::test {
namespace {

using Action = review::Edit::Action;

struct Splice {
    std::size_t start = 0;
    std::size_t end = 0;
    std::string text;
};

/// Something that can be edited, and where it is drawn.
struct Spot {
    svg::Rect place;
    svg::Extent extent;
};

struct MadeEdit {
    svg::Rect place;
    std::set<Action> reported_as;
};

const FontSet& drawing_fonts() {
    static const FontSet fonts;
    return fonts;
}

class EditableDrawing {
public:
    explicit EditableDrawing(std::string text)
        : text_(std::move(text)), picture_(raster::outline_picture(text_, drawing_fonts())) {
        find_labels();
        for (const shapes::Painted& shape : shapes::paintwork_of(picture_.root)) {
            const auto [start, content_start, content_end, end] = shape.node->extent;
            // A shape that <use> repeats lies in <defs>, and has no line of its own.
            const bool is_plain =
                start < end && shape.bounds.width + shape.bounds.height > 0 &&
                text_.compare(start + 1, shape.node->name.size(), shape.node->name) == 0 &&
                shape.kind == shapes::Painted::Kind::shape && ++uses_[start] == 1;
            if (is_plain && review::is_line(shape) && !shape.is_dashed())
                lines_.push_back({shape.bounds, shape.node->extent});
            else if (is_plain && review::is_filled(shape) && review::is_stroked(shape))
                shapes_.push_back({shape.bounds, shape.node->extent});
        }
        for (std::vector<Spot>* spots : {&lines_, &shapes_})
            std::erase_if(*spots, [&](const Spot& spot) { return uses_[spot.extent.start] > 1; });
    }

    const raster::Picture& picture() const { return picture_; }

    /// Makes one to three edits, each away from the others.
    raster::Picture edited(std::mt19937& random, std::vector<MadeEdit>& made) const {
        std::vector<Splice> splices;
        const auto pick = [&](const std::vector<Spot>& spots,
                              std::set<Action> actions) -> const Spot* {
            const Spot* const spot = spots.empty() ? nullptr : &spots[random() % spots.size()];
            if (!spot || std::ranges::any_of(made, [&](const MadeEdit& other) {
                    return other.place.grown(20).overlaps(spot->place.grown(1));
                }))
                return nullptr;
            made.push_back({spot->place, std::move(actions)});
            return spot;
        };
        // Each label may wrap anew in the other's place, and is then found line by line.
        const std::set as_a_swap{Action::swapped, Action::reworded, Action::moved, Action::removed};
        for (unsigned wanted = 1 + random() % 3; wanted > 0; --wanted) {
            const unsigned kind = random() % 5;
            if (const Spot* const label =
                    kind < 2 ? pick(labels_, kind == 0 ? std::set{Action::reworded} : as_a_swap)
                             : nullptr) {
                const Spot* const other = kind == 1 ? pick(labels_, as_a_swap) : nullptr;
                splices.push_back({label->extent.content_start, label->extent.content_end,
                                   other ? words_at(*other) : "zq 改"});
                if (other)
                    splices.push_back(
                        {other->extent.content_start, other->extent.content_end, words_at(*label)});
            } else if (const Spot* const line =
                           kind == 2 ? pick(lines_, {Action::restyled}) : nullptr) {
                splices.push_back(with_style(*line, "stroke-dasharray:4 2"));
            } else if (const Spot* const shape =
                           kind == 3 ? pick(shapes_, {Action::recoloured, Action::restyled})
                                     : nullptr) {
                splices.push_back(with_style(*shape, "fill:#A01020"));
            } else if (const Spot* const gone =
                           kind == 4
                               ? pick(shapes_, {Action::removed, Action::restyled, Action::moved})
                               : nullptr) {
                splices.push_back({gone->extent.start, gone->extent.end});
            }
        }
        std::ranges::sort(splices, std::greater(), &Splice::start);
        std::string text = text_;
        for (const Splice& splice : splices)
            text.replace(splice.start, splice.end - splice.start, splice.text);
        return raster::outline_picture(text, drawing_fonts());
    }

private:
    /// Those that are a whole line, and occur once.
    void find_labels() {
        std::multimap<std::string, svg::Extent> written;
        svg::Node source = svg::parse(text_);
        svg::for_each_element(source, [&](svg::Node& element) {
            // Browsers draw only the first branch.
            if (element.name == "switch" && !element.children.empty())
                element.children.resize(1);
            for (const svg::Node& child : element.children)
                if (!is_one_of(element.name, {"title", "desc"}) && !child.text.empty())
                    written.emplace(trim(child.text), child.extent);
        });
        const std::vector<review::Label> labels = review::contents_of(picture_).labels;

        for (const review::Label& label : labels)
            if (std::ranges::count(labels, label.text, &review::Label::text) == 1 &&
                written.count(label.text) == 1)
                labels_.push_back({label.box, written.lower_bound(label.text)->second});
    }

    std::string words_at(const Spot& label) const {
        return text_.substr(label.extent.content_start,
                            label.extent.content_end - label.extent.content_start);
    }

    Splice with_style(const Spot& shape, const std::string& declaration) const {
        static const Pattern style(R"re(\sstyle=(?:"[^"]*|'[^']*))re");
        const std::string_view tag = std::string_view(text_).substr(
            shape.extent.start, shape.extent.content_start - shape.extent.start);
        if (const Match old = style.find(tag))
            return {end_in(text_, old[0]), end_in(text_, old[0]), ';' + declaration + "!important"};
        const std::size_t after_name = shape.extent.start + tag.find_first_of(" \t\r\n");
        return {after_name, after_name, " style='" + declaration + "!important'"};
    }

    std::string text_;
    raster::Picture picture_;
    std::map<std::size_t, int> uses_;
    std::vector<Spot> labels_;
    std::vector<Spot> lines_;
    std::vector<Spot> shapes_;
};

bool lies_on(const review::Edit& edit, const MadeEdit& made) {
    // A longer label may wrap into more lines.
    const svg::Rect place = made.place.grown(edit.thing == review::Edit::Thing::label ? 30 : 4);
    return edit.before.place.overlaps(place) || edit.after.place.overlaps(place);
}

std::vector<std::string> described(const std::vector<review::Edit>& edits) {
    return transformed(edits, [](const review::Edit& edit) {
        return describe(edit) + ": " + describe(edit.before) + " | " + describe(edit.after);
    });
}

void check_drawings_in(const fs::path& folder, unsigned rounds) {
    std::mt19937 random(27);
    std::size_t tried = 0;
    for (const std::string& path : list_files(folder)) {
        // OmniGraffle's refers to images that are not there.
        if (!path.ends_with(".svg") || contains(path, "omnigraffle"))
            continue;
        const EditableDrawing drawing(read_file(folder / path).value());
        raster::Picture shifted = drawing.picture();
        svg::append_transform(shifted.root, "translate(31 17)");
        const auto [x, y, width, height] = svg::view_box(shifted.root).value();
        shifted.root.attributes["viewBox"] =
            fmt::format("{} {} {} {}", x + 31, y + 17, width, height);
        for (raster::PlacedText& text : shifted.texts)
            text.matrix = svg::Matrix{1, 0, 0, 1, 31, 17} * text.matrix;
        CAPTURE(path);
        CHECK_THAT(
            join(described(review::differences_between(drawing.picture(), shifted).edits), "; "),
            Catch::Matchers::Equals(""));

        for (unsigned round = 0; round < rounds; ++round) {
            std::vector<MadeEdit> made;
            const std::vector<review::Edit> reported =
                review::differences_between(drawing.picture(), drawing.edited(random, made)).edits;
            CAPTURE(round, described(reported));
            for (const MadeEdit& each : made) {
                CAPTURE(each.reported_as, each.place.x, each.place.y, each.place.width,
                        each.place.height);
                CHECK(std::ranges::any_of(reported, [&](const review::Edit& edit) {
                    return lies_on(edit, each) && each.reported_as.contains(edit.action);
                }));
            }
            for (const review::Edit& edit : reported)
                CHECK(std::ranges::any_of(
                    made, [&](const MadeEdit& each) { return lies_on(edit, each); }));
            tried += made.size();
        }
    }
    CHECK(tried > rounds);
}

} // namespace

TEST_CASE("each random edit to our drawings is reported, and nothing else") {
    check_drawings_in(source_folder() / "tests/corpus/figures", seed_count(20));
}

TEST_CASE("corpus: each random edit to real drawings is reported, and nothing else") {
    for (const char* folder : {"corpus/drawn/figures", "corpus/chinese/figures"})
        if (const auto shared = external_data(folder))
            check_drawings_in(*shared, 1 + seed_count(19));
}

} // namespace figrender::test
