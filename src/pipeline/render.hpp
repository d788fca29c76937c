#pragma once

#include "catalog/lookup.hpp"
#include "producers/producer.hpp"
#include "project/inputs.hpp"
#include "project/outputs.hpp"
#include "text/font_set.hpp"

#include <chrono>

namespace figrender {

/// Raise this with any change that alters the bytes of an output.
inline constexpr int render_revision = 4;

struct RenderedOutput {
    Output output;
    std::string svg;
    std::string as_generated; ///< See Drawing.
};

/// One source, rendered in memory.
struct Render {
    std::vector<RenderedOutput> outputs;
    std::map<std::string, std::string> figures; ///< See Record::figures.
    Inputs inputs;                              ///< Known after a failure too, as far as it got.
    Toolchain toolchain;
    std::chrono::milliseconds time{};
};

/// Has `producer` draw a source, and typesets what it draws. A failure has only its errors.
Result<Render> render_source(const Project& project, const Source& source, Producer& producer,
                             const FontSet& fonts, catalog::Shelf& shelf);

/// A project's font set, with the inputs that it was made from. Every figure depends on them all,
/// since any font can change which one a family name or a character falls to.
struct ProjectFonts {
    std::unique_ptr<const FontSet> set;
    std::vector<std::string> folders;
    Inputs inputs;
};

/// Throws SetupError.
ProjectFonts load_fonts(const Project& project);

} // namespace figrender
