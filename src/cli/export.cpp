#include "base/host.hpp"
#include "base/parallel.hpp"
#include "base/result.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/project_files.hpp"
#include "css/declarations.hpp"
#include "dark/dark.hpp"
#include "lock/survey.hpp"
#include "pipeline/render.hpp"
#include "pipeline/selection.hpp"
#include "producers/reader.hpp"
#include "project/outputs.hpp"
#include "raster/draw.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// The file written for each output.
using Exported = Result<std::vector<std::pair<std::string, std::string>>>;

std::optional<double> width_in_pixels(const std::string& written) {
    if (written.empty())
        return std::nullopt;
    const double width = svg::parse_length(written, 0, 0).value_or(0);
    if (width < 1)
        throw SetupError({}, "--width cannot be " + quote_string(written),
                         "write pixels, or a length in mm, cm, in or pt, such as 16cm");
    return width;
}

class Exporter {
public:
    Exporter(const Project& project, const Survey& survey, const Options& options)
        : project_(project), options_(options), project_files_(project, survey),
          fonts_(load_fonts(project)), folder_(resolve_links(options.directory / options.out)),
          width_(width_in_pixels(options.width)) {}

    Exported export_figure(const Figure& figure) const {
        if (const auto problem = problem_of(figure))
            return {.diagnostics = {*problem}};
        Exported exported;
        // A dark file stands in for its light one, or is left out.
        const bool has_dark_files = std::ranges::any_of(
            figure.outputs, [](const Output& each) { return each.id.theme == Theme::dark; });
        for (const Output& output : figure.outputs)
            if (!has_dark_files || output.id.theme == theme())
                export_picture(figure.source, output, exported);
        return exported;
    }

    const fs::path& folder() const { return folder_; }

private:
    Theme theme() const { return options_.theme == "dark" ? Theme::dark : Theme::light; }

    fs::path target_of(const Source& source, OutputId id) const {
        id.theme = theme();
        // With --out, the same names whatever the site's own layout is.
        const Naming plain{"{dir}/{name}{.lang}.svg", project_.config.languages.front()};
        return (options_.beside ? project_.root() / source.naming.path_of(id)
                                : folder_ / plain.path_of(id))
            .replace_extension(options_.to);
    }

    void check_may_replace(const fs::path& target) const {
        const auto old = options_.overwrite ? std::nullopt : read_file(target);
        if (!old || raster::is_exported(*old))
            return;
        const Location place{display_path(project_.root(), target)};
        if (options_.beside)
            throw InputError(place, "figrender did not write this file, and leaves it alone",
                             "move it, or add --overwrite");
        if (project_files_.has(target))
            throw InputError(place,
                             "this file is among the project's sources and inputs, so figrender "
                             "leaves it alone",
                             "choose another folder for --out, or add --overwrite");
    }

    void export_picture(const Source& source, const Output& output, Exported& into) const try {
        const fs::path target = target_of(source, output.id);
        check_may_replace(target);
        const std::string svg = source.is_kept ? read_text_of(project_, source)
                                               : project_.files.read(output.path).value_or("");
        const std::string language =
            source.is_kept ? shaping_language(source, output.id.language) : "";
        raster::Picture picture = theme() == output.id.theme
                                      ? raster::outline_picture(svg, *fonts_.set, language)
                                      : darkened(svg, language);
        // A reader of PDFs shows white where a page has no colour.
        if (theme() == Theme::dark && options_.to == "pdf" &&
            !parse_css_colour(css::background_of(picture.root)))
            picture.root.attributes["style"] +=
                ";background:" +
                to_css(dark::Palette(project_.config.dark_colours)(Rgba::of(dark::light_paper)));
        Diagnostics shortfalls = raster::shortfalls_of(picture);
        for (Diagnostic& shortfall : shortfalls)
            shortfall.location.path = output.path;
        add_new(into.diagnostics, shortfalls);
        if (has_errors(shortfalls))
            return;
        StagedFile(target, draw(picture)).commit();
        into.value.emplace_back(output.path, display_path(project_.root(), target));
    } catch (const InputError& error) {
        into.diagnostics.push_back(error.diagnostic());
        if (Location& location = into.diagnostics.back().location; location.path.empty())
            location.path = output.path;
    }

    raster::Picture darkened(const std::string& svg, const std::string& language) const {
        raster::Picture picture = raster::outline_dark_picture(svg, *fonts_.set, language);
        if (!raster::follows_page(svg))
            dark::recolour(picture.root, project_.config.dark_colours);
        return picture;
    }

    std::string draw(const raster::Picture& picture) const {
        // Slides and chat are mostly read on dense screens.
        constexpr double usual_png_scale = 2;
        const bool is_png = options_.to == "png";
        double scale = options_.scale > 0 ? options_.scale : is_png ? usual_png_scale : 1;
        if (width_)
            scale = options_.scale > 0 ? std::min(scale, *width_ / picture.width)
                                       : *width_ / picture.width;
        return is_png ? raster::to_png(picture, scale) : raster::to_pdf(picture, scale);
    }

    const Project& project_;
    const Options& options_;
    ProjectFiles project_files_;
    ProjectFonts fonts_;
    fs::path folder_;
    std::optional<double> width_;
};

} // namespace

int run_export(const Options& options, Reporter& reporter) {
    const Project project = reporter.open_project();
    const FolderLock lock = reporter.lock_project(FolderLock::Mode::shared);
    Survey survey = survey_project(project);
    doubt_translations_of_stale_generators(survey);
    const auto figures = select_figures(project, survey, options.paths, options.directory);
    const Exporter exporter(project, survey, options);

    std::vector<Exported> results(figures.size());
    std::size_t written = 0;
    std::size_t failed = 0;
    const auto work = [&](std::size_t i) { results[i] = exporter.export_figure(*figures[i]); };
    const auto tell = [&](std::size_t i) {
        const auto& [files, diagnostics] = results[i];
        const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
        const bool is_done = error == diagnostics.end();
        written += files.size();
        failed += is_done ? 0 : 1;
        reporter.report(diagnostics);
        reporter.add_figure({figures[i]->source.id,
                             is_done             ? "exported"
                             : figures[i]->stale ? "stale"
                                                 : "failed",
                             is_done ? "" : error->message,
                             written_paths(*figures[i]),
                             {files.begin(), files.end()}});
        for (const auto& [output, file] : files) {
            reporter.add_written_file(project.root() / file);
            reporter.say("wrote " + file);
        }
    };
    for_each_in_parallel(figures.size(), options.jobs > 0 ? options.jobs : usable_cores(), work,
                         tell);
    reporter.say(fmt::format("{} {}{}", count_of(written, "file"),
                             options.beside
                                 ? "beside the SVGs"
                                 : "in " + display_path(project.root(), exporter.folder()),
                             failed == 0 ? "" : "; " + count_of(failed, "source") + " left out"));
    return failed == 0 ? exit_fine : exit_figure_problem;
}

} // namespace figrender
