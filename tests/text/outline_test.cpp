#include "support/catch.hpp"
#include "text/outline.hpp"

#include <algorithm>

using namespace figrender;

TEST_CASE("an outline is the same wherever its contours start") {
    // It passes through its leftmost corner twice.
    Outline ring{{'L', {{9, 0}}}, {'Q', {{9, 4}, {5, 4}}},
                 {'L', {{0, 5}}}, {'C', {{3, 6}, {9, 6}, {9, 9}}},
                 {'L', {{4, 9}}}, {'L', {{0, 5}}}};
    std::vector<Outline> results;
    for (std::size_t turn = 0; turn < ring.size(); ++turn) {
        Outline outline{{'M', {ring.back().points.back()}}};
        outline.insert(outline.end(), ring.begin(), ring.end());
        outline.push_back({'Z'});
        results.push_back(canonical_outline(outline));
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    }
    CHECK(std::ranges::count(results, results.front()) == 6);
    CHECK(results.front().size() == ring.size() + 2);
}

TEST_CASE("an outline is the same whether or not a line closes it") {
    const Outline expected{
        {'M', {{0, 0}}}, {'L', {{5, 0}}}, {'L', {{5, 5}}}, {'L', {{0, 0}}}, {'Z'}};
    CHECK(canonical_outline({{'M', {{5, 0}}}, {'L', {{5, 5}}}, {'L', {{0, 0}}}, {'Z'}}) ==
          expected);
    CHECK(canonical_outline({{'M', {{5, 5}}},
                             {'L', {{5, 5}}},
                             {'L', {{0, 0}}},
                             {'L', {{5, 0}}},
                             {'L', {{5, 5}}},
                             {'Z'},
                             {'M', {{7, 7}}},
                             {'Z'}}) == expected);
}
