#pragma once

#include "plantuml/protocol.hpp"
#include "project/drawing.hpp"
#include "project/inputs.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::plantuml {

class Graphviz;
class Worker;

struct Job {
    std::string path;
    std::string text;
    std::string language; ///< BCP 47, or empty.
    InputReader& reader;
    const FontSet& fonts;
    Graphviz& graphviz;
    bool abandon_if_edited = false;
};

/// What came of a job that ran to its end.
struct Outcome {
    std::vector<std::string> pages; ///< As PlantUML wrote them.
    std::vector<Location> places;   ///< Where each page's diagram starts.
    Diagnostics warnings;
    Toolchain toolchain;
    std::optional<Diagnostic> error;
    bool is_setup_error = false;
    bool worker_is_spent = false; ///< It must not be given another job.
    bool worker_failed = false;
};

/// Gives a job to a ready worker, and answers its questions until it is done or out of time.
Outcome run_job(Worker& worker, const Job& job);

} // namespace figrender::plantuml
