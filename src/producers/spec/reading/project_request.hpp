#pragma once

#include "producers/spec/reading/request.hpp"
#include "project/inputs.hpp"

namespace figrender::spec {

/// A request for the spec at `path` in a project, whose includes come through `reader`. Both that
/// and `text` must outlive it.
inline Request request_for(std::string_view text, const std::string& path, const Config& config,
                           InputReader& reader, std::vector<std::string> drawn = {}) {
    return {text,
            path,
            syntax_of(path),
            config.languages,
            std::move(drawn),
            [&reader, encoding = config.encoding](const std::string& included) {
                return reader.read_text(included, encoding);
            }};
}

} // namespace figrender::spec
