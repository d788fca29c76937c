#pragma once

#include "producers/reader.hpp"
#include "support/sandbox.hpp"

namespace figrender::test {

using Texts = std::vector<std::string>;

/// The first row of the table with this extension.
const SourceKind& kind_for(std::string_view extension);

/// These files in memory. Unless they have a configuration, graphs are rendered.
Project project_of(Files files, SourceKinds kinds = source_kinds());

/// `figures/a.en` and the extension, as its kind reads it.
catalog::Original read_as(const std::string& extension, const std::string& text);

/// What `translate` asks for.
Texts asked_for(const catalog::Original& original);

/// A catalog, by `msgid`.
std::string catalog_of(const std::map<std::string, std::string>& translations);

/// The source that such a catalog makes of `figures/a.en` and the extension.
std::string translated(const std::string& extension, const std::string& text,
                       const std::map<std::string, std::string>& translations);

} // namespace figrender::test
