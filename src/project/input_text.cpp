#include "base/encoding.hpp"
#include "project/inputs.hpp"
#include "project/marker.hpp"

namespace figrender {
namespace {

constexpr std::string_view lfs_pointer = "version https://git-lfs.";

InputError lfs_error(const std::string& path) {
    return {{path, 1}, "this is a Git LFS pointer, and not the file itself", "run `git lfs pull`"};
}

} // namespace

std::optional<std::string> InputReader::read_text(const std::string& path,
                                                  const std::string& encoding) {
    const auto bytes = read(path);
    if (!bytes)
        return std::nullopt;
    std::string text = decode_text(*bytes, path, encoding);
    if (text.starts_with(lfs_pointer))
        throw lfs_error(path);
    reject_merge_conflict(text, path); // PlantUML would draw both sides.
    return text;
}

std::shared_ptr<const std::string> InputReader::read_source_bytes(const std::string& path) {
    auto bytes = read(path);
    if (!bytes && files_.is_link(path))
        throw InputError({path},
                         "this is a link to " + display_path(files_.root(), files_.resolve(path)) +
                             ", which does not exist",
                         "mend the link, or remove it");
    if (!bytes)
        throw InputError({path}, "this file has just been removed");
    if (bytes->starts_with(lfs_pointer))
        throw lfs_error(path);
    return bytes;
}

std::string InputReader::read_source(const std::string& path, const std::string& encoding) {
    read_source_bytes(path);
    return read_text(path, encoding).value_or("");
}

void check_encoding(const Config& config) {
    if (config.encoding_line != 0 && !is_known_encoding(config.encoding))
        throw SetupError({std::string(config_file_name), config.encoding_line},
                         "unknown encoding '" + config.encoding + "'",
                         "use a name such as gb18030, big5, shift_jis, euc-kr or windows-1252");
}

} // namespace figrender
