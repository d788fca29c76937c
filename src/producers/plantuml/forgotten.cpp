#include "producers/plantuml/forgotten.hpp"

#include "producers/plantuml/reading/skeleton.hpp"

#include <algorithm>

namespace figrender::plantuml {

void ForgottenStartCheck::run(const Task& task, const std::string& text) {
    const Source& source = task.source;
    const Skeleton skeleton = read_skeleton(text);
    if (!source.may_be_fragment() || !skeleton.draws || skeleton.statements.empty() ||
        std::ranges::count(task.project.config.plantuml.preamble, source.file()) > 0)
        return;
    const std::scoped_lock lock(mutex_);
    if (!graph_)
        read_project(task);
    if (record_includer(task))
        return;
    const int line = locate("", text, skeleton.statements.front().offset).line;
    throw InputError({Severity::error,
                      {source.file(), line},
                      "this file has no @start line and nothing includes it, so it is never drawn",
                      "put it between @startuml and @enduml; name a file that is only included "
                      "_name.puml or name.iuml",
                      line_of(text, line)});
}

void ForgottenStartCheck::reset() {
    const std::scoped_lock lock(mutex_);
    graph_.reset();
    listed_.clear();
}

void ForgottenStartCheck::read_project(const Task& task) {
    const SourceSet all = find_sources(task.project);
    graph_.emplace(task.project);
    for (const auto* files : {&all.sources, &all.fragments}) {
        for (const Source& other : *files) {
            if (other.kind == task.source.kind) {
                graph_->add(other);
                listed_.insert(other.file());
            }
        }
    }
}

/// False if there is none.
bool ForgottenStartCheck::record_includer(const Task& task) const {
    std::set<std::string> includers = graph_->direct_includers_of(task.source.file());
    if (includers.empty())
        includers = graph_->includers_of_any();
    if (includers.empty())
        return false;
    const auto listed = std::ranges::find_if(
        includers, [&](const std::string& path) { return listed_.contains(path); });
    std::set<std::string> proof{listed == includers.end() ? *includers.begin() : *listed};
    // A file outside the folders of sources counts only while something includes it in turn.
    if (listed == includers.end())
        proof.merge(graph_->includers_of(*includers.begin()));
    for (const std::string& path : proof)
        task.reader.read(path);
    return true;
}

} // namespace figrender::plantuml
