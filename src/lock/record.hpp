#pragma once

#include "project/inputs.hpp"
#include "project/source_kind.hpp"
#include "project/toolchain.hpp"

namespace figrender {

inline constexpr int record_format = 1;

/// Root-relative path to content hash.
using Hashes = std::map<std::string, std::string>;

/// How one source was last rendered. docs/ci.md describes the file.
struct Record {
    std::string source;  ///< Its name: see Source::record.
    bool failed = false; ///< A forced build failed although nothing had changed.

    /// For a generator, the hash of what it wrote for each `Source::figure`. The record of a
    /// translation has the entry that it was made for, and none of the generator's inputs.
    Hashes figures;

    Hashes outputs;
    Hashes orphans; ///< Earlier outputs that it no longer makes.
    Inputs inputs;
    Settings settings;
    Toolchain toolchain;
    Diagnostics warnings;
    bool knows_links = true; ///< False for one written before `inputs.links` was recorded.

    bool is_copy() const { return settings.contains("copy"); }

    bool operator==(const Record&) const = default;
};

std::string write_record(const Record& record);

/// Nothing if it is damaged. Throws SetupError, naming `path`, if its format is newer than ours.
std::optional<Record> parse_record(std::string_view text, const std::string& path);

/// Whether the name of a record is the path of a source, and not that of a stanza.
bool is_record_of_file(const std::string& source);

/// The root-relative file that holds the record with that name, and the reverse.
std::string record_path(const std::string& source);
std::string source_of_record(const std::string& path);

/// The record of a source. Nothing if there is none, or it is damaged.
std::optional<Record> read_record(const FileTree& files, const std::string& source);

/// Every record file in the project, by root-relative path.
std::vector<std::string> list_records(const FileTree& files);

} // namespace figrender
