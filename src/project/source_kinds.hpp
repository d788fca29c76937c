#pragma once

// The table of the kinds of source. It is plain data, so `check` needs no producer.

#include "project/config.hpp"

#include <span>

namespace figrender {

struct Source;

/// The settings that can change a source's outputs, by the names that its record gives them.
using Settings = std::map<std::string, std::string>;

/// The versions of the parts that a render used, by name: `plantuml`, `harfbuzz`…
using Toolchain = std::map<std::string, std::string>;

/// What messages call one of those parts.
inline std::string toolchain_part(const std::string& name) {
    return name == "revision" ? "figrender's render revision" : name;
}

struct SourceKind {
    /// Also the name of its folder in `producers/`.
    std::string_view name;

    /// In lower case. A kind with none is declared in the configuration instead.
    std::vector<std::string_view> extensions;

    /// Of files that are only ever included. If a kind has any, its sources can be included too.
    std::vector<std::string_view> fragment_extensions;

    /// Whether one source holds every language. Otherwise its name says which it is in.
    bool has_all_languages = false;

    /// Whether a catalog beside a source gives its figure in another language.
    bool takes_catalogs = false;

    /// Those of this kind, beyond the ones that every source has.
    Settings (*settings)(const Config&, const Source&) = nullptr;

    /// The tools that it may run, with the version that the project pins, or "" for no pin.
    Toolchain (*pins)(const Config&) = [](const Config&) { return Toolchain(); };

    /// Whether a file with one of its extensions is of this kind. The first kind that takes it has
    /// it.
    bool (*takes)(const Config&, const std::string& path) = [](const Config&, const std::string&) {
        return true;
    };
};

std::span<const SourceKind> source_kinds();

/// Throws std::out_of_range if there is none.
const SourceKind& source_kind(std::string_view name);

Settings settings_for(const Config& config, const Source& source);

} // namespace figrender
