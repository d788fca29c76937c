#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace figrender {

/// `fonts/default.toml`, whose comments explain the fields.
struct FontManifest {
    struct Family {
        std::vector<std::string> files;
        unsigned index = 0;
    };

    std::map<std::string, std::vector<std::string>> fallback;
    std::map<std::string, std::vector<std::string>> substitutes;
    std::map<std::string, std::vector<std::string>> same_metrics;
    std::map<std::string, std::string> aliases;
    std::map<std::string, Family> families;
};

/// Throws SetupError unless the manifest and every file that it names are in `folder`.
FontManifest read_font_manifest(const std::filesystem::path& folder);

[[noreturn]] void reject_default_font(const std::filesystem::path& file,
                                      const std::string& problem);

} // namespace figrender
