#include "fit/fit.hpp"

#include "base/containers.hpp"
#include "fit/label_fitter.hpp"

#include <tuple>

namespace figrender::fit {
namespace {

/// What labels have in common if a reader would expect them to be one size: the colours and the
/// size of their boxes, their own size, and their rank among the labels of their box.
using Likeness = std::tuple<std::string, std::string, long, long, long, int>;

/// The same for two sizes that no reader could tell apart.
long size_class(double em) {
    constexpr double classes_in_e_fold = 50;
    return std::lround(std::log(em) * classes_in_e_fold);
}

Likeness likeness_of(const LabelFitter& fitter, Point box_size, int rank) {
    const Shape* const shape = fitter.holder();
    return {shape ? shape->fill : "",    shape ? shape->stroke : "", std::lround(box_size.x),
            std::lround(box_size.y * 2), size_class(fitter.em()),    rank};
}

class PictureFitter {
public:
    PictureFitter(const Outlines& outlines, const std::vector<Label>& labels, const FontSet& fonts,
                  const Languages& languages)
        : fitters_(labels.size()), outcomes_(labels.size()), grid_(outlines.new_grid()) {
        for (std::size_t i = 0; i < labels.size(); ++i)
            attempt(i,
                    [&] { enter(i, fitters_[i].emplace(labels[i], outlines, fonts, languages)); });
    }

    std::vector<Outcome> run() {
        align();
        for_each_placed([&](LabelFitter& fitter, std::size_t) { fitter.fit(others_, 0); });
        // Each has kept clear of the originals of those after it, which may have left more room.
        for_each_placed([&](LabelFitter& fitter, std::size_t) {
            if (fitter.placement().step > 0)
                fitter.fit(others_, 0);
        });
        even_out(like_boxes());
        even_out(lists());
        for_each_placed([&](LabelFitter& fitter, std::size_t i) {
            if (!fitter.placement().fits)
                outcomes_[i].excess = fitter.excess(others_);
        });
        for (const std::pair<const std::size_t, std::size_t>& copy : copies_)
            attempt(copy.first, [&] {
                auto& own = fitters_[copy.first];
                if (const auto& other = fitters_[copy.second]; own && other)
                    own->follow(*other);
            });
        for (std::optional<LabelFitter>& fitter : fitters_)
            if (fitter)
                fitter->commit();
        return std::move(outcomes_);
    }

    std::vector<double> rooms() {
        align();
        std::vector<double> ems(fitters_.size());
        for_each_placed(
            [&](const LabelFitter& fitter, std::size_t i) { ems[i] = fitter.room(others_); });
        return ems;
    }

private:
    using Group = std::vector<const LabelFitter*>;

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

    void enter(std::size_t index, const LabelFitter& fitter) {
        if (!fitter.has_place())
            return;
        for (const std::size_t earlier : grid_.near(fitter.bounds()))
            if (const auto& other = fitters_[earlier]; other && fitter.is_copy_of(*other))
                copies_[index] = earlier;
        if (!copies_.contains(index))
            grid_.add(index, fitter.bounds());
    }

    /// Others then find each where the step has put it.
    template <typename Step>
    void for_each_placed(const Step& step) {
        for (std::size_t i = 0; i < fitters_.size(); ++i)
            if (std::optional<LabelFitter>& fitter = fitters_[i];
                fitter && fitter->has_place() && !copies_.contains(i))
                attempt(i, [&] {
                    step(*fitter, i);
                    grid_.add(i, fitter->bounds());
                });
    }

    Group near(const Rect& area) const {
        Group found;
        for (const std::size_t i : grid_.near(area))
            if (const auto& fitter = fitters_[i]; fitter && separation(area, fitter->bounds()) <= 0)
                found.push_back(&*fitter);
        return found;
    }

    /// A text that nearly fills its cell looks centred, until it is seen beside those that do not.
    void align() {
        const auto padding_of = [](const LabelFitter& fitter) {
            constexpr double steps_in_em = 25;
            const auto padding = fitter.left_padding();
            return padding ? std::optional(std::pair(size_class(fitter.em()),
                                                     std::lround(*padding * steps_in_em)))
                           : std::nullopt;
        };
        std::set<std::pair<long, long>> paddings;
        for_each_placed([&](LabelFitter& fitter, std::size_t) {
            fitter.align(others_, false);
            if (const auto padding = padding_of(fitter); padding && fitter.across().share == 0)
                paddings.insert(*padding);
        });
        for_each_placed([&](LabelFitter& fitter, std::size_t) {
            if (const auto padding = padding_of(fitter); padding && paddings.contains(*padding))
                fitter.align(others_, true);
        });
    }

    std::vector<Group> like_boxes() {
        std::map<const Shape*, int> ranks;
        std::map<Likeness, Group> groups;
        for_each_placed([&](const LabelFitter& fitter, std::size_t) {
            if (const auto size = fitter.box_size())
                groups[likeness_of(fitter, *size,
                                   fitter.is_in_cell() ? 0 : ranks[fitter.holder()]++)]
                    .push_back(&fitter);
        });
        return transformed(groups, [](const auto& each) { return each.second; });
    }

    /// The items of a legend, the marks of an axis and their like.
    std::vector<Group> lists() {
        std::vector<Group> groups;
        std::set<const LabelFitter*> seen;
        for_each_placed([&](const LabelFitter& first, std::size_t) {
            if (first.placement().step == 0 || !seen.insert(&first).second)
                return;
            Group& group = groups.emplace_back(Group{&first});
            for (std::size_t i = 0; i < group.size(); ++i)
                for (const LabelFitter* sibling : group[i]->siblings(others_))
                    if (seen.insert(sibling).second)
                        group.push_back(sibling);
        });
        return groups;
    }

    /// One that does not fit will be reworded, so it has no say.
    void even_out(const std::vector<Group>& groups) {
        std::map<const LabelFitter*, int> steps;
        for (const Group& group : groups) {
            int step = 0;
            for (const LabelFitter* fitter : group)
                step = std::max(step, fitter->placement().fits ? fitter->placement().step : 0);
            for (const LabelFitter* fitter : group)
                steps[fitter] = step;
        }
        for_each_placed([&](LabelFitter& fitter, std::size_t) {
            if (const int step = value_or_empty(steps, &fitter); fitter.placement().step < step)
                fitter.fit(others_, step);
        });
    }

    std::vector<std::optional<LabelFitter>> fitters_;
    std::map<std::size_t, std::size_t> copies_; ///< Each follows an earlier label.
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

Scene with_bordered_boxes(Scene scene, const std::vector<Label>& labels, const FontSet& fonts,
                          const Languages& languages) {
    for (const Label& label : labels)
        add_bordered_boxes(label, fonts, languages, scene.shapes);
    return scene;
}

} // namespace

std::vector<Outcome> fit_labels(const Scene& scene, const std::vector<Label>& labels,
                                const FontSet& fonts, const Languages& languages) {
    const Scene whole = with_bordered_boxes(scene, labels, fonts, languages);
    const Outlines outlines(whole);
    return PictureFitter(outlines, labels, fonts, languages).run();
}

std::vector<double> measure_rooms(const Scene& scene, const std::vector<Label>& labels,
                                  const FontSet& fonts, const Languages& languages) {
    const Scene whole = with_bordered_boxes(scene, labels, fonts, languages);
    const Outlines outlines(whole);
    return PictureFitter(outlines, labels, fonts, languages).rooms();
}

} // namespace figrender::fit
