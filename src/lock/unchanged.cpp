#include "lock/unchanged.hpp"

#include "base/containers.hpp"

#include <algorithm>

namespace figrender {
namespace {

bool is_sound(const Figure& figure) {
    return figure.record && !figure.stale && !figure.collision;
}

/// Of the tools that it was rendered with.
bool has_same_pins(const Record& record, const Config& now, const Config& before) {
    return std::ranges::all_of(record.toolchain, [&](const auto& part) {
        return value_or_empty(now.pins, part.first).version ==
               value_or_empty(before.pins, part.first).version;
    });
}

} // namespace

Result<std::set<std::string>> unchanged_figures(const Project& project, const Survey& survey,
                                                const FileTree& earlier) try {
    const Project before = open_project(earlier, project.kinds);
    if (before.root() != project.root())
        throw SetupError({}, "the project was in another folder");
    Survey then = survey_project(before);
    doubt_translations_of_stale_generators(then);
    std::map<std::string, const Record*> records;
    for (const Figure& figure : then.figures)
        if (is_sound(figure))
            records[figure.source.id] = &*figure.record;

    Result<std::set<std::string>> unchanged;
    for (const Figure& figure : survey.figures) {
        const Record* const record = value_or_empty(records, figure.source.id);
        // Written out, since the lines of its warnings in a catalog may have moved.
        if (record && is_sound(figure) && write_record(*record) == write_record(*figure.record) &&
            has_same_pins(*record, project.config, before.config))
            unchanged.value.insert(figure.source.id);
    }
    return unchanged;
} catch (const Error& error) {
    return {.diagnostics = {
                {.severity = Severity::note,
                 .message = std::string("every figure is rendered, since the project cannot "
                                        "be read at that revision: ") +
                            error.what()}}};
}

} // namespace figrender
