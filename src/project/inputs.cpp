#include "project/inputs.hpp"

#include "base/containers.hpp"
#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/marker.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

/// What running or browsing leaves behind, and a clone will not have.
bool is_cache(const fs::path& path) {
    return is_one_of(path.filename().string(),
                     {"__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache",
                      ".ipynb_checkpoints", ".cache", ".git", ".DS_Store", "Thumbs.db"}) ||
           path.extension() == ".pyc";
}

} // namespace

void Inputs::add(const Inputs& other) {
    files.insert(other.files.begin(), other.files.end());
    globs.insert(other.globs.begin(), other.globs.end());
    links.insert(other.links.begin(), other.links.end());
    for (const auto& [path, states] : other.entries)
        entries[path].insert(states.begin(), states.end());
}

std::shared_ptr<const std::string> InputReader::read(const std::string& path) {
    if (const auto known = contents_.find(path); known != contents_.end())
        return known->second;
    std::string& state = inputs_.files[path] = unreadable_input;
    const fs::path place = files_.resolve(path);
    if (fs::path(path).is_absolute() || !is_within(place, files_.root()))
        throw InputError({}, path + " is outside the project",
                         "copy it into the project; a link that leads out counts as outside");

    if (files_.size(path) > max_input_bytes)
        throw InputError({path}, fmt::format("this file is larger than the limit of {} MiB",
                                             max_input_bytes >> 20));
    auto bytes = files_.read(path);
    if (bytes && place != (files_.root() / path).lexically_normal())
        inputs_.links[path] = place.lexically_relative(files_.root()).string();
    state = bytes ? content_hash(*bytes)
                  : std::string(files_.is_folder(path) ? folder_input : absent_input);
    return contents_[path] =
               bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

void InputReader::add_entry(const std::string& path, EntryKey key, EntryState state) {
    inputs_.entries[path].emplace(key, state);
}

bool InputReader::is_folder(const std::string& path) {
    return !read(path) && inputs_.files[path] == folder_input;
}

InputReader::Matches InputReader::match(const std::string& glob) {
    inputs_.globs[glob] = unreadable_input;
    const std::string contents = glob + "/**";
    const auto is_unwanted = [&](const std::string& path) {
        return is_cache(path) && !contains(glob, fs::path(path).filename().string());
    };
    Matches matches;
    const auto enter = [&](const std::string& folder) {
        if (!glob_reaches_into(contents, folder) || folder == lock_folder_name ||
            is_unwanted(folder))
            return false;
        if (files_.contains(folder))
            return true;
        matches.folders_outside.push_back(folder);
        return false;
    };
    matches.files = files_.list(".", enter);
    std::erase_if(matches.files, [&](const std::string& path) {
        return (!matches_glob(glob, path) && !matches_glob(contents, path)) || is_unwanted(path);
    });
    std::sort(matches.folders_outside.begin(), matches.folders_outside.end());
    inputs_.globs[glob] =
        matches.files.empty() ? std::string(absent_input) : sha256(join(matches.files, "\n"));
    return matches;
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
    seen_.add(reader.inputs());
    return seen_.files.at(path);
}

const EntryIndex& InputStates::of_catalog(const std::string& path) {
    return catalogs_.get(path, [this, path] {
        // Not `read_source`, whose converters would bring 30 MB of ICU's data into figrender-check.
        const std::string text = decode_unicode(*InputReader(files_).read_source_bytes(path), path);
        reject_merge_conflict(text, path);
        return EntryIndex(parse_po(text, path));
    });
}

std::optional<std::string> InputStates::changed_entry(const Inputs& inputs,
                                                      const std::string& path) try {
    const EntryIndex& index = of_catalog(path);
    const auto looked_up = inputs.entries.find(path);
    if (looked_up == inputs.entries.end())
        return std::nullopt;
    for (const auto& [key, state] : looked_up->second) {
        const EntryIndex::Entry& entry = index[key];
        if (entry.state == state)
            continue;
        if (entry.text.empty())
            return "an entry of " + path + (entry.state == 0 ? " was removed" : " changed");
        return fmt::format("the entry for {} in {} {}", quote_string(entry.text), path,
                           state == 0 ? "is new" : "changed");
    }
    return std::nullopt;
} catch (const InputError&) {
    return path + (files_.exists(path) ? " is damaged" : " was removed");
}

bool InputStates::leads_as_in(const Inputs& inputs, const std::string& path) {
    of_file(path);
    const std::scoped_lock lock(mutex_);
    return value_or_empty(seen_.links, path) == value_or_empty(inputs.links, path);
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
    const auto is_same_file = [&](const auto& file) {
        return file.second == entries_input ? !changed_entry(inputs, file.first)
                                            : of_file(file.first) == file.second;
    };
    const auto is_same_glob = [&](const auto& glob) { return of_glob(glob.first) == glob.second; };
    return std::ranges::all_of(inputs.files, is_same_file) &&
           std::ranges::all_of(inputs.globs, is_same_glob);
}

std::set<std::string> globs_to_watch(const Config& config, const Inputs& inputs) {
    const SourceFolders folders(config);
    std::set<std::string> globs;
    for (const SourceFolder& folder : folders.all())
        globs.insert(escape_glob(folder.from_root("")) +
                     (folder.kind == SourceFolder::Kind::of_each ? "**/*.po" : "**"));
    for (const GeneratorConfig& generator : config.generators)
        if (!generator.each.empty())
            globs.insert(generator.each);
    for (const std::string& path : config.catalog_paths())
        globs.insert(escape_glob(path));
    for (const auto& [path, state] : inputs.files)
        if (!folders.is_dedicated(path))
            globs.insert(escape_glob(path));
    // A folder stands for all that is in it.
    for (const auto& [glob, matches] : inputs.globs)
        globs.insert({glob, glob + "/**"});
    return globs;
}

std::string escape_glob(std::string_view path) {
    std::string escaped;
    for (const char c : path)
        escaped += contains("*?[", {&c, 1}) ? std::string{'[', c, ']'} : std::string(1, c);
    return escaped;
}

std::vector<std::string> font_globs(const Config& config) {
    return transformed(config.font_dirs, [](const std::string& folder) {
        return (folder == "." ? "" : escape_glob(folder) + '/') + std::string(font_file_glob);
    });
}

} // namespace figrender
