#pragma once

// What figrender and the JVM worker say to each other. A message is a count of fields, then each
// field's length and bytes; counts and lengths are 32-bit big-endian. The first field is its kind.
//
//   worker, once    ready VERSION
//   figrender       render PATH SOURCE DATE LAYOUT PREAMBLE INCLUDE-PATH VARIABLES WANTED
//   worker asks     metrics|measure|centre FAMILY SIZE WEIGHT ITALIC TEXT…;  breaks TEXT;
//                   probe|bytes PATH;  text PATH ENCODING;  block PATH ID;  remote URL;
//                   dot GRAPH;  dot-version;  outline FONT CHARACTER;  words;  c4 TEXT
//                   (each is answered; `refused` ends the job)
//   worker tells    page|graph|blank|warning WHAT HINT PLACE…;  census ELEMENTS
//   worker ends     done;  incompatible REASON;
//                   error|syntax|exhausted|uncovered|refused WHAT HINT PLACE…
//
// A PLACE is LINE:PATH, the innermost of an include chain first. The last four fields of `render`
// are lists, with a NUL after each item. WANTED has `pages`, `census` or both.
//
// The worker for formulas has no greeting. It is sent `formulas SOURCES`, asks about text, tells
// `formula SVG WIDTH ASCENT DESCENT` for each, and ends in the same ways.

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace figrender::plantuml {

using Message = std::vector<std::string>;

/// The worker has sent what no worker would, or has died.
class WorkerFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string as_list(const std::vector<std::string>& items);

std::string encode(const Message& message);

/// Removes the first message from `buffer` if all of it has arrived. It has at least one field.
std::optional<Message> take_message(std::string& buffer);

const std::string& field(const Message& message, std::size_t index);

} // namespace figrender::plantuml
