// SVG that `copy` names: tracked like any source, and otherwise left as it is.

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "lock/record.hpp"
#include "project/marker.hpp"
#include "project/sources.hpp"

namespace figrender::copied {
namespace {

bool is_its_copy(const Project& project, const Source& source, const std::string& path,
                 std::string_view bytes) {
    const auto record = read_record(project.files, source.record);
    return (record && value_or_empty(record->outputs, path) == content_hash(bytes)) ||
           project.files.read(source.path) == bytes ||
           (find_merge_conflict(bytes) && project.files.is_file(record_path(source.record)));
}

} // namespace

SourceKind kind() {
    return {.extensions = {".svg"},
            .is_verbatim = true,
            .takes = is_copied,
            .made = is_its_copy,
            .settings = [](const Config&, const Source&) {
                return Settings{{"copy", "true"}};
            }};
}

} // namespace figrender::copied
