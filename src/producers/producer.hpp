#pragma once

#include "base/result.hpp"
#include "project/inputs.hpp"
#include "project/sources.hpp"
#include "project/toolchain.hpp"
#include "svg/tree.hpp"
#include "text/font_set.hpp"

namespace figrender {

namespace catalog {
class Translator;
}

/// One source to draw.
struct Task {
    const Project& project;
    const Source& source;
    InputReader& reader; ///< For every file that can change the picture.
    const FontSet& fonts;
    catalog::Translator& translator;

    /// The source's own file, or the one that its catalog translates, as it is written. Throws
    /// InputError.
    std::string read_source() const;
};

/// One picture as a producer leaves it: SVG whose text is still `<text>`.
struct Drawing {
    std::string language; ///< One of `Source::languages`.
    int page = 1;
    svg::Node picture;

    /// Of a source that draws several figures, which one it is: see `one_figure_of`.
    std::string figure;

    /// Points a diagnostic about a line of `picture` at something that the user wrote. Without it,
    /// the diagnostic is about the whole source.
    std::function<void(Diagnostic&)> place;

    /// What a user's program wrote. A file with these bytes is ours to replace.
    std::string as_generated;

    bool keeps_metrics = false; ///< See TextStyle.

    /// Its producer has warned of text that does not fit, so what is cut off needs no second
    /// warning.
    bool has_misfit = false;

    /// Those of a picture that its producer has already flattened.
    std::optional<std::vector<EmbeddedFont>> embedded_fonts;

    /// If there is one, the output is these bytes, and `picture` is not used.
    std::optional<std::string> verbatim;
};

struct Product {
    std::vector<Drawing> drawings; ///< None if the source turned out to be a fragment.
    Toolchain toolchain;
};

/// Draws one kind of source. It lives for many tasks, and may be given several at once.
class Producer {
public:
    virtual ~Producer() = default;

    /// May also throw an Error, which is then the result.
    virtual Result<Product> produce(const Task& task) = 0;

    /// Called before each batch of tasks, to start what they will need. Reports no failure.
    /// `recorded` has the versions of the tools that the project was last built with.
    virtual void prepare(const Config& /*config*/, const Toolchain& /*recorded*/,
                         std::size_t /*tasks*/) {}

    /// Spends idle time on making the first task quick. Throws SetupError.
    virtual void warm_up(const FontSet& /*fonts*/) {}
};

struct ProducerOptions {
    unsigned jobs = 0; ///< The most tasks at once; 0 leaves that to the number of cores.

    /// Gives up a slow task whose inputs are edited meanwhile. An author who has just mended a
    /// runaway source should not have to wait for its time limit.
    bool abandons_edited = false;
};

} // namespace figrender
