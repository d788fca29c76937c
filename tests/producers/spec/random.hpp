#pragma once

#include "base/strings.hpp"

#include <random>

namespace figrender::spec::fixtures {

/// Random choices that are the same on every platform: the standard's distributions differ between
/// libraries, and its engines do not.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(std::size_t count) { return static_cast<int>(engine_() % count); }
    bool chance(int percent) { return below(100) < percent; }
    std::string any_of(const std::vector<std::string>& choices) {
        return choices[below(choices.size())];
    }

private:
    std::mt19937 engine_;
};

} // namespace figrender::spec::fixtures
