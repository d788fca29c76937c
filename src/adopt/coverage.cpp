#include "adopt/coverage.hpp"

#include "adopt/drawing_folders.hpp"
#include "adopt/sources.hpp"
#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

using Paths = std::vector<std::string>;

void add_remark(std::vector<Remark>& remarks, const std::string& path, const std::string& subject,
                const std::string& advice = {}) {
    const auto found = std::ranges::find(remarks, subject, &Remark::subject);
    (found == remarks.end() ? remarks.emplace_back(Remark{subject, advice}) : *found)
        .paths.push_back(path);
}

class Judge {
public:
    Judge(const Project& project, const Shown& shown, const PicturePlaces& places, const Plan& plan,
          const Paths& files)
        : project_(project), shown_(shown), places_(places), plan_(plan), files_(files),
          folders_(project.config), set_(sources_so_far(project)),
          sources_(sources_by_picture(project, set_)) {
        for (const fs::path file : files)
            if (is_one_of(to_lower(file.extension().string()),
                          {".drawio", ".dio", ".excalidraw", ".vsdx", ".graffle", ".dot", ".gv"}))
                editor_files_.emplace(file.stem(), file.extension());
    }

    Coverage run() && {
        for (const auto& [path, picture] : shown_.pictures) {
            if (plan_.copies.contains(path) && picture.maker != ShownPicture::Maker::figrender)
                doubt(path, "copied from another language's folder",
                      "a copy does not follow its original: give the original a catalog, or make "
                      "it a link. If you edit it by hand, take it out of `exclude`");
            else
                judge(path, picture);
        }
        for (const std::string& path : shown_.missing) {
            if (sources_.contains(path))
                cover(path, "rendered from a source");
            else
                doubt(path, "shown by a page, but not there", "`figrender lint` gives the lines");
        }
        doubt_languages();
        doubt_sources();
        return std::move(coverage_);
    }

private:
    void cover(const std::string& path, const std::string& subject,
               const std::string& advice = {}) {
        add_remark(coverage_.of_covered, path, subject, advice);
    }

    void doubt(const std::string& path, const std::string& subject, const std::string& advice) {
        add_remark(coverage_.doubts, path, subject, advice);
    }

    void judge(const std::string& path, const ShownPicture& picture) {
        using enum ShownPicture::Maker;
        const auto found = sources_.find(path);
        if (found == sources_.end())
            judge_loose(path, picture);
        else if (found->second.is_kept)
            judge_kept(path, found->second);
        else if (picture.maker == plantuml)
            cover(path, "drawn by PlantUML",
                  "the first build renders each again from its source; see the changes with "
                  "`figrender diff`");
        else if (picture.maker == figrender || found->second.kind->is_verbatim)
            cover(path, "rendered from a source");
        else
            add_remark(coverage_.of_the_rest, path, "where a source would write",
                       "if that source makes it, remove it; otherwise rename one of the two");
    }

    void judge_kept(const std::string& path, const Source& source) {
        const std::string& folder = folders_.around(source.path)->path;
        cover(path,
              fmt::format("kept in {}{}", folder,
                          source.is_language_neutral ? "" : ", in " + source.languages.front()));
        kept_[folder].push_back(path);
        if (const auto editor = editor_files_.find(fs::path(path).stem());
            editor != editor_files_.end())
            doubt(path, "named like a " + editor->second + " file",
                  "figrender does not see an edit there until you export the SVG again");
        if (const auto origins = plan_.origins.find(path); origins != plan_.origins.end())
            doubt_origins(path, origins->second);
    }

    void doubt_origins(const std::string& path, const Origins& origins) {
        const std::string kept = "drawn by PlantUML, but kept as a drawing, and so not tracked: ";
        const std::string advice = "to render one, give its source the picture's name and a "
                                   "[[folder]] whose `output` leads there";
        if (!origins.renamed_from.empty())
            doubt(path + " from " + origins.renamed_from,
                  kept + "figrender would name it otherwise",
                  "it names a picture after its file, and a second diagram NAME-2.svg: rename the "
                  "source, or change the page");
        else if (origins.namesakes.empty())
            doubt(path, kept + "no source has its name and its labels", advice);
        else
            doubt(path,
                  kept + (origins.namesakes.size() > 1
                              ? "several sources have its name and its labels"
                              : "the folder of its source has its pictures elsewhere"),
                  advice);
    }

    void judge_loose(const std::string& path, const ShownPicture& picture) {
        const auto leave = [&](const std::string& subject, const std::string& advice) {
            add_remark(coverage_.of_the_rest, path, subject, advice);
        };
        if (std::ranges::count(set_.sources, path, &Source::path) > 0)
            cover(path, "rendered, besides being shown as they are",
                  "the first build adds a file for each language, which the site may show instead; "
                  "list one that it refuses under `copy`");
        else if (plan_.of_scripts.contains(path))
            leave("named like a script among the sources", "give that script a [[generator]]");
        else if (picture.maker == ShownPicture::Maker::figrender)
            leave("written by figrender, but from no source here",
                  "restore the source, or its line of figrender.toml");
        else if (!fs::path(path).has_parent_path())
            leave("at the top of the repository",
                  R"(add a [[folder]] with sources = ".", or leave it if it is no figure)");
        else if (!folders_.around(path))
            leave("in no folder of sources", "add a [[folder]] for it");
        else
            leave("excluded, or with a name that its folder's `output` would not give",
                  "see `exclude`; a name that starts with _ or . is never a source");
    }

    void doubt_languages() {
        for (const FolderConfig& folder : project_.config.folders) {
            for (const auto& [language, drawings] :
                 sort_by_language(kept_[folder.sources], shown_, places_)) {
                for (const std::string& path : drawings) {
                    const Source& source = sources_.at(path);
                    if (!listed_language(project_.config.languages, language))
                        doubt(path,
                              fmt::format("with labels in {}, which `languages` does not list",
                                          language),
                              "add it there, and list the file under `files_in`");
                    else if (folder.language.empty() && !source.is_language_neutral)
                        doubt(path,
                              fmt::format("taken to be in {} by its labels, in {}, whose drawings "
                                          "do not tell one language",
                                          language, folder.sources),
                              "see that `files_in` is right. The others serve every language, "
                              "until the [[folder]] has a `language`");
                    else if (han_forms_of(language) && source.languages.front() != language)
                        doubt(path,
                              fmt::format("with labels in {}, but not taken to be in it", language),
                              places_.picks_by_suffix(path) ? "give its name the suffix of that "
                                                              "language; the pages need not change"
                                                            : "list it under `files_in`");
                }
            }
        }
    }

    void doubt_sources() {
        std::set<std::string> taken;
        for (const auto* sources : {&set_.sources, &set_.fragments})
            for (const Source& source : *sources)
                taken.insert(source.path);
        for (const std::string& file : sure_sources(project_.kinds, files_))
            if (!taken.contains(file) && !has_private_name(file) && !folders_.is_dedicated(file))
                doubt(file, "not rendered, since no page is known to show its SVG",
                      "to render one, put it in a [[folder]] and not under `exclude`");
    }

    const Project& project_;
    const Shown& shown_;
    const PicturePlaces& places_;
    const Plan& plan_;
    const Paths& files_;
    SourceFolders folders_;
    SourceSet set_;
    std::map<std::string, Source> sources_;           ///< By picture.
    std::map<std::string, std::string> editor_files_; ///< From a name to its extension.
    std::map<std::string, Paths> kept_;               ///< By folder.
    Coverage coverage_;
};

} // namespace

std::size_t count_paths(const std::vector<Remark>& remarks) {
    std::size_t count = 0;
    for (const Remark& remark : remarks)
        count += remark.paths.size();
    return count;
}

Coverage judge_coverage(const Project& project, const Shown& shown, const PicturePlaces& places,
                        const Plan& plan, const Paths& files) {
    return Judge(project, shown, places, plan, files).run();
}

} // namespace figrender
