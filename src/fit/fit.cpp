#include "fit/fit.hpp"

#include "fit/label_fitter.hpp"

#include <tuple>

namespace figrender::fit {
namespace {

/// What labels have in common if a reader would expect them to be one size: the colours and the
/// size of their boxes, their own size, and their rank among the labels of their box.
using Likeness = std::tuple<std::string, std::string, long, long, long, int>;

Likeness likeness_of(const LabelFitter& fitter, Point box_size, int rank) {
    constexpr double steps_in_size = 50;
    const Shape* const shape = fitter.holder();
    return {shape ? shape->fill : "",
            shape ? shape->stroke : "",
            std::lround(box_size.x),
            std::lround(box_size.y * 2),
            std::lround(std::log(fitter.em()) * steps_in_size),
            rank};
}

class PictureFitter {
public:
    PictureFitter(const Outlines& outlines, const std::vector<Label>& labels, const FontSet& fonts,
                  const Languages& languages)
        : fitters_(labels.size()), outcomes_(labels.size()), grid_(outlines.new_grid()) {
        for (std::size_t i = 0; i < labels.size(); ++i)
            attempt(i, [&] { fitters_[i].emplace(labels[i], outlines, fonts, languages); });
        for_each_placed([&](LabelFitter&, std::size_t) {});
    }

    std::vector<Outcome> run() {
        for_each_placed([&](LabelFitter& fitter, std::size_t) { fitter.align(others_); });
        for_each_placed([&](LabelFitter& fitter, std::size_t) { fitter.fit(others_, 0); });
        // Each has kept clear of the originals of those after it, which may have left more room.
        for_each_placed([&](LabelFitter& fitter, std::size_t) {
            if (fitter.placement().step > 0)
                fitter.fit(others_, 0);
        });
        even_out_sizes();
        for_each_placed([&](LabelFitter& fitter, std::size_t i) {
            if (!fitter.placement().fits)
                outcomes_[i].excess = fitter.excess(others_);
        });
        for (std::optional<LabelFitter>& fitter : fitters_)
            if (fitter)
                fitter->commit();
        return std::move(outcomes_);
    }

private:
    /// A label that fails takes no more part.
    template <typename Step>
    void attempt(std::size_t index, const Step& step) {
        try {
            step();
        } catch (const InputError& error) {
            outcomes_[index].error = error.diagnostic();
            fitters_[index].reset();
        }
    }

    template <typename Step>
    void for_each_placed(const Step& step) {
        for (std::size_t i = 0; i < fitters_.size(); ++i)
            if (std::optional<LabelFitter>& fitter = fitters_[i]; fitter && fitter->has_place())
                attempt(i, [&] {
                    step(*fitter, i);
                    grid_.add(i, fitter->bounds());
                });
    }

    std::vector<const LabelFitter*> near(const Rect& area) const {
        std::vector<const LabelFitter*> found;
        for (const std::size_t i : grid_.near(area))
            if (const auto& fitter = fitters_[i]; fitter && separation(area, fitter->bounds()) <= 0)
                found.push_back(&*fitter);
        return found;
    }

    /// One that does not fit will be reworded, so it has no say.
    void even_out_sizes() {
        std::map<const Shape*, int> ranks;
        std::map<Likeness, int> steps;
        std::map<std::size_t, Likeness> likenesses;
        for_each_placed([&](const LabelFitter& fitter, std::size_t i) {
            const auto size = fitter.placement().fits ? fitter.box_size() : std::nullopt;
            if (!size)
                return;
            const int rank = fitter.is_in_cell() ? 0 : ranks[fitter.holder()]++;
            int& step = steps[likenesses[i] = likeness_of(fitter, *size, rank)];
            step = std::max(step, fitter.placement().step);
        });
        for_each_placed([&](LabelFitter& fitter, std::size_t i) {
            if (likenesses.contains(i) && fitter.placement().step < steps.at(likenesses.at(i)))
                fitter.fit(others_, steps.at(likenesses.at(i)));
        });
    }

    std::vector<std::optional<LabelFitter>> fitters_;
    std::vector<Outcome> outcomes_;
    Grid grid_;
    LabelFitter::Others others_ = [this](const Rect& area) { return near(area); };
};

void add_bordered_boxes(const Label& label, const FontSet& fonts, const Languages& languages,
                        std::vector<Shape>& shapes) try {
    const Text& text = *label.originals.front();
    if (text.showing != Text::Showing::in_place)
        return;
    for (const Node& box :
         Setter(text, fonts, label.translation ? languages.original : languages.translation)
             .bordered_boxes()) {
        Contour contour = shapes::contours_of(box, text.viewport).at(0);
        std::ranges::transform(contour.points, contour.points.begin(), text.to_picture);
        const Rect bounds = shapes::bounds_of(contour.points);
        shapes.push_back({.contours = {std::move(contour)},
                          .bounds = bounds,
                          .fill = std::string(box.get("fill"))});
    }
} catch (const InputError&) {
    // Fitting the label meets the same error, and reports it.
}

} // namespace

std::vector<Outcome> fit_labels(const Scene& scene, const std::vector<Label>& labels,
                                const FontSet& fonts, const Languages& languages) {
    Scene whole = scene;
    for (const Label& label : labels)
        add_bordered_boxes(label, fonts, languages, whole.shapes);
    const Outlines outlines(whole);
    return PictureFitter(outlines, labels, fonts, languages).run();
}

} // namespace figrender::fit
