#include "project/inputs.hpp"

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::string escape_glob(std::string_view path) {
    std::string escaped;
    for (const char c : path)
        escaped += contains("*?[", {&c, 1}) ? std::string{'[', c, ']'} : std::string(1, c);
    return escaped;
}

} // namespace

void Inputs::add(const Inputs& other) {
    files.insert(other.files.begin(), other.files.end());
    globs.insert(other.globs.begin(), other.globs.end());
}

std::shared_ptr<const std::string> InputReader::read(const std::string& path) {
    if (const auto known = contents_.find(path); known != contents_.end())
        return known->second;
    std::string& state = inputs_.files[path] = unreadable_input;
    if (fs::path(path).is_absolute() || !files_.contains(path))
        throw InputError({}, path + " is outside the project",
                         "copy it into the project; a link that leads out counts as outside");

    if (files_.size(path) > max_input_bytes)
        throw InputError({path}, fmt::format("this file is larger than the limit of {} MiB",
                                             max_input_bytes >> 20));
    auto bytes = files_.read(path);
    state = bytes ? content_hash(*bytes)
                  : std::string(files_.is_folder(path) ? folder_input : absent_input);
    return contents_[path] =
               bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

bool InputReader::is_folder(const std::string& path) {
    return !read(path) && inputs_.files[path] == folder_input;
}

std::vector<std::string> InputReader::match(const std::string& glob) {
    inputs_.globs[glob] = unreadable_input;
    // A folder stands for all that is in it.
    const std::string contents = glob + "/**";
    const auto enter = [&](const std::string& folder) {
        return glob_reaches_into(contents, folder) && files_.contains(folder) &&
               folder != lock_folder_name;
    };
    std::vector<std::string> paths = files_.list(".", enter);
    std::erase_if(paths, [&](const std::string& path) {
        return !matches_glob(glob, path) && !matches_glob(contents, path);
    });
    inputs_.globs[glob] = paths.empty() ? std::string(absent_input) : sha256(join(paths, "\n"));
    return paths;
}

std::string InputStates::of_file(const std::string& path) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = seen_.files.find(path); known != seen_.files.end())
            return known->second;
    }
    InputReader reader(files_);
    try {
        reader.read(path);
    } catch (const InputError&) {
        // The reader has noted it as unreadable.
    }
    const std::scoped_lock lock(mutex_);
    return seen_.files.insert(*reader.inputs().files.begin()).first->second;
}

std::string InputStates::of_glob(const std::string& glob) {
    const std::scoped_lock lock(mutex_);
    if (!seen_.globs.contains(glob)) {
        InputReader reader(files_);
        try {
            reader.match(glob);
        } catch (const InputError&) {
            // As above.
        }
        seen_.globs.insert(*reader.inputs().globs.begin());
    }
    return seen_.globs.at(glob);
}

bool InputStates::match(const Inputs& inputs) {
    return std::all_of(inputs.files.begin(), inputs.files.end(),
                       [&](const auto& file) { return of_file(file.first) == file.second; }) &&
           std::all_of(inputs.globs.begin(), inputs.globs.end(),
                       [&](const auto& glob) { return of_glob(glob.first) == glob.second; });
}

std::vector<std::string> font_globs(const Config& config) {
    std::vector<std::string> globs;
    globs.reserve(config.font_dirs.size());
    for (const std::string& folder : config.font_dirs)
        globs.push_back((folder == "." ? "" : escape_glob(folder) + '/') +
                        std::string(font_file_glob));
    return globs;
}

} // namespace figrender
