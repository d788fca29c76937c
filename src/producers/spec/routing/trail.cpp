#include "producers/spec/routing/trail.hpp"

#include <climits>
#include <numeric>
#include <queue>

namespace figrender::spec {
namespace {

// In the units of Toll.
constexpr long turn_cost = 480;
constexpr long off_centre_cost = 200;    // At the very end of a side.
constexpr long between_cells_cost = 120; // Off the middle of any one cell.
constexpr long corner_cost = 2400;
constexpr long other_course_cost = 8000;
constexpr long no_room_cost = 1'000'000;

constexpr int corner_stub = 5;

/// How far from its end an edge must run before it turns.
int run_up(const Terminal& end) {
    return end.has_arrow ? arrow_length + 3 : 6;
}

bool is_blocked(const Terrain& terrain, Point from, Point to) {
    return std::ranges::any_of(terrain.hazards(), [&](const Hazard& hazard) {
        return hazard.toll >= Toll::mark && passes_through(from, to, hazard.rect);
    });
}

bool follows_line(const Terrain& terrain, Point from, Point to) {
    constexpr int longest_crossing = 16;
    const Rect segment = Rect::between(from, to);
    const Axis along = segment.size(x_axis) > 0 ? x_axis : y_axis;
    return std::ranges::any_of(terrain.hazards(), [&](const Hazard& hazard) {
        return hazard.toll == Toll::line && hazard.rect.overlaps(segment) &&
               std::min(segment.high[along], hazard.rect.high[along]) -
                       std::max(segment.low[along], hazard.rect.low[along]) >
                   longest_crossing;
    });
}

/// Between the facing sides of two cells that share no row or column of pixels.
std::optional<Trail> slanted_trail(const Terrain& terrain, const Terminal& from,
                                   const Terminal& to) {
    constexpr int least_gap = 24;
    constexpr int flattest = 8;
    if (!from.is_cell || !to.is_cell || from.rect.overlaps(to.rect, x_axis) ||
        from.rect.overlaps(to.rect, y_axis))
        return std::nullopt;
    std::optional<Trail> best;
    int widest_gap = least_gap - 1;
    for (const Axis axis : {y_axis, x_axis}) {
        const Axis across = other(axis);
        const Side leaves = side_toward(axis, to.rect.low[axis] - from.rect.low[axis]);
        const int gap =
            (to.rect.edge(opposite(leaves)) - from.rect.edge(leaves)) * direction_of(leaves);
        const int lean = sign(to.rect.low[across] - from.rect.low[across]);
        // Off the middle, which an upright edge may want.
        const auto port = [&](const Rect& rect, Side side, int toward) {
            const Point middle = with(rect.centre(), axis, rect.edge(side));
            return with(middle, across, middle[across] + toward * rect.size(across) / 4);
        };
        const Point start = port(from.rect, leaves, lean);
        const Point stop = port(to.rect, opposite(leaves), -lean);
        if (gap <= widest_gap || std::abs(stop[across] - start[across]) > flattest * gap ||
            from.side.value_or(leaves) != leaves ||
            to.side.value_or(opposite(leaves)) != opposite(leaves) ||
            is_blocked(terrain, start, stop))
            continue;
        widest_gap = gap;
        best = {{start, stop}, {leaves, opposite(leaves), true}};
    }
    return best;
}

/// A* over the places where the terrain's lines meet, each with a heading.
class TrailSearch {
public:
    TrailSearch(const Terrain& terrain, const Terminal& from, const Terminal& to)
        : from_(from), to_(to) {
        for (const Axis axis : both_axes) {
            for (const auto& [position, grade] : terrain.lines(axis)) {
                lines_[axis].push_back(position);
                grades_[axis].push_back(static_cast<int>(grade));
            }
        }
        const std::size_t places = lines_[x_axis].size() * lines_[y_axis].size();
        arrivals_.resize(places * all_sides.size());
        for (const Axis axis : both_axes) {
            tolls_[axis].resize(places);
            for (const Hazard& hazard : terrain.hazards())
                charge(hazard, axis);
        }
    }

    Trail run(const std::optional<Course>& guide) {
        std::map<int, long> goals;
        for (const Port& port :
             ports(to_, from_, guide ? std::optional(guide->arrives) : std::nullopt))
            goals[state_of(port.place, opposite(port.outward))] = port.cost;
        for (const Port& port :
             ports(from_, to_, guide ? std::optional(guide->leaves) : std::nullopt))
            step(port.place, port.outward, port.cost, -1);

        int best = -1;
        long least = LONG_MAX;
        std::size_t effort = 0;
        while (!queue_.empty() && queue_.top().first < least) {
            const auto [estimate, state] = queue_.top();
            queue_.pop();
            const long cost = arrivals_[state].cost;
            if (estimate != cost + least_remaining(place_of(state)))
                continue;
            if (const auto goal = goals.find(state);
                goal != goals.end() && cost + goal->second < least) {
                least = cost + goal->second;
                best = state;
            }
            expand(state);
            ++effort;
        }
        Trail trail = best < 0 ? Trail{} : trace_back(best);
        trail.effort = effort;
        return trail;
    }

private:
    using Place = std::array<int, 2>; ///< The index of a line on each axis.

    struct Port {
        Place place;
        Side outward;
        long cost = 0;
    };

    struct Arrival {
        long cost = LONG_MAX;
        int previous = -1;
    };

    int count(Axis axis) const { return static_cast<int>(lines_[axis].size()); }
    int index_of(Place place) const { return place[y_axis] * count(x_axis) + place[x_axis]; }
    int state_of(Place place, Side heading) const {
        return index_of(place) * 4 + static_cast<int>(heading);
    }
    Place place_of(int state) const {
        return {state / 4 % count(x_axis), state / 4 / count(x_axis)};
    }
    static Side heading_of(int state) { return all_sides[state % 4]; }
    Point point_at(Place place) const {
        return {lines_[x_axis][place[x_axis]], lines_[y_axis][place[y_axis]]};
    }

    /// The first line at or after `position`.
    int line_from(Axis axis, int position) const {
        return static_cast<int>(std::ranges::lower_bound(lines_[axis], position) -
                                lines_[axis].begin());
    }

    /// Adds a hazard's toll to each step along `axis` that passes through it.
    void charge(const Hazard& hazard, Axis axis) {
        const auto& [low, high] = hazard.rect;
        const Axis across = other(axis);
        const std::vector<int>& stops = lines_[axis];
        const int first_step = std::max(0, line_from(axis, low[axis] + 1) - 1);
        Place place{};
        for (place[across] = line_from(across, low[across] + 1);
             place[across] < count(across) && lines_[across][place[across]] < high[across];
             ++place[across])
            for (int& i = place[axis] = first_step; i + 1 < count(axis) && stops[i] < high[axis];
                 ++i)
                tolls_[axis][index_of(place)] +=
                    static_cast<long>(hazard.toll) *
                    std::max(0, std::min(stops[i + 1], high[axis]) - std::max(stops[i], low[axis]));
    }

    std::vector<Port> ports(const Terminal& end, const Terminal& far_end,
                            std::optional<Side> guide) const {
        std::vector<Port> found;
        for (const Side side : all_sides) {
            if (end.side.value_or(side) != side)
                continue;
            const Axis along = other(axis_of(side));
            const int half = std::max(1, end.rect.size(along) / 2);
            const int clear_of_corner = std::min(half, end.is_cell ? 4 : 8);
            Place place =
                with(Place{}, axis_of(side), line_from(axis_of(side), end.rect.edge(side)));
            for (place[along] = line_from(along, end.rect.low[along]);
                 place[along] <= line_from(along, end.rect.high[along]); ++place[along]) {
                const Point point = point_at(place);
                const int offset = std::abs(point[along] - end.rect.middle(along));
                const bool is_corner = end.is_cell && is_corner_of(end.rect, point);
                if (!is_corner && offset > half - clear_of_corner)
                    continue;
                const bool is_cramped = end.rect != far_end.rect &&
                                        passes_through(point, moved(point, side, arrow_length + 2),
                                                       far_end.rect.grown(1));
                found.push_back(
                    {place, side,
                     (is_corner ? corner_cost : off_centre_cost * offset / half) +
                         (grades_[along][place[along]] == static_cast<int>(Grade::favoured)
                              ? 0
                              : between_cells_cost) +
                         (guide.value_or(side) != side ? other_course_cost : 0) +
                         (is_cramped ? no_room_cost : 0)});
            }
        }
        return found;
    }

    static bool is_corner_of(const Rect& rect, Point point) {
        return std::ranges::all_of(both_axes, [&](Axis axis) {
            return point[axis] == rect.low[axis] || point[axis] == rect.high[axis];
        });
    }

    long least_remaining(Place place) const {
        const Point point = point_at(place);
        long distance = 0;
        for (const Axis axis : both_axes)
            distance +=
                std::max({0, to_.rect.low[axis] - point[axis], point[axis] - to_.rect.high[axis]});
        return distance * static_cast<long>(Grade::favoured);
    }

    void expand(int state) {
        const Place place = place_of(state);
        const Rect here{point_at(place), point_at(place)};
        const bool may_turn = !from_.rect.grown(run_up(from_)).overlaps(here) &&
                              !to_.rect.grown(run_up(to_)).overlaps(here);
        for (const Side side : all_sides)
            if (side == heading_of(state) || (may_turn && side != opposite(heading_of(state))))
                step(place, side,
                     arrivals_[state].cost + (side == heading_of(state) ? 0 : turn_cost), state);
    }

    void step(Place from, Side heading, long cost, int previous) {
        const Axis axis = axis_of(heading);
        const Place to = moved(from, heading, 1);
        if (to[axis] < 0 || to[axis] >= count(axis))
            return;
        cost += tolls_[axis][index_of(std::min(from, to))] +
                static_cast<long>(std::abs(lines_[axis][to[axis]] - lines_[axis][from[axis]])) *
                    grades_[other(axis)][to[other(axis)]];
        if (const int state = state_of(to, heading); cost < arrivals_[state].cost) {
            arrivals_[state] = {cost, previous};
            queue_.emplace(cost + least_remaining(to), state);
        }
    }

    Trail trace_back(int state) const {
        Trail trail{{point_at(place_of(state))}, {.arrives = opposite(heading_of(state))}};
        for (; state >= 0; state = arrivals_[state].previous) {
            const int previous = arrivals_[state].previous;
            trail.course.leaves = heading_of(state);
            if (previous < 0 || heading_of(previous) != heading_of(state))
                trail.points.push_back(point_at(moved(place_of(state), heading_of(state), -1)));
        }
        step_in_from_corner(from_, trail.points);
        std::ranges::reverse(trail.points);
        step_in_from_corner(to_, trail.points);
        return trail;
    }

    /// Four cells meet at a corner. A short slant shows which is meant.
    static void step_in_from_corner(const Terminal& end, std::vector<Point>& points) {
        Point inside = points.back();
        if (!is_corner_of(end.rect, inside))
            return;
        for (const Axis axis : both_axes)
            inside[axis] +=
                std::clamp(end.rect.middle(axis) - inside[axis], -corner_stub, corner_stub);
        points.push_back(inside);
    }

    using Entry = std::pair<long, int>; // Ties go to the lower state, so the result is unique.

    const Terminal& from_;
    const Terminal& to_;
    std::array<std::vector<int>, 2> lines_;
    std::array<std::vector<int>, 2> grades_;
    std::array<std::vector<long>, 2> tolls_; ///< From each place to the next on that axis.
    std::vector<Arrival> arrivals_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

} // namespace

void add_terminals(Terrain& terrain, const Terminal& from, const Terminal& to) {
    for (const Terminal* end : {&from, &to}) {
        terrain.open_marks_at(end->rect);
        terrain.add_lines_round(end->rect, 0);
        terrain.add_lines_round(end->rect, run_up(*end));
        for (const Axis axis : both_axes)
            terrain.add_line(axis, end->rect.middle(axis), Grade::favoured);
    }
    for (const int distance : {16, 32})
        terrain.add_lines_round(from.rect.joined(to.rect), distance);
    // The middle of what the two share, or of the gap between them.
    for (const Axis axis : both_axes)
        terrain.add_line(axis,
                         std::midpoint(std::max(from.rect.low[axis], to.rect.low[axis]),
                                       std::min(from.rect.high[axis], to.rect.high[axis])),
                         Grade::ordinary);
}

Trail find_trail(const Terrain& terrain, const Terminal& from, const Terminal& to,
                 const std::optional<Course>& guide) {
    if (!guide || guide->is_slanted)
        if (auto slanted = slanted_trail(terrain, from, to))
            return *slanted;
    Trail trail = TrailSearch(terrain, from, to).run(guide);
    for (std::size_t i = 1; i < trail.points.size(); ++i) {
        const Rect segment = Rect::between(trail.points[i - 1], trail.points[i]);
        if (segment.size(x_axis) > 0 && segment.size(y_axis) > 0)
            continue;
        trail.crosses_something |= is_blocked(terrain, segment.low, segment.high);
        trail.follows_a_line |= follows_line(terrain, segment.low, segment.high);
    }
    return trail;
}

} // namespace figrender::spec
