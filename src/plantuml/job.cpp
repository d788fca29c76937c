#include "plantuml/job.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "plantuml/remote.hpp"
#include "plantuml/text_answers.hpp"
#include "plantuml/tools.hpp"
#include "plantuml/worker.hpp"
#include "svg/text_layout.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

class Conversation {
public:
    Conversation(Worker& worker, const Job& job)
        : worker_(worker), job_(job), project_(job.reader.project()),
          config_(project_.config.plantuml),
          seen_path_(resolved(fs::path(job.path).parent_path()) / fs::path(job.path).filename()),
          deadline_(deadline_in(std::chrono::seconds(config_.timeout))) {}

    Outcome run() {
        try {
            worker_.send({"render", seen_path_, job_.text, config_.date, config_.layout});
            for (std::optional<Message> message; (message = next_message()) && handle(*message);) {
            }
        } catch (const WorkerFailure& failure) {
            outcome_.worker_failed = true;
            give_up(std::string("the PlantUML process failed on this source: ") + failure.what(),
                    "run again; if it repeats, split the diagram");
        }
        return std::move(outcome_);
    }

private:
    fs::path resolved(const fs::path& path) const {
        return resolve_links(project_.root / path).lexically_relative(project_.root);
    }

    void give_up(std::string message, std::string hint) {
        outcome_.error = {
            .location = {job_.path}, .message = std::move(message), .hint = std::move(hint)};
        outcome_.worker_is_spent = true;
    }

    /// Nothing once the job has been given up.
    std::optional<Message> next_message() {
        while (std::chrono::steady_clock::now() < deadline_) {
            if (auto message =
                    worker_.receive(std::min(deadline_, deadline_in(std::chrono::seconds(2)))))
                return message;
            if (job_.abandon_if_edited && !InputStates(project_).match(job_.reader.inputs())) {
                give_up("this render was slow and its source has changed, so it was stopped", "");
                return std::nullopt;
            }
        }
        give_up(
            "PlantUML did not finish within " +
                count_of(static_cast<std::size_t>(config_.timeout), "second"),
            "look for runaway recursion, or raise `timeout` under [plantuml] in figrender.toml");
        return std::nullopt;
    }

    /// False once the job has ended.
    bool handle(const Message& message) {
        const std::string& kind = message.front();
        if (is_one_of(kind, {"page", "blank"})) {
            outcome_.pages.push_back(field(message, 1));
            outcome_.places.push_back(placed({}, message).location);
        } else if (kind == "warning") {
            const Diagnostic warning = placed({Severity::warning, {}, field(message, 1)}, message);
            if (std::count(outcome_.warnings.begin(), outcome_.warnings.end(), warning) == 0)
                outcome_.warnings.push_back(warning);
        } else if (is_one_of(kind, {"done", "error", "exhausted", "uncovered", "refused",
                                    "incompatible"})) {
            end_with(message);
            return false;
        } else {
            worker_.send(answer_or_refuse(message));
        }
        return true;
    }

    void end_with(const Message& message) {
        const std::string& kind = message.front();
        outcome_.worker_is_spent = is_one_of(kind, {"exhausted", "incompatible"});
        if (kind == "incompatible") {
            outcome_.error = {.message = "cannot drive PlantUML " + worker_.plantuml_version() +
                                         ": " + field(message, 1),
                              .hint = jar_advice("")};
            outcome_.is_setup_error = true;
        } else if (kind == "uncovered") {
            std::size_t start = 0;
            Diagnostic& error = outcome_.error.emplace(placed(
                svg::uncovered_character(next_code_point(field(message, 1), start)), message));
            if (const std::size_t at = error.source_line.find(field(message, 1));
                at != std::string::npos)
                error.location.column = locate("", error.source_line, at).column;
        } else if (kind == "refused" && outcome_.error) {
            if (!outcome_.is_setup_error)
                outcome_.error = placed(*outcome_.error, message);
        } else if (kind != "done") {
            outcome_.error =
                placed({.message = field(message, 1), .hint = field(message, 2)}, message);
        }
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
            chain.push_back({path == seen_path_ ? job_.path : path,
                             parse_integer(message[i].substr(0, colon)).value_or(0)});
        }
        if (chain.empty())
            chain.push_back({job_.path});
        if (diagnostic.location.path.empty()) {
            const auto text = chain.front().path == job_.path
                                  ? job_.text
                                  : job_.reader.read_text(chain.front().path);
            diagnostic.source_line = line_of(text.value_or(""), chain.front().line);
        }
        diagnostic.location = chain.front();
        diagnostic.included_from.assign(chain.begin() + 1, chain.end());
        return diagnostic;
    }

    Message answer_or_refuse(const Message& question) {
        try {
            return answer(question);
        } catch (const InputError& error) {
            outcome_.error = error.diagnostic();
        } catch (const SetupError& error) {
            outcome_.error = error.diagnostic();
            outcome_.is_setup_error = true;
        }
        return {"refused"};
    }

    Message answer(const Message& question) {
        const std::string& kind = question.front();
        if (auto about_text = answer_about_text(question, job_.fonts, job_.language))
            return std::move(*about_text);
        if (kind == "dot-version")
            return {"ok", dot_banner()};
        const std::string& subject = field(question, 1);
        if (kind == "probe")
            return job_.reader.read(subject)
                       ? Message{"file", resolved(subject)}
                       : Message{job_.reader.is_folder(subject) ? "folder" : "absent"};
        if (kind == "text")
            return {"ok", job_.reader.read_text(subject, field(question, 2)).value_or("")};
        if (kind == "remote")
            return {"ok", map_url(config_.remote, subject)};
        if (kind == "dot")
            return {"ok", lay_out(subject)};
        if (const auto bytes = kind == "bytes" ? job_.reader.read(subject) : nullptr)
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

    std::string lay_out(const std::string& graph) {
        const std::string& version = outcome_.toolchain["graphviz"] = job_.graphviz.version();
        check_pin("graphviz", config_.graphviz, version, find_dot());
        // Past the deadline any answer will do: the next wait for the worker ends the job.
        return job_.graphviz.lay_out(graph, deadline_).value_or("");
    }

    Worker& worker_;
    const Job& job_;
    const Project& project_;
    const PlantumlConfig& config_;
    std::string
        seen_path_; ///< With linked folders resolved, so that `..` means what it does on disk.
    Deadline deadline_;
    Outcome outcome_;
};

} // namespace

Outcome run_job(Worker& worker, const Job& job) {
    return Conversation(worker, job).run();
}

} // namespace figrender::plantuml
