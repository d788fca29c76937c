#include "producers/plantuml/job.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/layout.hpp"
#include "producers/plantuml/reading/blocks.hpp"
#include "producers/plantuml/reading/lookalikes.hpp"
#include "producers/plantuml/reading/remote.hpp"
#include "producers/plantuml/text_answers.hpp"
#include "producers/plantuml/translation.hpp"
#include "producers/plantuml/worker.hpp"
#include "text/font_set.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

class Conversation {
public:
    Conversation(Worker& worker, const Job& job)
        : worker_(worker), job_(job), path_(job.task.source.file()), reader_(job.task.reader),
          project_(job.task.project), config_(project_.config.plantuml),
          language_(shaping_language(job.task.source, job.task.source.languages.front())),
          seen_path_(resolved(fs::path(path_).parent_path()) / fs::path(path_).filename()),
          deadline_(deadline_in(std::chrono::seconds(config_.timeout))) {}

    Result<Pages> run() {
        result_.value.toolchain["plantuml"] = worker_.plantuml_version();
        result_.diagnostics = find_misread_lookalikes(job_.text, path_);
        worker_.set_free(false);
        worker_.send({"render", seen_path_, job_.text, config_.date, config_.layout,
                      as_list(config_.preamble), as_list(config_.include_path),
                      as_list(variables()), as_list(wanted())});
        Message message = next_message();
        for (; !ends_job(message); message = next_message())
            handle(message);
        worker_.set_free(!is_one_of(message.front(), {"exhausted", "incompatible"}));
        if (message.front() != "done")
            result_.diagnostics.push_back(error_in(message));
        return std::move(result_);
    }

private:
    static bool ends_job(const Message& message) {
        return is_one_of(message.front(), {"done", "error", "syntax", "exhausted", "uncovered",
                                           "refused", "incompatible"});
    }

    std::vector<std::string> wanted() const {
        std::vector<std::string> list;
        if (job_.draws)
            list.emplace_back("pages");
        if (job_.task.source.original)
            list.emplace_back("census");
        return list;
    }

    /// Stock's `-DNAME` defines NAME, and sources of today write $NAME, so both are defined.
    std::vector<std::string> variables() const {
        std::vector<std::string> list{"$figrender_lang", job_.task.source.languages.front()};
        for (const auto& [name, value] : config_.define) {
            list.insert(list.end(), {name, value});
            if (!name.starts_with('$'))
                list.insert(list.end(), {'$' + name, value});
        }
        return list;
    }

    fs::path resolved(const fs::path& path) const {
        return project_.files.resolve(path).lexically_relative(project_.root());
    }

    /// Throws InputError to give the job up.
    Message next_message() {
        while (std::chrono::steady_clock::now() < deadline_) {
            if (auto message =
                    worker_.receive(std::min(deadline_, deadline_in(std::chrono::seconds(2)))))
                return std::move(*message);
            if (job_.abandon_if_edited && !InputStates(project_.files).match(reader_.inputs()))
                throw InputError(
                    {path_}, "this render was slow and its source has changed, so it was stopped");
        }
        throw InputError(
            {path_},
            "PlantUML did not finish within " +
                count_of(static_cast<std::size_t>(config_.timeout), "second"),
            "look for runaway recursion, or raise `timeout` under [plantuml] in figrender.toml");
    }

    void handle(const Message& message) {
        const std::string& kind = message.front();
        if (is_one_of(kind, {"page", "graph", "blank"}))
            result_.value.pages.push_back(
                {field(message, 1), placed({}, message).location, kind == "graph"});
        else if (kind == "census")
            result_.value.census.push_back(field(message, 1));
        else if (kind == "warning")
            add_new(result_.diagnostics,
                    {placed({Severity::warning, {}, field(message, 1)}, message)});
        else
            worker_.send(answer_or_refuse(message));
    }

    Diagnostic error_in(const Message& ending) const {
        const std::string& kind = ending.front();
        if (kind == "incompatible")
            return {.message = "cannot drive PlantUML " + worker_.plantuml_version() + ": " +
                               field(ending, 1),
                    .hint = tools::unusable_jar_hint(),
                    .is_setup = true};
        if (kind == "uncovered")
            return uncovered_error(ending);
        if (kind == "refused" && refusal_)
            return refusal_->is_setup ? *refusal_ : placed(*refusal_, ending);
        Diagnostic error = placed({.message = field(ending, 1), .hint = field(ending, 2)}, ending);
        if (kind == "syntax")
            blame_lookalike(error);
        return error;
    }

    Diagnostic uncovered_error(const Message& ending) const {
        const std::string& character = field(ending, 1);
        std::size_t start = 0;
        Diagnostic error = placed(uncovered_character(next_code_point(character, start)), ending);
        if (const std::size_t at = error.source_line.find(character); at != std::string::npos)
            error.location.column = locate("", error.source_line, at).column;
        else
            job_.translation.blame_swap(error, character);
        return error;
    }

    std::optional<std::string> read_text(const std::string& path,
                                         const std::string& encoding = {}) const {
        return reader_.read_text(path, encoding.empty() ? project_.config.encoding : encoding);
    }

    /// Gives a diagnostic the chain of places that ends `message`, after its own place if it has
    /// one.
    Diagnostic placed(Diagnostic diagnostic, const Message& message) const {
        std::vector<Location> chain;
        if (!diagnostic.location.path.empty())
            chain.push_back(diagnostic.location);
        for (std::size_t i = 3; i < message.size(); ++i) {
            const std::size_t colon = message[i].find(':');
            const std::string path = message[i].substr(colon + 1);
            chain.push_back({path == seen_path_ ? path_ : path,
                             parse_integer(message[i].substr(0, colon)).value_or(0)});
        }
        if (chain.empty())
            chain.push_back({path_});
        if (diagnostic.location.path.empty())
            diagnostic.source_line = line_at(chain.front());
        diagnostic.location = chain.front();
        diagnostic.included_from.assign(chain.begin() + 1, chain.end());
        return diagnostic;
    }

    std::string line_at(const Location& place) const try {
        return line_of(place.path == path_ ? job_.text : read_text(place.path).value_or(""),
                       place.line);
    } catch (const InputError&) {
        return {}; // PlantUML has read it as bytes, or in an encoding that it was told.
    }

    Message answer_or_refuse(const Message& question) {
        try {
            return answer(question);
        } catch (const Error& error) {
            refusal_ = error.diagnostic();
            return {"refused"};
        }
    }

    Message answer(const Message& question) {
        const std::string& kind = question.front();
        if (auto about_text = answer_about_text(question, job_.task.fonts, language_))
            return std::move(*about_text);
        if (kind == "dot-version")
            return {"ok", dot_banner()};
        if (kind == "words")
            return swaps();
        const std::string& subject = field(question, 1);
        if (kind == "c4")
            return {"ok", with_c4_words(subject)};
        if (kind == "probe")
            return reader_.read(subject)
                       ? Message{"file", resolved(subject)}
                       : Message{reader_.is_folder(subject) ? "folder" : "absent"};
        if (kind == "text")
            return {"ok", included_text(subject, field(question, 2))};
        if (kind == "block") {
            const auto block = from_block(translated(subject, read_text(subject).value_or("")),
                                          field(question, 2));
            return block ? Message{"ok", *block} : Message{"absent"};
        }
        if (kind == "remote")
            return {"ok", map_url(config_.remote, subject)};
        if (kind == "dot")
            return {"ok", run_dot(subject)};
        if (const auto bytes = kind == "bytes" ? reader_.read(subject) : nullptr)
            return {"ok", *bytes};
        throw WorkerFailure("it asked something unexpected: " + kind);
    }

    /// PlantUML asks before it knows whether it needs dot, and newer releases quietly use Smetana
    /// if there is none. So a missing dot is reported only when there is a graph to lay out.
    std::string dot_banner() const {
        try {
            return "dot - graphviz version " + job_.graphviz.version() + " (0)";
        } catch (const SetupError&) {
            return "dot - graphviz version 2.43.0 (0)";
        }
    }

    /// Past the deadline any answer will do: the next wait for the worker ends the job.
    std::string run_dot(const std::string& graph) {
        Layout layout = lay_out(job_.graphviz, graph, deadline_);
        result_.value.toolchain["graphviz"] = job_.graphviz.version();
        if (layout.is_second_try)
            add_new(
                result_.diagnostics,
                {{Severity::warning,
                  {path_},
                  "Graphviz lost arrows in this diagram, so it was laid out again in another way",
                  "all arrows are drawn, but look for labels that overlap; fewer `left` and `up` "
                  "arrows between packages may help"}});
        return std::move(layout.svg);
    }

    std::string translated(const std::string& path, const std::string& text) const {
        return job_.translation.translate(path == seen_path_ ? path_ : path, text);
    }

    Message swaps() const {
        Message answer{"ok"};
        for (const auto& [word, translation] : job_.translation.swaps())
            answer.insert(answer.end(), {word.first, word.second, translation});
        return answer;
    }

    std::string with_c4_words(std::string_view library) const {
        return translate_c4(library, job_.translation.swaps());
    }

    /// As UTF-8 text, for PlantUML to read.
    std::string included_text(const std::string& path, const std::string& encoding) {
        std::string text = read_text(path, encoding).value_or("");
        if (path.ends_with(".json"))
            return text;
        text = with_c4_words(translated(path, text));
        add_new(result_.diagnostics, find_misread_lookalikes(text, path));
        return text;
    }

    Worker& worker_;
    const Job& job_;
    const std::string& path_;
    InputReader& reader_;
    const Project& project_;
    const PlantumlConfig& config_;
    std::string language_;

    /// The source with linked folders resolved, so that `..` means what it does on disk.
    std::string seen_path_;
    Deadline deadline_;
    std::optional<Diagnostic> refusal_; ///< Why a question was refused, which ends the job.
    Result<Pages> result_;
};

} // namespace

Result<Pages> run_job(Worker& worker, const Job& job) {
    return Conversation(worker, job).run();
}

} // namespace figrender::plantuml
