// The Chrome DevTools Protocol: JSON messages, each ended by a NUL byte.

#include "support/browser.hpp"

#include "base/base64.hpp"
#include "base/strings.hpp"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace figrender::test {
namespace {

fs::path find_chromium() {
    if (const auto chosen = environment_variable("FIGRENDER_TEST_BROWSER"))
        return *chosen;
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"})
        if (const auto found = find_on_path(name))
            return *found;
    throw std::runtime_error("this test needs chromium on PATH, or FIGRENDER_TEST_BROWSER");
}

Command chromium_command(const fs::path& folder, Browser::Fonts fonts, int scale) {
    // Chromium expects the protocol's pipes as descriptors 3 and 4.
    std::vector<std::string> arguments{
        "/bin/sh", "-c", R"(exec "$0" "$@" 3<&0 4>&1 </dev/null >&2)", find_chromium().string(),
        "--user-data-dir=" + (folder / "profile").string()};
    for (const std::string_view flag :
         words("--remote-debugging-pipe --headless --disable-gpu --disable-quic --no-first-run "
               "--disable-background-networking --disable-component-update --disable-sync "
               "--disable-extensions --hide-scrollbars --force-color-profile=srgb "
               "--disable-lcd-text --font-render-hinting=none --disable-smooth-scrolling"))
        arguments.emplace_back(flag);
    arguments.push_back("--force-device-scale-factor=" + std::to_string(scale));
    if (::geteuid() == 0)
        arguments.emplace_back("--no-sandbox"); // It will not start as root otherwise.

    Environment environment = current_environment();
    environment["TMPDIR"] = folder.string(); // A killed Chromium leaves its temporary files.
    if (fonts != Browser::Fonts::host)
        environment["FONTCONFIG_FILE"] = write_font_configuration(
            folder,
            fonts == Browser::Fonts::none ? letterless_fonts(folder) : resource_folder() / "fonts");
    return {std::move(arguments), folder, std::move(environment)};
}

} // namespace

/// Keeps the JSON library out of the header.
struct Browser::Message {
    nlohmann::json json = nlohmann::json::object();
};

Browser::Browser(Fonts fonts, int scale)
    : process_(chromium_command(folder_.path(), fonts, scale)) {
    const Message page = call("Target.createTarget", {{{"url", "about:blank"}}});
    session_ =
        call("Target.attachToTarget", {{{"targetId", page.json.at("targetId")}, {"flatten", true}}})
            .json.at("sessionId");
    call("Page.enable", {});
    resize(1200, 900);
}

void Browser::resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         {{{"width", width}, {"height", height}, {"deviceScaleFactor", 0}, {"mobile", false}}});
}

void Browser::open(const std::string& url) {
    const Message reply = call("Page.navigate", {{{"url", url}}});
    if (reply.json.contains("errorText"))
        throw std::runtime_error("cannot open " + url + ": " + reply.json.dump());
    evaluate("new Promise(done => document.readyState == 'complete' ? done()"
             " : addEventListener('load', () => done()))");
}

void Browser::open_file(const fs::path& file) {
    const std::string path = replace_all(fs::absolute(file).string(), "%", "%25");
    open("file://" + replace_all(replace_all(path, "#", "%23"), "?", "%3F"));
}

void Browser::open_svg(std::string_view svg) {
    const fs::path file = folder_.path() / (std::to_string(last_id_) + ".svg");
    write_file(file, svg);
    open_file(file);
}

std::string Browser::evaluate(const std::string& script) {
    const Message reply =
        call("Runtime.evaluate",
             {{{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}}});
    if (reply.json.contains("exceptionDetails"))
        throw std::runtime_error("the script failed: " + reply.json.at("result").dump());
    const auto value = reply.json.at("result").value("value", nlohmann::json());
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void Browser::drag(double from_x, double from_y, double to_x, double to_y) {
    const auto mouse = [&](const char* type, double x, double y) {
        call("Input.dispatchMouseEvent",
             {{{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}}});
    };
    mouse("mousePressed", from_x, from_y);
    mouse("mouseMoved", (from_x + to_x) / 2, (from_y + to_y) / 2);
    mouse("mouseMoved", to_x, to_y);
    mouse("mouseReleased", to_x, to_y);
}

void Browser::press(const std::string& key, int code, Held held) {
    for (const char* type : {"keyDown", "keyUp"})
        call("Input.dispatchKeyEvent", {{{"type", type},
                                         {"key", key},
                                         {"windowsVirtualKeyCode", code},
                                         {"text", key == "Enter" && code == '\r' ? "\r" : ""},
                                         {"modifiers", static_cast<int>(held)}}});
}

void Browser::type(const std::string& text) {
    call("Input.insertText", {{{"text", text}}});
}

void Browser::compose(const std::string& text) {
    call("Input.imeSetComposition", {{{"text", text}, {"selectionStart", 0}, {"selectionEnd", 0}}});
}

void Browser::click(double x, double y) {
    drag(x, y, x, y);
}

void Browser::turn_wheel_with_control(double x, double y, double by) {

    call("Input.dispatchMouseEvent", {{{"type", "mouseWheel"},
                                       {"x", x},
                                       {"y", y},
                                       {"deltaX", 0},
                                       {"deltaY", by},
                                       {"modifiers", static_cast<int>(Held::control)}}});
}

std::string Browser::screenshot() {
    const Message reply = call("Page.captureScreenshot", {{{"optimizeForSpeed", true}}});
    return from_base64(reply.json.at("data").get<std::string>()).value();
}

Browser::Message Browser::call(const std::string& method, const Message& parameters) {
    nlohmann::json request{{"id", ++last_id_}, {"method", method}, {"params", parameters.json}};
    if (!session_.empty())
        request["sessionId"] = session_;
    process_.send(request.dump() + '\0');
    Message reply = receive();
    while (reply.json.value("id", 0) != last_id_)
        reply = receive();
    if (reply.json.contains("error"))
        throw std::runtime_error(method + " failed: " + reply.json.at("error").dump());
    return {reply.json.at("result")};
}

Browser::Message Browser::receive() {
    const Deadline deadline = deadline_in(std::chrono::seconds(120));
    std::string& received = process_.output();
    while (received.find('\0') == std::string::npos)
        if (process_.wait(deadline) != Process::Event::output)
            throw std::runtime_error("Chromium stopped answering:\n" + process_.errors());
    const std::size_t end = received.find('\0');
    Message message{nlohmann::json::parse(received.substr(0, end))};
    received.erase(0, end + 1);
    return message;
}

fs::path letterless_fonts(const fs::path& folder) {
    const fs::path symbols = "NotoSansSymbols2-Regular.ttf";
    fs::create_directory(folder / "letterless");
    fs::create_symlink(resource_folder() / "fonts" / symbols, folder / "letterless" / symbols);
    return folder / "letterless";
}

fs::path write_font_configuration(const fs::path& folder, const fs::path& font_folder) {
    fs::path file = folder / "fonts.conf";
    write_file(
        file,
        "<fontconfig><dir>" + escape_markup(font_folder.string()) + "</dir><cachedir>" +
            escape_markup((executable_path().parent_path() / "test-cache/fontconfig").string()) +
            "</cachedir></fontconfig>\n");
    return file;
}

} // namespace figrender::test
