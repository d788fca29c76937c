#include "lint/subject.hpp"

#include "base/encoding.hpp"
#include "base/unicode.hpp"

namespace figrender::lint {

namespace {

std::string decode(const std::string& bytes, const std::string& path, const Config& config,
                   Subject::Decoding decoding) try {
    return decode_text(bytes, path, config.encoding);
} catch (const InputError&) {
    if (decoding == Subject::Decoding::strict)
        throw;
    return decode_unicode(repair_utf8(bytes), path);
}

} // namespace

const Document* Subject::read(const std::string& path, Decoding decoding) {
    if (!project.files.contains(path))
        return nullptr; // A link out of the project is not followed.
    try {
        const std::string bytes = project.files.read(path).value_or("");
        Document document{path, decode(bytes, path, project.config, decoding)};
        return &documents.try_emplace(path, std::move(document)).first->second;
    } catch (const InputError& error) {
        problems.push_back(error.diagnostic());
        return nullptr;
    }
}

const Picture* Subject::picture_at(const std::string& path) const {
    const auto found = pictures.find(path);
    return found == pictures.end() ? nullptr : &found->second;
}

} // namespace figrender::lint
