#pragma once

#include "base/diagnostic.hpp"

#include <map>
#include <set>

namespace figrender::svg {

/// All that there is to say about one picture, so that one run reports every problem.
class Findings {
public:
    /// What has been said of another line only adds its own line to that. Whatever comes after far
    /// more than anyone would read is dropped.
    void add(Diagnostic diagnostic);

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

    Diagnostics all() const;

private:
    Diagnostics all_;
    std::map<std::string, std::set<int>> lines_; ///< By message.
    std::size_t errors_ = 0;
    std::size_t others_ = 0;
};

} // namespace figrender::svg
