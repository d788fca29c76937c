#pragma once

#include "base/strings.hpp"
#include "support/samples.hpp"

namespace figrender::test {

/// A running `figrender watch` that has finished its first build.
class Watcher {
public:
    Watcher(const Sandbox& box, std::vector<std::string> arguments)
        : process((arguments.insert(arguments.begin(), "watch"), box.command(arguments))),
          box_(box) {
        if (!says("watching "))
            throw std::runtime_error("watch did not start: " + process.errors());
    }

    /// Waits until `text` has been printed, on either stream.
    bool says(const std::string& text) {
        return until([&] { return contains(process.output() + process.errors(), text); });
    }

    /// Waits until an output has the label.
    bool draws(const std::string& output, const std::string& label) {
        return until([&] { return shows(read_file(box_.root() / output).value_or(""), label); });
    }

    std::string url() { return std::string(words(process.output()).at(2)); }

    Process process;

private:
    bool until(const std::function<bool()>& condition) {
        return eventually([&] {
            process.wait(deadline_in(std::chrono::milliseconds(1)));
            return condition();
        });
    }

    const Sandbox& box_;
};

} // namespace figrender::test
