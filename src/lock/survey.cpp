#include "lock/survey.hpp"

#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/language.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"
#include "syntax/blocks.hpp"

#include <algorithm>
#include <set>

namespace figrender {
namespace {

/// Below this, starting threads costs more than it saves.
constexpr std::size_t figures_per_thread = 16;

bool plainly_draws_nothing(const Project& project, const Source& source) try {
    const auto bytes = InputReader(project.files).read(source.path);
    return bytes && !syntax::may_have_blocks(*bytes);
} catch (const InputError&) {
    return false;
}

void judge(const Project& project, Figure& figure, InputStates& states) {
    const Source& source = figure.source;
    figure.record = read_record(project.files, source.path);
    if (figure.record) {
        figure.stale = why_stale(project, source, *figure.record, states);
        figure.outputs = recorded_outputs(project.config, source, *figure.record);
    } else if (project.files.is_file(record_path(source.path))) {
        figure.stale = {"record-damaged", "its record is damaged or has a merge conflict"};
    } else {
        figure.stale = {"new", "it has not been built"};
    }
    if (source.may_be_fragment())
        figure.is_fragment =
            figure.stale ? plainly_draws_nothing(project, source) : figure.outputs.empty();
}

void find_collisions(const Project& project, std::vector<Figure>& figures) {
    const fs::path sources = project.files.resolve(project.config.sources);
    std::map<fs::path, bool> inside_sources;
    const auto is_inside_sources = [&](const fs::path& folder) {
        const auto [known, is_new] = inside_sources.try_emplace(folder);
        if (is_new)
            known->second = is_within(project.files.resolve(folder), sources);
        return known->second;
    };
    OutputClaims claims;
    for (Figure& figure : figures) {
        for (const std::string& output : paths_of(claimed_outputs(project.config, figure))) {
            if (is_inside_sources(fs::path(output).parent_path())) {
                figure.collision = {.location = location_of(figure.source),
                                    .message = output + " would lie inside the sources folder",
                                    .hint = "change `output` in figrender.toml",
                                    .rule = collision_rule};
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
    const FileTree& files = project.files;
    if (!to_lower(path).ends_with(".svg") || !files.contains(path) || files.is_link(path) ||
        is_within(files.resolve(path), files.resolve(project.config.sources)))
        return std::nullopt;
    const auto bytes = files.read(path);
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
            folders.insert(fs::path(output_path(project.config, {name, language})).parent_path());
    }

    for (const fs::path& folder : folders) {
        for (const std::string& name :
             project.files.list(folder, [](const std::string&) { return false; })) {
            const std::string path = folder / name;
            if (!name.ends_with(".svg") || known.contains(path))
                continue;
            const std::string source(source_named_in(project.files.read(path).value_or("")));
            if (!source.empty() && !comments.contains(generated_comment(source)) &&
                is_named_after(name, source))
                survey.orphans.push_back({path, source, true});
        }
    }
}

class VersionCounts {
public:
    void add(const std::optional<Record>& record) {
        for (const auto& [part, version] : record ? record->toolchain : Toolchain())
            ++counts_[part][version];
    }

    Toolchain most_common() const {
        const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
        Toolchain toolchain;
        for (const auto& [part, versions] : counts_)
            toolchain[part] = std::max_element(versions.begin(), versions.end(), is_rarer)->first;
        return toolchain;
    }

private:
    std::map<std::string, std::map<std::string, int>> counts_;
};

} // namespace

Survey survey_project(const Project& project) {
    SourceSet found = find_sources(project);
    Survey survey{.fragments = std::move(found.fragments), .warnings = std::move(found.warnings)};
    std::set<std::string> sources;
    for (Source& source : found.sources) {
        sources.insert(source.path);
        survey.figures.push_back({std::move(source)});
    }

    for (const std::string& path : list_records(project.files))
        if (const std::string source = source_of_record(path); !sources.contains(source))
            survey.abandoned.push_back(read_record(project.files, source).value_or(Record{source}));
    InputStates states(project.files);
    const auto threads =
        std::min<std::size_t>(usable_cores(), survey.figures.size() / figures_per_thread);
    for_each_in_parallel(survey.figures.size(), static_cast<unsigned>(threads),
                         [&](std::size_t i) { judge(project, survey.figures[i], states); });
    find_collisions(project, survey.figures);
    find_orphans(project, survey);
    return survey;
}

Figure fresh_figure(const Config& config, Source source, Record record) {
    Outputs outputs = recorded_outputs(config, source, record);
    const bool is_fragment = outputs.empty();
    return {.source = std::move(source),
            .record = std::move(record),
            .outputs = std::move(outputs),
            .is_fragment = is_fragment};
}

Outputs claimed_outputs(const Config& config, const Figure& figure) {
    if (figure.is_fragment)
        return {};
    return figure.stale ? first_pages(config, figure.source) : figure.outputs;
}

void find_orphans(const Project& project, Survey& survey) {
    std::set<std::string> taken;
    std::vector<const Record*> records;
    for (const Figure& figure : survey.figures) {
        for (const Outputs& outputs : {claimed_outputs(project.config, figure), figure.outputs})
            for (const Output& output : outputs)
                taken.insert(output.path);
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

std::vector<std::string> obsolete_records(const Survey& survey) {
    std::set<std::string> with_orphans;
    for (const Orphan& orphan : survey.orphans)
        with_orphans.insert(orphan.source);
    std::vector<std::string> paths;
    for (const Record& record : survey.abandoned)
        if (!with_orphans.contains(record.source))
            paths.push_back(record_path(record.source));
    return paths;
}

Toolchain recorded_toolchain(const Survey& survey) {
    VersionCounts counts;
    for (const Figure& figure : survey.figures)
        counts.add(figure.record);
    return counts.most_common();
}

Toolchain recorded_toolchain(const FileTree& files) {
    VersionCounts counts;
    for (const std::string& path : list_records(files))
        counts.add(read_record(files, source_of_record(path)));
    return counts.most_common();
}

std::string command_to_mend(const Figure& figure) {
    return "figrender build " + shell_quote(figure.source.path) +
           (figure.stale && figure.stale->needs_overwrite ? " --overwrite" : "");
}

} // namespace figrender
