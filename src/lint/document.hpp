#pragma once

#include "base/diagnostic.hpp"
#include "base/line_index.hpp"

namespace figrender::lint {

/// A file of the project, decoded to UTF-8 with LF line ends.
struct Document {
    Document(std::string name, std::string contents);

    std::string path;
    std::string text;

    std::size_t offset_of(const Location& location) const;

    /// A finding at a byte offset. Its rule and level are filled in by `check_project`.
    Diagnostic finding(std::size_t offset, std::string message, std::string hint) const;

private:
    LineIndex lines_;
};

} // namespace figrender::lint
