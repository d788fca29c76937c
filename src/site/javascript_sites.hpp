#pragma once

// VitePress and Docusaurus. Their configuration is a program, of which only literal values are
// read.

#include "site/site.hpp"

namespace figrender {

std::vector<std::string> vitepress_configs(const FileTree& files, const fs::path& folder);

/// The folder that holds `.vitepress`.
fs::path vitepress_root(const std::string& config_path);

void read_vitepress(Site& site, const FileTree& files);
void read_docusaurus(Site& site, const FileTree& files);

} // namespace figrender
