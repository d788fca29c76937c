#pragma once

// The typesetter of PlantUML's formulas, for other kinds of source. It needs Java, but no jar.

#include "base/result.hpp"
#include "svg/tree.hpp"

#include <memory>
#include <mutex>

namespace figrender {
class FontSet;
}

namespace figrender::plantuml {

class Worker;

/// In ems, from the left end of its baseline.
struct Formula {
    svg::Node picture; ///< A group, in `currentColor` wherever the formula names no colour.
    double width = 0;
    double ascent = 0;
    double descent = 0;
};

/// Starts a JVM when it is first asked, and keeps it. Thread-safe.
class FormulaSetter {
public:
    FormulaSetter();
    ~FormulaSetter();

    /// Each may use the commands that those before it define. With an error, which has no place,
    /// it gives the formulas that come before the mistake. Throws SetupError.
    Result<std::vector<Formula>> typeset(const std::vector<std::string>& sources,
                                         const FontSet& fonts, const std::string& language);

private:
    std::mutex mutex_;
    std::unique_ptr<Worker> worker_;
};

} // namespace figrender::plantuml
