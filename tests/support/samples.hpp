#pragma once

#include "support/sandbox.hpp"

namespace figrender::test {

/// `body` between @startuml and @enduml, so that its first line is line 2.
std::string uml(const std::string& body);

std::string repeated(const std::string& text, int times);

/// A small hand-drawn picture; it needs no JVM, so it is quick.
std::string drawn(const std::string& label);

/// The same with several labels, each in a box of its own, `width` wide.
std::string boxes(const std::vector<std::string>& labels, int width = 280);

/// The contents of each `<text>`, as written.
std::vector<std::string> labels_of(const std::string& svg);
bool shows(const std::string& svg, const std::string& label);

/// An executable shell script.
void write_script(const fs::path& file, const std::string& body);

/// An environment in which dot is a script that runs `action` once it has been given a graph.
Environment with_fake_dot(const Sandbox& box, const std::string& action);

/// One of the default font files, to stand in for a project's own.
std::string font_file(const std::string& name);

/// Copies a folder's files into the sandbox.
void copy_into(const Sandbox& box, const fs::path& folder, const std::string& destination);

/// An environment with no Java, jar or dot.
Environment without_tools();

} // namespace figrender::test
