#include "lock/survey.hpp"

#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/language.hpp"
#include "project/outputs.hpp"

#include <algorithm>
#include <set>

namespace figrender {
namespace {

/// Below this, starting threads costs more than it saves.
constexpr std::size_t figures_per_thread = 16;

void judge(const Project& project, Figure& figure, InputStates& states) {
    const std::string path = record_path(figure.source.path);
    const auto text = read_file(project.root / path);
    figure.record = text ? parse_record(*text, path) : std::nullopt;
    if (!figure.record) {
        figure.stale =
            text ? Staleness{"record-damaged", "its record is damaged or has a merge conflict"}
                 : Staleness{"new", "it has not been built"};
        return;
    }
    figure.stale = why_stale(project, figure.source, *figure.record, states);
    figure.outputs = current_outputs(project.config, figure.source, figure.record->outputs);
}

/// `call.puml` may well be the shared body of `call.en.puml`, and then it claims nothing.
bool is_plainly_a_fragment(const Project& project, const Source& source) try {
    if (source.kind != SourceKind::plantuml || !source.is_language_neutral())
        return false;
    const auto bytes = InputReader(project).read(source.path);
    return bytes && !contains(replace_all(*bytes, std::string(1, '\0'), ""), "@start");
} catch (const InputError&) {
    return false;
}

void find_collisions(const Project& project, std::vector<Figure>& figures) {
    const fs::path sources = resolve_links(project.root / project.config.sources);
    std::map<fs::path, bool> inside_sources;
    const auto is_inside_sources = [&](const fs::path& folder) {
        const auto [known, is_new] = inside_sources.try_emplace(folder);
        if (is_new)
            known->second = is_within(resolve_links(project.root / folder), sources);
        return known->second;
    };
    OutputClaims claims;
    for (Figure& figure : figures) {
        for (const std::string& output : claimed_outputs(project, figure)) {
            if (is_inside_sources(fs::path(output).parent_path())) {
                figure.collision = {.location = location_of(figure.source),
                                    .message = output + " would lie inside the sources folder",
                                    .hint = "change `output` in figrender.toml",
                                    .rule = "collision"};
            } else if (const Source* const other = claims.claim(output, figure.source)) {
                Figure& first =
                    *std::find_if(figures.begin(), figures.end(),
                                  [&](const Figure& each) { return &each.source == other; });
                first.collision = figure.collision = collision_error(output, figure.source, *other);
            }
        }
    }
}

/// A record can say anything, so the file itself must bear out that figrender wrote it there.
std::optional<Orphan> as_orphan(const Project& project, const std::string& path,
                                const std::string& hash, const std::string& source) {
    const fs::path file = resolve_links(project.root / path);
    std::error_code error;
    if (!to_lower(path).ends_with(".svg") || !is_within(file, project.root) ||
        fs::is_symlink(project.root / path, error) ||
        is_within(file, resolve_links(project.root / project.config.sources)))
        return std::nullopt;
    const auto bytes = read_file(file);
    if (!bytes || !is_generated_from(*bytes, source))
        return std::nullopt;
    return Orphan{path, source, content_hash(*bytes) != hash};
}

/// `call.svg`, `call-2.zh.svg` or `call_zh.svg` for `call.zh.puml`; a renamed copy is the user's.
bool is_named_after(std::string_view output, const std::string& source) {
    const std::string file = fs::path(source.substr(source.find(':') + 1)).filename();
    const std::string stem = file.substr(0, file.find('.'));
    const std::string_view rest = output.substr(std::min(stem.size(), output.size()));
    return output.starts_with(stem) && rest.size() > 1 &&
           (rest[0] == '.' || (rest[0] == '-' && is_ascii_digit(rest[1])) ||
            (rest[0] == '_' && looks_like_language(rest.substr(1, rest.find('.') - 1))));
}

/// Outputs whose record was lost along with their source: in a known output folder, still named
/// after the source that their comment gives. With no hash to go by, they count as edited.
void find_unrecorded_orphans(const Project& project, const std::set<std::string>& known,
                             Survey& survey) {
    std::set<std::string> comments;
    std::set<fs::path> folders;
    for (const Figure& figure : survey.figures)
        comments.insert(generated_comment(figure.source.path));
    for (const std::string& output : known)
        folders.insert(fs::path(output).parent_path());
    for (const Record& record : survey.abandoned) {
        const fs::path name = fs::path(record.source).lexically_relative(project.config.sources);
        for (const std::string& language : project.config.languages)
            folders.insert(fs::path(output_path(project.config, name, language)).parent_path());
    }

    for (const fs::path& folder : folders) {
        for (const std::string& name :
             list_files(project.root / folder, [](const std::string&) { return false; })) {
            const std::string path = folder / name;
            if (!name.ends_with(".svg") || known.contains(path))
                continue;
            const std::string source(source_named_in(read_file(project.root / path).value_or("")));

            if (!source.empty() && !comments.contains(generated_comment(source)) &&
                is_named_after(name, source))
                survey.orphans.push_back({path, source, true});
        }
    }
}

} // namespace

Survey survey_project(const Project& project) {
    SourceSet found = find_sources(project);
    Survey survey{.fragments = std::move(found.fragments), .warnings = std::move(found.warnings)};
    std::set<std::string> sources;
    for (Source& source : found.sources) {
        sources.insert(source.path);
        survey.figures.push_back({std::move(source)});
    }

    for (const std::string& path : list_records(project))
        if (const std::string source = source_of_record(path); !sources.contains(source))
            survey.abandoned.push_back(
                parse_record(read_file(project.root / path).value_or(""), path)
                    .value_or(Record{source}));
    InputStates states(project);
    const auto threads =
        std::min<std::size_t>(usable_cores(), survey.figures.size() / figures_per_thread);
    for_each_in_parallel(survey.figures.size(), static_cast<unsigned>(threads),
                         [&](std::size_t i) { judge(project, survey.figures[i], states); });
    find_collisions(project, survey.figures);
    find_orphans(project, survey);
    return survey;
}

std::vector<std::string> claimed_outputs(const Project& project, const Figure& figure) {
    if (!figure.stale)
        return figure.outputs;
    std::vector<std::string> outputs;
    if (!is_plainly_a_fragment(project, figure.source))
        for (const std::string& language : figure.source.languages)
            outputs.push_back(output_path(project.config, figure.source.name, language));
    return outputs;
}

void find_orphans(const Project& project, Survey& survey) {
    std::set<std::string> taken;
    std::vector<const Record*> records;
    for (const Figure& figure : survey.figures) {
        const auto claimed = claimed_outputs(project, figure);
        taken.insert(claimed.begin(), claimed.end());
        taken.insert(figure.outputs.begin(), figure.outputs.end());
        if (figure.record)
            records.push_back(&*figure.record);
    }
    for (const Record& record : survey.abandoned)
        records.push_back(&record);

    survey.orphans.clear();
    for (const Record* record : records)
        for (const Hashes* files : {&record->outputs, &record->orphans})
            for (const auto& [path, hash] : *files)
                if (const auto orphan = taken.contains(path)
                                            ? std::nullopt
                                            : as_orphan(project, path, hash, record->source))
                    survey.orphans.push_back(*orphan);
    for (const Orphan& orphan : survey.orphans)
        taken.insert(orphan.path);
    find_unrecorded_orphans(project, taken, survey);
}

std::vector<std::string> spent_records(const Survey& survey) {
    std::set<std::string> with_orphans;
    for (const Orphan& orphan : survey.orphans)
        with_orphans.insert(orphan.source);
    std::vector<std::string> paths;
    for (const Record& record : survey.abandoned)
        if (!with_orphans.contains(record.source))
            paths.push_back(record_path(record.source));
    return paths;
}

std::string command_to_mend(const Figure& figure) {
    return "figrender build " + shell_quote(figure.source.path) +
           (figure.stale && figure.stale->needs_overwrite ? " --overwrite" : "");
}

} // namespace figrender
