#pragma once

#include "base/once.hpp"
#include "project/entry_index.hpp"
#include "project/project.hpp"

#include <memory>
#include <mutex>
#include <set>

namespace figrender {

/// The states of an input that is not a readable file. A file's state is its content hash.
inline constexpr std::string_view absent_input = "absent";
inline constexpr std::string_view folder_input = "folder";
inline constexpr std::string_view unreadable_input = "unreadable";

/// The state of a catalog of which only some entries matter: see Inputs::entries.
inline constexpr std::string_view entries_input = "entries";

/// What a render read or looked for.
struct Inputs {
    std::map<std::string, std::string> files; ///< Root-relative path to state.
    std::map<std::string, std::string> globs; ///< Pattern to the hash of the names it matched.

    /// Where those of `files` led that were reached through a link. An include of an include is
    /// looked for there, so the same bytes in another place can give another picture.
    std::map<std::string, std::string> links;

    /// For each catalog, the entries that were looked up, present or absent.
    std::map<std::string, EntryStates> entries;

    /// Takes in what `other` has and this lacks.
    void add(const Inputs& other);

    bool operator==(const Inputs&) const = default;
};

/// How producers read a project. It keeps them inside the root, gives the same bytes for the same
/// path, and records the hash of the very bytes that it gave.
class InputReader {
public:
    explicit InputReader(const FileTree& files) : files_(files) {}

    /// Null if there is no such file. Throws InputError if it is outside the root or too large.
    std::shared_ptr<const std::string> read(const std::string& path);

    /// As UTF-8 with LF line ends, trying `encoding` if it is not Unicode.
    std::optional<std::string> read_text(const std::string& path, const std::string& encoding);

    /// As `read` and `read_text`, but a file that has vanished is an InputError.
    std::shared_ptr<const std::string> read_source_bytes(const std::string& path);
    std::string read_source(const std::string& path, const std::string& encoding);

    bool is_folder(const std::string& path);

    struct Matches {
        std::vector<std::string> files;
        std::vector<std::string> folders_outside; ///< Links out of the project; not followed.
    };

    /// A folder stands for all that is in it, apart from the caches that tools leave there.
    Matches match(const std::string& glob);

    /// Records what was read by other means.
    void add(const Inputs& inputs) { inputs_.add(inputs); }
    void add_entry(const std::string& path, EntryKey key, EntryState state);

    const Inputs& inputs() const { return inputs_; }

private:
    const FileTree& files_;
    Inputs inputs_;
    std::map<std::string, std::shared_ptr<const std::string>> contents_;
};

/// The present state of inputs, each looked at once however many figures share it. Thread-safe.
class InputStates {
public:
    explicit InputStates(const FileTree& files) : files_(files) {}

    std::string of_file(const std::string& path);
    std::string of_glob(const std::string& glob);

    /// Throws InputError if the catalog is damaged or not there.
    const EntryIndex& of_catalog(const std::string& path);

    /// How that catalog differs from what `inputs` looked up in it, in words. Nothing if it does
    /// not.
    std::optional<std::string> changed_entry(const Inputs& inputs, const std::string& path);

    /// Whether `path` leads where it did for `inputs`.
    bool leads_as_in(const Inputs& inputs, const std::string& path);

    /// Whether everything is as `inputs` has it.
    bool match(const Inputs& inputs);

private:
    const FileTree& files_;
    std::mutex mutex_;
    Inputs seen_;
    OncePerKey<std::string, EntryIndex> catalogs_;
};

/// Globs for each file that could change `inputs`, or be a new source.
std::set<std::string> globs_to_watch(const Config& config, const Inputs& inputs);

/// Throws SetupError unless `encoding` is one that `read_text` can use.
void check_encoding(const Config& config);

inline constexpr std::string_view font_file_glob = "**/*.[oOtT][tT][cCfF]";

/// A glob that matches only `path`.
std::string escape_glob(std::string_view path);

/// The globs that find the project's own fonts.
std::vector<std::string> font_globs(const Config& config);

} // namespace figrender
