#pragma once

#include "base/diagnostic.hpp"

#include <set>

namespace figrender::svg {

/// All that there is to say about one picture, so that one run reports every problem.
class Findings {
public:
    /// A repeat is dropped, as is whatever comes after far more than anyone would read.
    void add(Diagnostic diagnostic) {
        constexpr std::size_t most = 200;
        std::size_t& count = diagnostic.severity == Severity::error ? errors_ : others_;
        if (count < most && seen_.emplace(diagnostic.location.line, diagnostic.message).second) {
            all_.push_back(std::move(diagnostic));
            ++count;
        }
    }

    /// Runs a step that may throw InputError, and goes on either way.
    template <typename Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (const InputError& error) {
            for (const Diagnostic& diagnostic : error.diagnostics())
                add(diagnostic);
        }
    }

    const Diagnostics& all() const { return all_; }

private:
    Diagnostics all_;
    std::set<std::pair<int, std::string>> seen_;
    std::size_t errors_ = 0;
    std::size_t others_ = 0;
};

} // namespace figrender::svg
