#include "pipeline/fold.hpp"

#include "base/containers.hpp"
#include "base/line_index.hpp"
#include "base/overlay.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/reader.hpp"
#include "svg/names.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

/// A line of a source without its words, comments and spacing.
struct BareLine {
    std::string syntax;
    int number = 0;
};

/// Blanks the names that only `original` draws. They are written on many lines besides their
/// labels.
void blank_own_names(std::string& text, const catalog::Original& original,
                     const catalog::Original& other) {
    static const Pattern word(R"(\w+)");
    std::set<std::string, std::less<>> names;
    for (const catalog::Label& label : original.labels)
        if (!label.is_spliced())
            names.insert(label.text);
    for (const catalog::Label& label : other.labels)
        if (!label.is_spliced())
            names.erase(label.text);
    for (const Match& match : word.find_all(original.text))
        if (names.contains(match[0]))
            text.replace(start_in(original.text, match[0]), match[0].size(), match[0].size(), ' ');
}

std::vector<BareLine> bare_lines(const catalog::Original& original, const catalog::Original& other,
                                 const Source& source) {
    // These differ with the number of words and lines that a label has.
    static const Pattern incidental(R"([\s:"]+)");
    std::string text = reader_of(source).without_remarks(original.text);
    for (const catalog::Label& label : original.labels)
        text.replace(label.offset, label.size, label.size, ' ');
    blank_own_names(text, original, other);
    // Line ends that were blanked still count for the numbers.
    const LineIndex index(original.text);
    std::vector<BareLine> lines;
    for (const std::string_view line : split(text, '\n')) {
        std::string syntax = incidental.replace_in(line, [](const Match&) { return ""; });
        if (!syntax.empty())
            lines.push_back({std::move(syntax), index.line_at(start_in(text, trim(line)))});
    }
    return lines;
}

/// Where two files first differ in more than their words.
std::optional<Diagnostic> first_difference(const catalog::Original& own,
                                           const catalog::Original& other, const Source& twin) {
    const std::vector<BareLine> ours = bare_lines(own, other, twin);
    const std::vector<BareLine> theirs = bare_lines(other, own, twin);
    const auto [our_line, their_line] =
        std::ranges::mismatch(ours, theirs, {}, &BareLine::syntax, &BareLine::syntax);
    if (our_line == ours.end() && their_line == theirs.end())
        return std::nullopt;
    // A line that only one file has is told from a changed one by what follows it.
    const auto is_extra = [](auto line, auto end, auto counterpart, auto counterpart_end) {
        if (line == end || counterpart == counterpart_end)
            return line != end;
        const auto surplus = (end - line) - (counterpart_end - counterpart);
        return surplus > 0 && std::ranges::count(line + 1, line + 1 + surplus, counterpart->syntax,
                                                 &BareLine::syntax) > 0;
    };
    const bool is_ours_only = is_extra(our_line, ours.end(), their_line, theirs.end());
    const bool is_theirs_only = is_extra(their_line, theirs.end(), our_line, ours.end());
    const std::string our_text(is_theirs_only ? "" : trim(line_of(own.text, our_line->number)));
    const std::string their_text(is_ours_only ? "" : trim(line_of(other.text, their_line->number)));
    const int number = their_line == theirs.end() ? 1 : their_line->number;
    std::string hint = our_text.empty()
                           ? own.path + " has no such line"
                           : fmt::format("{}:{} has: {}", own.path, our_line->number, our_text);
    if (const std::string both =
            reader_of(twin).line_by_language(twin.languages.front(), their_text, our_text);
        !both.empty())
        hint += "\nmake the two agree, or write this in both, and fold again:\n" + both;
    return Diagnostic{Severity::warning,
                      {other.path, number},
                      "this twin stays, because it differs in more than words",
                      hint,
                      line_of(other.text, number)};
}

/// Each page, without the names of its source and its elements, which a catalog does not translate.
/// Throws an Error.
std::vector<std::string> pictures_of(const Project& project, const Survey& survey,
                                     const Source& source, Engine& engine) {
    const Result<Render> render = engine.render_one(project, survey, source);
    if (!render.ok())
        throw Error(render.diagnostics);
    return transformed(render.value.outputs, [](const RenderedOutput& output) {
        svg::Node root = svg::parse(output.svg);
        svg::for_each_element(root, [](svg::Node& element) {
            for (const char* name :
                 {svg::name_attribute, svg::end_attributes[0], svg::end_attributes[1]})
                element.take(name);
        });
        return svg::write(root);
    });
}

Result<Fold> stays(const Source& twin, const std::string& reason, const std::string& hint) {
    return {{twin}, {{Severity::warning, {twin.path}, "this twin stays, because " + reason, hint}}};
}

Result<Fold> plan_fold(const Project& project, const Survey& survey, const Source& base,
                       const Source& twin, Engine& engine) try {
    const std::string& language = twin.languages.front();
    if (twin.is_kept)
        return stays(twin, "pages show this very file", "");
    if (twin.kind != base.kind)
        return stays(twin, base.id + " is another kind of source", "");
    if (twin.kind->runs_a_program)
        return stays(twin, "only its generator can read it", "");
    const catalog::Original own = read_original(project, base);
    const catalog::Original other = read_original(project, twin);
    if (auto difference = first_difference(own, other, twin))
        return {{twin}, {std::move(*difference)}};
    if (own.labels.size() != other.labels.size()) {
        const auto extra = std::ranges::mismatch(own.labels, other.labels, {},
                                                 &catalog::Label::context, &catalog::Label::context)
                               .in2;
        const std::string way = reader_of(twin).line_by_language(language, "…", "");
        Result<Fold> result =
            stays(twin,
                  fmt::format("it has {}, and {} has {}", count_of(other.labels.size(), "label"),
                              own.path, own.labels.size()),
                  "a catalog cannot add or drop a label" +
                      (way.empty() ? "" : "; write it in both as:\n" + way));
        if (extra != other.labels.end())
            result.diagnostics.front().location = locate(other.path, other.text, extra->offset);
        return result;
    }

    const std::string path = catalog_path(base, language);
    InputReader reader(project.files);
    const catalog::Catalog old = catalog::Catalog::read(reader, path).value_or(catalog::Catalog());
    const std::string text = catalog::pair_up(own, other.labels, old).write(language);
    const Source folded = catalog_source(base, path, language);
    const std::vector<std::string> expected = pictures_of(project, survey, twin, engine);
    const std::string hint = "a catalog draws variables, images and links only as the source has "
                             "them; make those agree, and fold again";
    try {
        if (pictures_of(project.with(with_files(project.files, {{path, text}})), survey, folded,
                        engine) != expected)
            return stays(twin, "a catalog with its words would not draw the very same picture",
                         hint);
    } catch (const Error& error) {
        return stays(twin, std::string("a catalog with its words fails: ") + error.what(), hint);
    }
    return {{twin, path, text}};
} catch (const Error& error) {
    return {{twin}, error.diagnostics()};
}

/// Why folding `twin` could change some other figure.
std::optional<Result<Fold>> reason_in_others(const Project& project, const Survey& survey,
                                             const FileUsers& users, const Source& base,
                                             const Source& twin) {
    if (const auto includers = users.of(twin); !includers.empty())
        return stays(twin, *includers.begin() + " is made from it",
                     "move what the two share into a fragment, and fold again");
    if (!users.are_all_known() && !twin.kind->fragment_extensions.empty())
        return stays(twin, "only a build can tell whether another figure includes it",
                     "run `figrender build`, and fold again");
    const std::string catalog = catalog_path(base, twin.languages.front());
    const auto is_that_catalog = [&](const Source& other) {
        return other.original &&
               project.files.resolve(other.path) == project.files.resolve(catalog);
    };
    if (project.files.is_link(catalog) ||
        (project.files.exists(catalog) &&
         (std::ranges::any_of(survey.figures, is_that_catalog, &Figure::source) ||
          std::ranges::any_of(survey.fragments, is_that_catalog))))
        return stays(twin, catalog + " may serve other figures too",
                     "remove that link, and fold again");
    const auto includers = users.of(base);
    if (!includers.empty())
        for (const Figure& figure : survey.figures)
            if (const Source& other = figure.source; other.original &&
                                                     other.languages == twin.languages &&
                                                     includers.contains(other.original->id))
                return stays(
                    twin,
                    fmt::format("its catalog would also translate what {} includes", other.file()),
                    "move what the two share into a fragment, and fold again");
    return std::nullopt;
}

} // namespace

FileUsers::FileUsers(const Project& project, const Survey& survey)
    : project_(project), graph_(project) {
    for (const Source& fragment : survey.fragments)
        graph_.add(fragment);
    for (const Figure& figure : survey.figures) {
        const Source& source = figure.source;
        graph_.add(source);
        if (!figure.record || figure.stale)
            is_all_built_ = false;
        // Among a fragment's inputs is a file that includes it, and that it does not need.
        else if (!figure.is_fragment || !source.may_be_fragment())
            for (const auto& [path, state] : figure.record->inputs.files)
                recorded_.emplace(project.files.resolve(path), source.root().id);
    }
}

std::set<std::string> FileUsers::of(const Source& source) const {
    std::set<std::string> users = graph_.includers_of(source.path);
    for (auto [use, end] = recorded_.equal_range(project_.files.resolve(source.path)); use != end;
         ++use)
        users.insert(use->second);
    users.erase(source.id);
    return users;
}

std::vector<Result<Fold>> plan_folds(const Project& project, const Survey& survey,
                                     const FileUsers& users, const Family& family,
                                     const std::string& language, Engine& engine) {
    const Source* const base = family.file_in(language);
    std::vector<Result<Fold>> folds;
    if (!base || base->is_named_as_fragment)
        return folds;
    // Catalogs translate the file whose language comes first, so none may stay before the base.
    std::string before;
    const auto base_position = static_cast<std::size_t>(base - family.files.data());
    for (std::size_t position = 0; position < family.files.size(); ++position) {
        const Source& twin = family.files[position];
        if (position == base_position)
            continue;
        if (position == 0 && !family.catalogs.empty())
            folds.push_back(stays(twin, family.catalogs.front().path + " translates it",
                                  "fold with --from " + twin.languages.front()));
        else if (base->is_being_folded && position < base_position)
            folds.push_back(stays(twin, base->path + " has a catalog in its own language",
                                  "remove that catalog, and fold again"));
        else if (auto reason = reason_in_others(project, survey, users, *base, twin))
            folds.push_back(std::move(*reason));
        else
            folds.push_back(plan_fold(project, survey, *base, twin, engine));
        if (position < base_position && folds.back().value.catalog.empty())
            before = twin.path;
    }
    for (Result<Fold>& fold : folds)
        if (!before.empty() && !fold.value.catalog.empty())
            fold = stays(fold.value.twin, before + " stays, and would be the source of its catalog",
                         "mend that twin first");
    return folds;
}

} // namespace figrender
