#include "pipeline/render.hpp"

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "catalog/translator.hpp"
#include "dark/dark.hpp"
#include "pipeline/accessibility.hpp"
#include "pipeline/reach.hpp"
#include "pipeline/wordless.hpp"
#include "project/marker.hpp"
#include "svg/write.hpp"
#include "text/font_set.hpp"
#include "typeset/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

RenderedOutput written_out(const Task& task, const OutputId& id, svg::Node picture) {
    const Config& config = task.project.config;
    if (id.theme == Theme::dark)
        dark::recolour(picture, config.dark_colours);
    else if (config.dark == DarkMode::automatic)
        dark::follow_page(picture, config.dark_colours);
    dark::forget_notes(picture);
    std::string svg = svg::write_document(picture, generated_comment(task.source.record));
    if (svg.size() > max_output_bytes)
        throw InputError(
            {},
            fmt::format("the picture is larger than the limit of {} MiB", max_output_bytes >> 20),
            "split it");
    return {{id, task.source.naming.path_of(id)}, std::move(svg)};
}

/// Diagnostics have a line of the drawing.
Result<std::vector<RenderedOutput>> typeset_drawing(const Task& task, Drawing& drawing,
                                                    typeset::Faces& used) try {
    const Config& config = task.project.config;
    const OutputId id{drawing.figure.empty() ? task.source.name
                                             : one_figure_of(task.source, drawing.figure).name,
                      drawing.language, drawing.page};
    if (drawing.verbatim)
        return {
            {RenderedOutput{{id, task.source.naming.path_of(id)}, std::move(*drawing.verbatim)}}};
    Result<typeset::Faces> faces =
        typeset::set_text(drawing.picture, task.fonts,
                          {.language = shaping_language(task.source, drawing.language),
                           .mode = config.text,
                           .keeps_metrics = drawing.keeps_metrics,
                           .branch_language = drawing.language,
                           .warns_of_cut_off = !drawing.has_misfit,
                           .embedded_fonts = drawing.embedded_fonts});
    used.merge(faces.value);
    make_accessible(drawing.picture, id.figure);
    std::vector<RenderedOutput> outputs(1);
    if (config.dark == DarkMode::file)
        outputs.push_back(
            written_out(task, {id.figure, id.language, id.page, Theme::dark}, drawing.picture));
    outputs.front() = written_out(task, id, std::move(drawing.picture));
    outputs.front().as_generated = std::move(drawing.as_generated);
    return {std::move(outputs), std::move(faces.diagnostics)};
} catch (const InputError& error) {
    return {.diagnostics = error.diagnostics()};
}

Result<Render> produce_and_typeset(const Task& task, Producer& producer, catalog::Shelf& shelf,
                                   Diagnostics& unreached) try {
    Result<Product> product = needs_no_translation(task.project, task.source, task.reader, shelf)
                                  ? Result<Product>()
                                  : producer.produce(task);
    Result<Render> result{{.toolchain = std::move(product.value.toolchain)}};
    add_new(result.diagnostics, product.diagnostics);
    if (result.ok())
        unreached = find_unreached(task, product.value.drawings);
    typeset::Faces faces;
    for (Drawing& drawing : product.value.drawings) {
        if (!result.ok())
            break;
        if (task.source.kind->runs_a_program)
            result.value.figures.emplace(drawing.figure, content_hash(drawing.as_generated));
        auto typeset = typeset_drawing(task, drawing, faces);
        for (Diagnostic& diagnostic : typeset.diagnostics) {
            // A note is about the whole run, so it has no line.
            if (drawing.place && diagnostic.severity != Severity::note)
                drawing.place(diagnostic);
            else
                diagnostic.location = location_of(task.source);
        }
        add_new(result.diagnostics, typeset.diagnostics);
        std::ranges::move(typeset.value, std::back_inserter(result.value.outputs));
    }
    result.value.toolchain.merge(task.fonts.toolchain(faces));
    result.value.toolchain["revision"] = std::to_string(render_revision);
    return result;
} catch (const Error& error) {
    return {.diagnostics = error.diagnostics()};
} catch (const std::exception& fault) {
    return {.diagnostics = {
                {.message = std::string("figrender failed on this source: ") + fault.what(),
                 .hint = "this is a fault in figrender; please report it with the source"}}};
}

} // namespace

Result<Render> render_source(const Project& project, const Source& source, Producer& producer,
                             const FontSet& fonts, catalog::Shelf& shelf) {
    const auto start = std::chrono::steady_clock::now();
    InputReader reader(project.files);
    catalog::Translator translator(project, source, reader, shelf);
    Diagnostics unreached; // Its lines are those of the source, and not of its translation.
    Result<Render> result = produce_and_typeset({project, source, reader, fonts, translator},
                                                producer, shelf, unreached);
    for (Diagnostic& diagnostic : result.diagnostics)
        translator.relocate(diagnostic);
    if (!result.value.outputs.empty()) {
        add_new(result.diagnostics, translator.warnings());
        add_new(result.diagnostics, unreached);
    }
    if (!result.ok()) {
        result.value = {};
        std::erase_if(result.diagnostics,
                      [](const Diagnostic& each) { return each.severity != Severity::error; });
    }
    result.diagnostics = pointing_at_files(std::move(result.diagnostics), source);
    result.value.inputs = reader.inputs();
    result.value.time = std::chrono::duration_cast<std::chrono::milliseconds>(
        std::chrono::steady_clock::now() - start);
    return result;
}

ProjectFonts load_fonts(const Project& project) try {
    InputReader reader(project.files);
    std::vector<ProjectFont> fonts;
    for (const std::string& glob : font_globs(project.config))
        for (const std::string& path : reader.match(glob).files)
            if (auto bytes = reader.read(path))
                fonts.push_back({project.root() / path, std::move(bytes)});
    return {std::make_unique<const FontSet>(fonts), project.config.font_dirs, reader.inputs()};
} catch (const InputError& error) {
    throw SetupError(error.diagnostic());
}

} // namespace figrender
