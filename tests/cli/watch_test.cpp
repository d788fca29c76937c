#include "cli/watcher.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/processes.hpp"

#include <csignal>

using namespace figrender;
using namespace figrender::test;

namespace {

std::string message_to(const std::string& label) {
    return uml("A -> B : " + label);
}

std::string fetch(const std::string& url, const std::string& header = "Accept: */*") {
    return run({{"curl", "--silent", "--noproxy", "*", "--include", "--path-as-is", "--header",
                 header, url}})
        .output;
}

} // namespace

TEST_CASE("watch follows every way of saving, and writes what build would") {
    const Sandbox box(
        Files{{"figures/x/a.en.puml", message_to("first")}, {"figures/other.svg", drawn("other")}});
    const std::string source = "figures/x/a.en.puml";
    const std::string output = "docs/x/img/a.svg";
    Watcher watcher(box, {"--no-serve"});
    const auto jvm = descendants_of(watcher.process.id(), "java");
    CHECK(shows(box.read(output), "first"));

    box.write(source, message_to("in place"));
    CHECK(watcher.draws(output, "in place"));
    StagedFile(box.root() / source, message_to("renamed")).commit();
    CHECK(watcher.draws(output, "renamed"));
    box.remove(source);
    box.write(source, message_to("recreated"));
    CHECK(watcher.draws(output, "recreated"));
    for (int i = 0; i <= 50; ++i)
        box.write(source, message_to("burst " + std::to_string(i)));
    CHECK(watcher.draws(output, "burst 50"));
    for (const char* label : {"new folder", "its second save"}) {
        if (label[0] == 'n')
            box.remove("figures/x");
        box.write(source, message_to(label));
        CHECK(watcher.draws(output, label));
    }
    CHECK(descendants_of(watcher.process.id(), "java") == jvm);
    CHECK(split(replace_all(watcher.process.output(), "figures/other.svg", "\1"), '\1').size() ==
          2);

    const Files watched = box.files();
    box.build({"--force"});
    CHECK(box.files() == watched);

    const auto children = descendants_of(watcher.process.id());
    ::kill(watcher.process.id(), SIGINT);
    CHECK(all_end(children));
    CHECK(eventually([&] { return watcher.process.status() == 0; }));
}

TEST_CASE("watch goes on after errors, and follows what is missing") {
    const Sandbox box(Files{{"figures/a.en.puml", message_to("good")}});
    Watcher watcher(box, {"--no-serve"});

    box.write("figures/a.en.puml", uml("!include ../not/yet/here.iuml"));
    CHECK(watcher.says("a.en.puml:2: error: cannot include"));
    CHECK(shows(box.read("docs/img/a.svg"), "good"));
    box.write("not/yet/here.iuml", "A -> B : <img:logo.svg>");
    CHECK(watcher.says("cannot read the image logo.svg"));
    box.write("figures/logo.svg", drawn("appeared"));
    CHECK(watcher.draws("docs/img/a.svg", "appeared"));

    box.write("figrender.toml", "outptu = 1");
    CHECK(watcher.says("figrender.toml:1:1: error: unknown key"));
    box.write("figrender.toml", "output = 'site/{name}{.lang}.svg'");
    CHECK(watcher.draws("site/a.svg", "appeared"));

    ::kill(descendants_of(watcher.process.id(), "java").at(0), SIGKILL);
    box.write("figures/a.en.puml", message_to("new JVM"));
    CHECK(watcher.draws("site/a.svg", "new JVM"));

    box.write("figrender.toml", "output = 'site/{name}{.lang}.svg'\n[plantuml]\ntimeout = 9999");
    box.write("figures/a.en.puml", uml("!function $f($n)\n!if $n < 2\n!return 1\n!endif\n!return "
                                       "$f($n - 1) + $f($n - 2)\n!endfunction\nA -> B : $f(60)"));
    REQUIRE(eventually([&] {
        return run({{"flock", "--nonblock", box.root(), "true"}}).status != 0;
    }));
    box.write("figures/a.en.puml", message_to("mended"));
    CHECK(watcher.draws("site/a.svg", "mended"));
}

TEST_CASE("watch follows a git checkout, generators' inputs and fonts") {
    const Sandbox box(Files{{"figrender.toml", "[[generator]]\nname = 'g'\ncommand = ['sh', '-c', "
                                               "'cat data/*.txt']\ninputs = ['data/*.txt']"},
                            {"data/a.txt", drawn("a")}});
    box.git({"init"});
    for (const char* version : {"old", "new"}) {
        for (int i = 0; i < 60; ++i)
            box.write("figures/" + std::to_string(i % 7) + '/' + std::to_string(i) + ".svg",
                      drawn(version));
        box.git({"add", "-A"});
        box.git({"commit", "-m", version});
    }
    Watcher watcher(box, {"--no-serve"});
    box.git({"checkout", "HEAD~1"});
    for (int i = 0; i < 60; ++i)
        REQUIRE(watcher.draws(
            "docs/" + std::to_string(i % 7) + "/img/" + std::to_string(i) + ".svg", "old"));

    box.remove("data");
    box.write("data/b.txt", drawn("b"));
    CHECK(watcher.draws("docs/img/g.svg", "b"));
    const std::string before = box.read("docs/img/g.svg");
    box.write("fonts/own.ttf", font_file("NotoSans-Bold.ttf"));
    CHECK(eventually([&] {
        return watcher.draws("docs/img/g.svg", "b") && box.read("docs/img/g.svg") != before;
    }));
    CHECK(box.figrender({"check"}).status == 0);
}

TEST_CASE("the preview serves only figures, and only to its own host") {
    const Sandbox box(
        Files{{"figures/a.svg", drawn("a")}, {"docs/img/secret.svg", drawn("secret")}});
    Watcher watcher(box, {});
    const std::string url = watcher.url();
    CHECK(url.starts_with("http://127.0.0.1:"));
    CHECK_THAT(fetch(url + "figure?path=docs/img/a.svg"),
               Has("200 OK") && Has("Content-Security-Policy: sandbox") && Has(">a</text>"));
    for (const char* path :
         {"figure?path=docs/img/secret.svg", "figure?path=figures/a.svg",
          "figure?path=docs/img/../img/a.svg", "docs/img/a.svg", "../figures/a.svg"})
        CHECK_THAT(fetch(url + path), Has(" 404 "));
    CHECK_THAT(fetch(url + "state", "Host: 127.0.0.1.example.org"), Has(" 403 "));

    const RunResult busy =
        box.figrender({"watch", "--port", std::string(trim(split(url, ':').back(), "/"))});
    CHECK(busy.status == 2);
    CHECK_THAT(busy.errors, Has("is busy"));
    CHECK(Watcher(box, {}).url() != url);
}

TEST_CASE("the preview page shows each save in place, and errors below the last good picture") {
    const std::string odd = "<img src=x onerror=alert(1)>&\"";
    const auto tall = [](const std::string& label) {
        return uml("A -> B : " + label + "\n||1500||");
    };
    const Sandbox box(Files{{"figures/" + odd + ".en.svg", drawn("odd")},
                            {"figures/b.en.puml", tall("one")},
                            {"figures/b.zh.puml", tall("一")}});
    std::optional<Watcher> watcher(std::in_place, box, std::vector<std::string>{"--port", "0"});
    const std::string url = watcher->url();
    Browser browser;
    browser.resize(1000, 600);
    browser.open(url);
    const auto becomes = [&](const std::string& condition) {
        return eventually([&] { return browser.evaluate("Boolean(" + condition + ')') == "true"; });
    };

    REQUIRE(becomes("document.images[0]?.naturalWidth"));
    CHECK(browser.evaluate("document.querySelector('h1').textContent") == odd);
    CHECK(browser.evaluate(
              "[document.images.length, document.querySelectorAll('.pane.missing').length]") ==
          "[1,1]");

    box.write("figures/b.en.puml", tall("two"));
    REQUIRE(watcher->draws("docs/img/b.svg", "two"));
    REQUIRE(becomes("document.images.length == 2 && [...document.images].every(each => "
                    "each.complete) && !document.querySelector('.building')"));
    browser.evaluate(
        "window.picture = document.images[0]; document.getElementById('zoom-in').click(); "
        "picture.parentNode.scrollTop = 300; window.narrow = picture.naturalWidth");
    box.write("figures/b.en.puml", tall("a much wider label than before"));
    CHECK(becomes("picture.isConnected && picture.naturalWidth > narrow && "
                  "Math.abs(picture.getBoundingClientRect().width "
                  "- picture.naturalWidth * 1.25) < 1"));
    CHECK(browser.evaluate("picture.parentNode.scrollTop") == "300");

    box.write("figures/b.en.puml", uml("A -> B\n<b>not</b> a statement"));
    CHECK(becomes("document.querySelector('.failed .error pre')?.textContent == '3 | <b>not</b> a "
                  "statement' && picture.isConnected"));
    box.write("figures/b.en.puml", tall("a much wider label than before"));
    CHECK(becomes("!document.querySelector('.error')"));

    browser.evaluate("filter.value = 'no zh'; filter.dispatchEvent(new Event('input'))");
    CHECK(browser.evaluate("document.querySelectorAll('#figures a').length") == "1");

    watcher.reset();
    CHECK(becomes("document.body.classList.contains('offline')"));
    box.write("figures/b.en.puml", tall("two"));
    watcher.emplace(
        box, std::vector<std::string>{"--port", std::string(trim(split(url, ':').back(), "/"))});
    CHECK(becomes("!document.body.classList.contains('offline') && picture.isConnected && "
                  "picture.naturalWidth == narrow"));
}

TEST_CASE("watch retries after a collision, and stops a generator that feeds itself") {
    const Sandbox box(
        Files{{"figrender.toml", "[[generator]]\nname = 'g'\ncommand = ['sh', '-c', 'echo . >> "
                                 "data/log; cat data/a']\ninputs = ['data']"},
              {"data/a", drawn("a")},
              {"figures/m.en.puml", message_to("one") + message_to("two")},
              {"figures/m-2.en.svg", drawn("rival")}});
    Watcher watcher(box, {"--no-serve"});
    CHECK(watcher.says("data/log changes whenever the generator 'g' runs"));
    const std::string log = box.read("data/log");
    CHECK(watcher.says("would both write"));
    box.remove("figures/m-2.en.svg");
    CHECK(watcher.draws("docs/img/m-2.svg", "two"));
    CHECK(box.read("data/log") == log);
}
