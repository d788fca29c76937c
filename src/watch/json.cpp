#include "watch/json.hpp"

#include "project/project.hpp"

namespace figrender::watch {

Json messages_of(const fs::path& root, const Diagnostics& diagnostics) {
    Json messages = Json::array();
    for (Diagnostic diagnostic : diagnostics) {
        diagnostic.location.path = display_path(root, diagnostic.location.path);
        if (diagnostic.severity != Severity::note)
            messages.push_back({{"severity", to_string(diagnostic.severity)},
                                {"place", to_string(diagnostic.location)},
                                {"line", diagnostic.location.line},
                                {"message", diagnostic.message},
                                {"hint", diagnostic.hint},
                                {"rule", diagnostic.rule},
                                {"sourceLine", diagnostic.source_line}});
    }
    return messages;
}

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace figrender::watch
