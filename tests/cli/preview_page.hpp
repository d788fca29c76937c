#pragma once

#include "cli/watcher.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"

namespace figrender::test {

/// A project under `watch`, with its page open.
class Preview {
public:
    explicit Preview(const Files& files, int width = 1200,
                     std::vector<std::string> options = {"--port", "0"})
        : box(files), watcher(box, std::move(options)) {
        browser.resize(width, 700);
        load();
    }

    void load() {
        browser.open(watcher.url());
        REQUIRE(comes_to(
            "document.images.length && [...document.images].every(each => each.naturalWidth)"));
        browser.evaluate("var $ = (query) => document.querySelector(query), sheets = () => "
                         "document.querySelectorAll('.sheet')");
    }

    bool comes_to(const std::string& condition) {
        return eventually([&] { return browser.evaluate("Boolean(" + condition + ')') == "true"; });
    }

    double number(const std::string& expression) {
        return parse_number(browser.evaluate(expression)).value();
    }

    void filter(const std::string& text) {
        browser.evaluate("filter.focus(); filter.value = '" + text +
                         "'; filter.dispatchEvent(new Event('input'))");
    }

    Sandbox box;
    Watcher watcher;
    Browser browser;
};

} // namespace figrender::test
