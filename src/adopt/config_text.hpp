#pragma once

// The lines that `init` writes or offers.

#include "adopt/proposals.hpp"
#include "adopt/sources.hpp"

namespace figrender {

/// A new figrender.toml. `pins` are lines for `[plantuml]`.
std::string config_text(const Config& config, const SourceNeeds& needs,
                        const std::vector<Proposal>& proposals, const std::string& pins);

std::string folder_stanza(const FolderConfig& folder);

/// With what to do before it is switched on, as comments.
std::string proposal_text(const Proposal& proposal);

/// For `[plantuml.remote]`.
std::string remote_lines(const SourceNeeds& needs);

/// The .gitattributes patterns for what figrender writes. They match none of `drawings`, whose line
/// ends git would otherwise change.
std::vector<std::string> attribute_patterns(const Config& config,
                                            const std::vector<std::string>& drawings);

} // namespace figrender
