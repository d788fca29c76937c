#include "base/hash.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "lock/dedicated_folders.hpp"
#include "lock/survey.hpp"
#include "project/marker.hpp"

#include <algorithm>
#include <set>

namespace figrender {
namespace {

/// The files that are accounted for, by whatever path they are reached.
class KnownFiles {
public:
    explicit KnownFiles(const FileTree& files) : files_(files), places_(files) {}

    void add(const fs::path& output) {
        folders_.insert(output.parent_path());
        add_source(output);
    }

    void add_source(const fs::path& path) {
        const fs::path place = places_.of(path);
        by_folded_place_.emplace(fold_case(place.string()), place);
        if (files_.is_link(place))
            if (const fs::path target = files_.resolve(place); target != place)
                by_folded_place_.emplace(fold_case(target.string()), target);
    }

    bool contains(const fs::path& path) {
        const fs::path place = places_.of(path);
        const auto [first, last] = by_folded_place_.equal_range(fold_case(place.string()));
        return std::any_of(first, last, [&](const auto& known) {
            return known.second == place || are_one_file(known.second, place);
        });
    }

    const std::set<fs::path>& folders() const { return folders_; }

private:
    /// On macOS, two names that differ only in case both open a file, but only one is listed.
    bool are_one_file(const fs::path& a, const fs::path& b) const {
        const auto is_listed = [&](const fs::path& path) {
            return std::ranges::count(files_.entries(path.parent_path()), path.filename().string(),
                                      &FolderEntry::name) > 0;
        };
        return files_.exists(a) && files_.exists(b) && is_listed(a) != is_listed(b);
    }

    const FileTree& files_;
    Places places_;
    std::set<fs::path> folders_;
    std::multimap<std::string, fs::path> by_folded_place_;
};

/// A copy has no comment, so the configuration must bear its record out instead.
bool is_where_copy_belongs(const Project& project, const std::string& source,
                           const std::string& path) {
    const auto copied = source_at(project, source);
    return copied && copied->kind->is_verbatim &&
           first_pages(project.config, *copied).front().path == path;
}

/// A record can say anything, so the file itself must bear out that figrender wrote it there.
std::optional<Orphan> as_orphan(const Project& project, const std::string& path,
                                const std::string& hash, const Record& record) {
    const std::string& source = record.source;
    const FileTree& files = project.files;
    if (!to_lower(path).ends_with(".svg") || !files.contains(path) || files.is_link(path) ||
        DedicatedFolders(project).around(files.resolve(path)))
        return std::nullopt;
    const auto bytes = files.read(path);
    if (bytes && record.is_copy())
        return Orphan{path, source,
                      content_hash(*bytes) != hash ||
                          !is_where_copy_belongs(project, source, path)};
    if (!bytes || !is_generated_from(*bytes, source))
        return std::nullopt;
    return Orphan{path, source, content_hash(*bytes) != hash};
}

/// `call.svg`, `call-2.zh.svg` or `call_zh.svg` for `call.zh.puml`; a renamed copy is the user's.
bool is_named_after(std::string_view output, const std::string& source) {
    const std::string file = fs::path(source.substr(source.find(':') + 1)).filename();
    const std::string stem = file.substr(0, file.find_first_of(".@"));
    const std::string_view rest = output.substr(std::min(stem.size(), output.size()));
    return output.starts_with(stem) && rest.size() > 1 &&
           (rest[0] == '.' || (rest[0] == '-' && is_ascii_digit(rest[1])) ||
            (rest[0] == '_' && looks_like_language(rest.substr(1, rest.find('.') - 1))));
}

/// Outputs whose record was lost along with their source: in a known output folder, still named
/// after the source that their comment gives. With no hash to go by, they count as edited.
void find_unrecorded_orphans(const Project& project, KnownFiles& known, Survey& survey) {
    std::set<std::string> comments;
    for (const Figure& figure : survey.figures)
        comments.insert(generated_comment(figure.source.record));
    std::set<fs::path> folders = known.folders();
    const SourceFolders source_folders(project.config);
    for (const Record& record : survey.abandoned) {
        const SourceFolder* const home = source_folders.around(record.source);
        for (const std::string& language :
             home ? project.config.languages : std::vector<std::string>())
            folders.insert(
                fs::path(home->naming.path_of(
                             {home->naming.prefix + home->below(record.source), language}))
                    .parent_path());
    }
    for (const fs::path& folder : folders) {
        for (const std::string& name :
             project.files.list(folder, [](const std::string&) { return false; })) {
            const std::string path = folder / name;
            if (!name.ends_with(".svg") || known.contains(path))
                continue;
            const std::string source(source_named_in(project.files.read(path).value_or("")));
            if (!source.empty() && !comments.contains(generated_comment(source)) &&
                is_named_after(name, source)) {
                survey.orphans.push_back({path, source, true});
                known.add(path);
            }
        }
    }
}

} // namespace

void find_orphans(const Project& project, Survey& survey) {
    KnownFiles known(project.files);
    std::vector<const Record*> records;
    for (const Figure& figure : survey.figures) {
        if (figure.stale)
            for (const Output& output : claimed_outputs(project.config, figure))
                known.add(output.path);
        for (const Output& output : figure.outputs)
            known.add(output.path);
        if (to_lower(figure.source.path).ends_with(".svg"))
            known.add_source(figure.source.path);
        if (figure.record)
            records.push_back(&*figure.record);
    }
    for (const Record& record : survey.abandoned)
        records.push_back(&record);

    survey.orphans.clear();
    for (const Record* record : records) {
        for (const Hashes* files : {&record->outputs, &record->orphans}) {
            for (const auto& [path, hash] : *files) {
                if (const auto orphan = known.contains(path)
                                            ? std::nullopt
                                            : as_orphan(project, path, hash, *record)) {
                    survey.orphans.push_back(*orphan);
                    known.add(path);
                }
            }
        }
    }
    find_unrecorded_orphans(project, known, survey);
}

} // namespace figrender
