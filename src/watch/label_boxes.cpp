#include "watch/label_boxes.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/prose.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace figrender::watch {
namespace {

/// Tools wrap a label, and add brackets and signs to it. Its letters and digits stay.
std::string letters_of(std::string_view text) {
    static const Pattern other(R"([^\p{L}\p{N}]++)");
    return fold_case(other.replace_in(text, [](const Match&) { return ""; }));
}

/// All the text of a picture as one string of letters, from which labels take their runs.
class DrawnLetters {
public:
    explicit DrawnLetters(const raster::Picture& picture) {
        const svg::Matrix to_shares =
            svg::Matrix{1 / picture.width, 0, 0, 1 / picture.height} * picture.to_pixels();
        for (const raster::PlacedText& text : picture.texts) {
            const std::size_t start = letters_.size();
            letters_ += letters_of(text.text);
            if (letters_.size() > start)
                runs_.push_back(
                    {start, letters_.size(),
                     raster::box_of({.matrix = to_shares * text.matrix, .length = text.length})});
        }
    }

    /// Each place where `letters` fill runs that no label has taken yet.
    Boxes take_whole(const std::string& letters) {
        Boxes boxes;
        for (const std::span<Run> runs : runs_holding(letters)) {
            if (runs.back().end - runs.front().start != letters.size() ||
                std::ranges::any_of(runs, &Run::is_taken))
                continue;
            boxes.push_back(box_around(runs));
            for (Run& run : runs)
                run.is_taken = true;
        }
        return boxes;
    }

    /// Each place where they are only a part of such runs.
    Boxes find_part(const std::string& letters) {
        Boxes boxes;
        for (const std::span<Run> runs : runs_holding(letters))
            if (std::ranges::none_of(runs, &Run::is_taken))
                boxes.push_back(box_around(runs));
        return boxes;
    }

private:
    struct Run {
        std::size_t start = 0;
        std::size_t end = 0;
        svg::Rect box;
        bool is_taken = false;
    };

    std::vector<std::span<Run>> runs_holding(const std::string& letters) {
        std::vector<std::span<Run>> found;
        for (std::size_t at = letters_.find(letters); at != std::string::npos && !letters.empty();
             at = letters_.find(letters, at + 1))
            found.emplace_back(
                std::ranges::upper_bound(runs_, at, {}, &Run::end),
                std::ranges::lower_bound(runs_, at + letters.size(), {}, &Run::start));
        return found;
    }

    static svg::Rect box_around(std::span<Run> runs) {
        svg::Rect box = runs.front().box;
        for (const Run& run : runs)
            box = box.joined(run.box);
        return box;
    }

    std::string letters_;
    std::vector<Run> runs_;
};

/// For a label whose lines are drawn apart, or with the value of a variable among its words.
Boxes boxes_of_parts(DrawnLetters& drawn, const std::string& label) {
    constexpr std::size_t fewest_telling_bytes = 3;
    Boxes boxes;
    const std::string lines = replace_all(label, not_prose, "\n");
    for (const std::string_view part : words(lines, "\n")) {
        const std::string letters = letters_of(part);
        const Boxes whole = drawn.take_whole(letters);
        append(boxes, whole.empty() && letters.size() >= fewest_telling_bytes
                          ? drawn.find_part(letters)
                          : whole);
    }
    return boxes;
}

} // namespace

std::vector<Boxes> find_label_boxes(const raster::Picture& picture,
                                    const std::vector<std::string>& labels) {
    std::map<std::string, std::vector<std::size_t>> by_letters;
    for (std::size_t i = 0; i < labels.size(); ++i)
        by_letters[letters_of(labels[i])].push_back(i);
    // The longest first, or "Order" would take the first word of "Order service".
    std::vector<std::pair<std::string, std::vector<std::size_t>>> groups(by_letters.begin(),
                                                                         by_letters.end());
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.first.size(); });

    DrawnLetters drawn(picture);
    std::vector<Boxes> boxes(labels.size());
    for (const auto& [letters, alike] : groups) {
        const Boxes places = drawn.take_whole(letters);
        // If each is drawn once, they are most likely drawn in their order.
        for (std::size_t rank = 0; rank < alike.size(); ++rank)
            boxes[alike[rank]] = places.size() == alike.size() ? Boxes{places[rank]} : places;
    }
    for (const auto& [letters, alike] : groups) {
        if (!boxes[alike.front()].empty())
            continue;
        const Boxes places = boxes_of_parts(drawn, labels[alike.front()]);
        for (const std::size_t label : alike)
            boxes[label] = places;
    }
    return boxes;
}

} // namespace figrender::watch
