#pragma once

#include "producers/producer.hpp"

namespace figrender::tools {
class Graphviz;
}

namespace figrender::plantuml {

class Translation;
class Worker;

struct Job {
    const Task& task;
    Translation& translation;
    std::string text; ///< Of the source, translated.
    tools::Graphviz& graphviz;
    bool abandon_if_edited = false;
    bool draws = true; ///< Otherwise it only takes the census.
};

struct Page {
    std::string svg; ///< As PlantUML wrote it; empty for a diagram with nothing in it.
    Location start;
    bool is_graph = false; ///< Then `svg` is the source of a graph, for dot to draw.
};

struct Pages {
    std::vector<Page> pages;
    Toolchain toolchain;

    /// For a source with a catalog: the elements of each diagram, without their words.
    std::vector<std::string> census;
};

/// Gives a job to a ready worker, and answers its questions until it is done or out of time.
/// Afterwards the worker knows whether it can take another. Throws WorkerFailure.
Result<Pages> run_job(Worker& worker, const Job& job);

} // namespace figrender::plantuml
