#include "watch/server.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "project/marker.hpp"
#include "watch/json.hpp"
#include "watch/worksheet_view.hpp"

#include <httplib.h>

#include <random>

namespace figrender::embedded {
extern const std::string_view preview_html;
extern const std::string_view preview_css;
extern const std::string_view preview_js;
extern const std::string_view viewport_js;
extern const std::string_view list_js;
extern const std::string_view marks_js;
extern const std::string_view translating_js;
extern const std::string_view worksheet_js;
} // namespace figrender::embedded

namespace figrender::watch {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int default_port = 7878;
constexpr int ports_to_try = 100;
constexpr std::size_t server_threads = 24; // Each open connection holds one.

/// A waiting request holds a thread even if its tab has closed, and one of the six connections that
/// a browser's tabs share.
constexpr std::chrono::milliseconds longest_wait(150);

constexpr std::size_t largest_edit = 1 << 20;
constexpr const char* json_type = "application/json; charset=utf-8";
constexpr const char* token_header = "X-Figrender-Token";

std::string new_token() {
    std::random_device random;
    std::string seed;
    for (int i = 0; i < 8; ++i)
        seed += std::to_string(random()) + ' ';
    return sha256(seed);
}

/// Throws Json::exception.
Edit parse_edit(const std::string& body) {
    const Json json = Json::parse(body);
    return {json.at("source"),
            json.at("row"),
            json.at("translation"),
            json.at("isForThisFigure"),
            json.at("was").at("translation"),
            json.at("was").at("isFuzzy")};
}

/// Another site can point its own name at 127.0.0.1, but cannot make a browser send ours. Any port
/// will do, since a tunnel or container may map it.
bool is_our_host(const std::string& header) {
    const std::string host = to_lower(header);
    return is_one_of(host.starts_with('[') ? host.substr(0, host.find(']') + 1)
                                           : host.substr(0, host.find(':')),
                     {"localhost", loopback, "[::1]"});
}

} // namespace

class PreviewServer::Site {
public:
    Site(std::optional<int> port, Saver save)
        : save_(std::move(save)), token_(save_ ? new_token() : "") {
        server_.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
        // The default, SO_REUSEPORT, would let two servers share a port without a word.
        server_.set_socket_options([](socket_t socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        server_.set_tcp_nodelay(true);
        server_.set_payload_max_length(largest_edit);
        add_routes();
        port_ = bind(port);
        thread_ = std::thread([this] { server_.listen_after_bind(); });
    }

    ~Site() {
        publish({});
        while (!server_.is_running())
            std::this_thread::yield();
        server_.stop();
        thread_.join();
    }

    int port() const { return port_; }

    void publish(View view) {
        const std::scoped_lock lock(mutex_);
        // With the token, so that a page which outlives a restart gets the new one.
        version_ = sha256(token_ + view.json);
        view_ = std::move(view);
        changed_.notify_all();
    }

private:
    int bind(std::optional<int> wanted) {
        if (const int any = wanted == 0 ? server_.bind_to_any_port(loopback) : 0; any > 0)
            return any;
        const int first = wanted.value_or(default_port);
        for (int port = first; port < first + (wanted ? 1 : ports_to_try); ++port) {
            if (server_.bind_to_port(loopback, port))
                return port;
            // From 0.17, cpp-httplib refuses every bind after one has failed, until it is stopped.
            server_.stop();
        }
        throw SetupError({}, "port " + std::to_string(first) + " is busy or not allowed",
                         wanted ? "choose another, or leave out --port to take the first free one"
                                : "choose one with --port, or use --no-serve");
    }

    void add_routes() {
        using httplib::Request;
        using httplib::Response;
        server_.set_default_headers({{"X-Content-Type-Options", "nosniff"},
                                     {"Cache-Control", "no-store"},
                                     {"Cross-Origin-Resource-Policy", "same-origin"}});
        server_.set_pre_routing_handler([](const Request& request, Response& response) {
            if (is_our_host(request.get_header_value("Host")))
                return httplib::Server::HandlerResponse::Unhandled;
            response.status = 403;
            return httplib::Server::HandlerResponse::Handled;
        });
        add_asset("/", embedded::preview_html, "text/html; charset=utf-8");
        add_asset(R"(/preview\.css)", embedded::preview_css, "text/css; charset=utf-8");
        for (const auto& [route, script] : {std::pair(R"(/preview\.js)", embedded::preview_js),
                                            {R"(/viewport\.js)", embedded::viewport_js},
                                            {R"(/list\.js)", embedded::list_js},
                                            {R"(/translating\.js)", embedded::translating_js},
                                            {R"(/marks\.js)", embedded::marks_js},
                                            {R"(/worksheet\.js)", embedded::worksheet_js}})
            add_asset(route, script, "text/javascript; charset=utf-8");

        server_.Get("/state", [this](const Request& request, Response& response) {
            serve_state(request, response);
        });
        server_.Get("/figure", [this](const Request& request, Response& response) {
            serve_figure(request, response);
        });
        server_.Get("/worksheet", [this](const Request& request, Response& response) {
            serve_worksheet(request, response);
        });
        server_.Post("/translation", [this](const Request& request, Response& response) {
            take_edit(request, response);
        });
    }

    void add_asset(const char* route, std::string_view bytes, const char* type) {
        server_.Get(route, [bytes, type](const httplib::Request&, httplib::Response& response) {
            response.set_header("Content-Security-Policy",
                                "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                "frame-ancestors 'none'");
            response.set_content(bytes.data(), bytes.size(), type);
        });
    }

    /// Answers with the state if that soon differs from the page's. Versions are hashes, so a
    /// page that outlives a restart needs nothing special.
    void serve_state(const httplib::Request& request, httplib::Response& response) {
        std::unique_lock lock(mutex_);
        const bool has_news = changed_.wait_for(lock, longest_wait, [&] {
            return !version_.empty() && version_ != request.get_param_value("after");
        });
        if (!has_news) {
            response.status = 204;
            return;
        }
        if (view_.json.empty())
            response.status = 503;
        response.set_header("X-Version", version_);
        // No other origin can read an answer of ours.
        if (save_)
            response.set_header(token_header, token_);
        response.set_content(view_.json, json_type);
    }

    void serve_worksheet(const httplib::Request& request, httplib::Response& response) {
        const std::string id = request.get_param_value("source");
        std::unique_lock lock(mutex_);
        const std::optional<Project> project = view_.project;
        if (!project || !view_.translations.contains(id)) {
            response.status = 404;
            return;
        }
        const TranslationView translation = view_.translations.at(id);
        lock.unlock();
        response.set_content(worksheet_json(*project, translation), json_type);
    }

    /// A browser always says which page a POST is from, and no page can say it for another.
    bool may_write(const httplib::Request& request) const {
        // Hashes are compared, so that the time it takes tells nothing of the token.
        return save_ &&
               request.get_header_value("Origin") == "http://" + request.get_header_value("Host") &&
               sha256(request.get_header_value(token_header)) == sha256(token_);
    }

    void take_edit(const httplib::Request& request, httplib::Response& response) {
        if (!may_write(request)) {
            response.status = 403;
            return;
        }
        Diagnostics diagnostics;
        try {
            diagnostics = save_(parse_edit(request.body));
        } catch (const Json::exception&) {
            response.status = 400;
            return;
        } catch (const Error& error) {
            diagnostics = error.diagnostics();
            response.status = error.diagnostic().rule == conflict_rule ? 409 : 422;
        }
        const std::scoped_lock lock(mutex_);
        response.set_content(
            to_text(messages_of(view_.project ? view_.project->root() : "/", diagnostics)),
            json_type);
    }

    void serve_figure(const httplib::Request& request, httplib::Response& response) {
        const std::string path = request.get_param_value("path");
        std::unique_lock lock(mutex_);
        const auto files = view_.project && view_.outputs.contains(path)
                               ? std::optional(view_.project->files)
                               : std::nullopt;
        const bool is_copy = view_.copies.contains(path);
        lock.unlock();
        const auto bytes = files ? files->read(path) : std::nullopt;
        if (!bytes || !(is_copy || is_generated(*bytes))) {
            response.status = 404;
            return;
        }
        // The page uses <img>, which runs no script. This covers opening the address itself.
        response.set_header(
            "Content-Security-Policy",
            "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'");
        // With a charset, httplib does not spend longer compressing it than loopback takes to carry
        // it.
        response.set_content(*bytes, "image/svg+xml; charset=utf-8");
    }

    Saver save_;
    std::string token_;
    httplib::Server server_;
    std::thread thread_;
    int port_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    View view_;
    std::string version_;
};

PreviewServer::PreviewServer(std::optional<int> port, Saver save)
    : site_(std::make_unique<Site>(port, std::move(save))) {}

PreviewServer::~PreviewServer() = default;

std::string PreviewServer::url() const {
    return std::string("http://") + loopback + ':' + std::to_string(site_->port()) + '/';
}

void PreviewServer::publish(View view) {
    site_->publish(std::move(view));
}

} // namespace figrender::watch
