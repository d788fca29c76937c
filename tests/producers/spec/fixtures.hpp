#pragma once

#include "base/file.hpp"
#include "producers/spec/painting/scene.hpp"
#include "producers/spec/reading/spec.hpp"
#include "producers/spec/render.hpp"
#include "producers/spec/routing/plan.hpp"

#include <map>

namespace figrender::spec::fixtures {

const FontSet& fonts();
Typesetting typesetting();

/// For a project in English and Chinese. `text` must outlive it.
Request request(std::string_view text, Syntax syntax = Syntax::yaml);

struct Figure {
    Spec spec;
    Plan plan;
    std::vector<Scene> scenes; ///< English, then Chinese.
};

Figure figure_of(std::string_view yaml);
Figure figure_of(const Request& request);

/// Each YAML spec below a folder, by its path from there.
std::map<std::string, Figure> figures_below(const fs::path& folder);

struct RandomShape {
    int columns = 0;
    int layers = 0;
    int rows_per_layer = 0;
    int edges = 0;
    bool is_full = false; ///< A box in every cell, and nothing that spans.
};

/// YAML that uses every feature at some seed. The same on every platform.
std::string random_spec(unsigned seed, std::optional<RandomShape> shape = {});

/// That spec with shapes, groups, alignment, links, nested scripts and, at a few seeds, formulas.
std::string random_spec_with_shapes(unsigned seed);

/// Grids with edges between their cells, and perhaps with shapes and a group.
std::string random_grids(unsigned seed, bool has_shapes = false);

/// How far a point is outside a box's outline, or inside if that is negative. It is exact only near
/// the outline.
double distance_from(const Panel& box, Point point);

/// Whether two edges come to a diamond as one arrow.
bool are_merged(const Spec& spec, const Scene& scene, std::size_t a, std::size_t b);

/// Whatever a reader would call a collision, one sentence each. Judges by geometry alone.
std::vector<std::string> faults_in(const Spec& spec, const Scene& scene);

std::vector<Connector> all_edges_in(const Scene& scene);

/// An edge's headings: "RDL" for right, down, left.
std::string headings_of(const Connector& edge);

/// The pairs of edges that cross, once for each time that they do.
std::vector<std::pair<std::size_t, std::size_t>> crossings_in(const Scene& scene);

} // namespace figrender::spec::fixtures
