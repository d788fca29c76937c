#include "lock/record.hpp"

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>

namespace figrender {
namespace {

constexpr std::string_view generator_prefix = "generator:";
constexpr std::string_view generator_suffix = ".generator";
constexpr std::string_view record_suffix = ".toml";

std::string toml_string(std::string_view text) {
    return quote_string(repair_utf8(text));
}

/// Written by hand, because toml++'s layout changes between its releases and records are committed.
void append_table(std::string& text, std::string_view name, const Hashes& entries,
                  bool quote_keys) {
    if (!entries.empty())
        text += fmt::format("\n[{}]\n", name);
    for (const auto& [key, value] : entries)
        text += fmt::format("{} = {}\n", quote_keys ? toml_string(key) : key, toml_string(value));
}

bool read_table(const toml::table& record, std::string_view name, Hashes& entries) {
    const toml::table* const table = record[name].as_table();
    if (!table)
        return !record.contains(name);
    for (const auto& [key, value] : *table) {
        if (!value.is_string())
            return false;
        entries.emplace(key.str(), value.as_string()->get());
    }
    return true;
}

/// For each catalog, one line of `key=state`, or only `key` for an entry that is absent.
Hashes entry_lines(const Inputs& inputs) {
    Hashes lines;
    for (const auto& [path, states] : inputs.entries)
        lines[path] = join(transformed(states,
                                       [](const auto& entry) {
                                           const auto& [key, state] = entry;
                                           return state == 0
                                                      ? fmt::format("{:08x}", key)
                                                      : fmt::format("{:08x}={:016x}", key, state);
                                       }),
                           " ");
    return lines;
}

template <typename Number>
bool read_hexadecimal(std::string_view digits, Number& number) {
    const char* const end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, number, 16);
    return result.ec == std::errc() && result.ptr == end;
}

bool read_entries(const toml::table& record, Inputs& inputs) {
    Hashes lines;
    bool is_whole = read_table(record, "entries", lines);
    for (const auto& [path, line] : lines) {
        EntryStates& states = inputs.entries[path];
        for (const std::string_view word : words(line, " ")) {
            const std::size_t sign = word.find('=');
            std::pair<EntryKey, EntryState> entry;
            is_whole &= read_hexadecimal(word.substr(0, sign), entry.first) &&
                        (sign == std::string::npos ||
                         read_hexadecimal(word.substr(sign + 1), entry.second));
            states.insert(states.end(), entry);
        }
    }
    return is_whole && std::ranges::all_of(inputs.files, [&](const auto& file) {
               return file.second != entries_input || lines.contains(file.first);
           });
}

std::string warning_text(const Diagnostic& warning) {
    const Location& place = warning.location;
    std::string text = fmt::format("\n[[warnings]]\nseverity = \"{}\"\npath = {}\n",
                                   to_string(warning.severity), toml_string(place.path));
    text += place.anchor == 0 ? fmt::format("line = {}\n", place.line)
                              : fmt::format("entry = 0x{:08x}\n", place.anchor);
    if (place.column != 0)
        text += fmt::format("column = {}\n", place.column);
    if (!warning.rule.empty())
        text += fmt::format("rule = {}\n", toml_string(warning.rule));
    if (!warning.language.empty())
        text += fmt::format("language = {}\n", toml_string(warning.language));
    text += fmt::format("message = {}\nhint = {}\n", toml_string(warning.message),
                        toml_string(warning.hint));
    if (place.anchor == 0)
        text += fmt::format("source_line = {}\n", toml_string(warning.source_line));
    for (const Location& includer : warning.included_from)
        text += fmt::format("[[warnings.included_from]]\npath = {}\nline = {}\n",
                            toml_string(includer.path), includer.line);
    return text;
}

using Entry = toml::node_view<const toml::node>;

std::vector<Entry> entries_of(Entry list) {
    std::vector<Entry> entries;
    if (const toml::array* const items = list.as_array())
        for (const toml::node& item : *items)
            entries.emplace_back(item);
    return entries;
}

Location read_location(Entry entry) {
    return {entry["path"].value_or(std::string()), entry["line"].value_or(0),
            entry["column"].value_or(0), entry["entry"].value_or(EntryKey())};
}

Diagnostics read_warnings(const toml::table& record) {
    Diagnostics warnings;
    for (const Entry entry : entries_of(record["warnings"])) {
        const auto text = [&](const char* key) { return entry[key].value_or(std::string()); };
        warnings.push_back({text("severity") == "note" ? Severity::note : Severity::warning,
                            read_location(entry), text("message"), text("hint"),
                            text("source_line"), text("rule")});
        warnings.back().language = text("language");
        for (const Entry includer : entries_of(entry["included_from"]))
            warnings.back().included_from.push_back(read_location(includer));
    }
    return warnings;
}

} // namespace

std::string write_record(const Record& record) {
    std::string text = fmt::format(
        "# Written by figrender. Commit it; after a merge conflict, run `figrender build`.\n"
        "format = {}\nsource = {}\n{}",
        record_format, toml_string(record.source), record.failed ? "failed = true\n" : "");
    append_table(text, "figures", record.figures, true);
    append_table(text, "outputs", record.outputs, true);
    append_table(text, "orphans", record.orphans, true);
    append_table(text, "inputs", record.inputs.files, true);
    append_table(text, "entries", entry_lines(record.inputs), true);
    // Even when it is empty, to tell "no links" from "not recorded".
    if (record.knows_links && record.inputs.links.empty())
        text += "\n[links]\n";
    append_table(text, "links", record.inputs.links, true);
    append_table(text, "globs", record.inputs.globs, true);
    append_table(text, "settings", record.settings, false);
    append_table(text, "toolchain", record.toolchain, false);
    for (const Diagnostic& warning : record.warnings)
        text += warning_text(warning);
    return text;
}

std::optional<Record> parse_record(std::string_view text, const std::string& path) {
    // Read before the rest, which a newer format is free to write in any way.
    constexpr std::string_view format_key = "\nformat = ";
    const std::string lines = '\n' + normalise_line_ends(text);
    const std::size_t at = lines.find(format_key);
    const std::string_view value =
        at == std::string::npos ? "" : std::string_view(lines).substr(at + format_key.size());
    const int format = parse_integer(value.substr(0, value.find_first_of(ascii_space))).value_or(0);
    if (format > record_format)
        throw SetupError({path},
                         fmt::format("this record has format {}, from a newer figrender; "
                                     "this one reads format {}",
                                     format, record_format),
                         "upgrade figrender");
    if (format < 1 || find_invalid_utf8(text))
        return std::nullopt;

    try {
        const toml::table table = toml::parse(text);
        Record record{.source = table["source"].value_or(std::string()),
                      .failed = table["failed"].value_or(false),
                      .warnings = read_warnings(table),
                      .knows_links = table.contains("links")};
        const bool whole = read_table(table, "figures", record.figures) &&
                           read_table(table, "outputs", record.outputs) &&
                           read_table(table, "orphans", record.orphans) &&
                           read_table(table, "inputs", record.inputs.files) &&
                           read_entries(table, record.inputs) &&
                           read_table(table, "links", record.inputs.links) &&
                           read_table(table, "globs", record.inputs.globs) &&
                           read_table(table, "settings", record.settings) &&
                           read_table(table, "toolchain", record.toolchain);
        // `toolchain` comes after every table that decides freshness, so it shows that none was cut
        // off.
        if (whole && !record.toolchain.empty() && record.source == source_of_record(path))
            return record;
    } catch (const toml::parse_error&) {
        // Conflict markers, most likely.
    }
    return std::nullopt;
}

bool is_record_of_file(const std::string& source) {
    return !source.starts_with(generator_prefix);
}

std::string record_path(const std::string& source) {
    if (!is_record_of_file(source))
        return fmt::format("{}/{}{}{}", lock_folder_name, source.substr(generator_prefix.size()),
                           generator_suffix, record_suffix);
    return fmt::format("{}/{}{}", lock_folder_name, source, record_suffix);
}

std::string source_of_record(const std::string& path) {
    const fs::path source = fs::path(path).lexically_relative(lock_folder_name).replace_extension();
    if (source.extension() == generator_suffix)
        return std::string(generator_prefix) + fs::path(source).replace_extension().string();
    return source.string();
}

std::optional<Record> read_record(const FileTree& files, const std::string& source) {
    const std::string path = record_path(source);
    return parse_record(files.read(path).value_or(""), path);
}

std::vector<std::string> list_records(const FileTree& files) {
    // Links are not followed: a build removes files that it finds here.
    const fs::path folder = lock_folder_name;
    if (files.is_link(folder))
        throw SetupError({std::string(lock_folder_name)}, "this must be a folder, not a link");
    std::vector<std::string> paths;
    for (const std::string& file : files.list(
             folder, [&](const std::string& inner) { return !files.is_link(folder / inner); }))
        if (file.ends_with(record_suffix) && fs::path(file).stem().has_extension())
            paths.push_back(fmt::format("{}/{}", lock_folder_name, file));
    return paths;
}

} // namespace figrender
