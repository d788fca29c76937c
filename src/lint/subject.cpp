#include "lint/subject.hpp"

#include "base/encoding.hpp"

namespace figrender::lint {

const Document* Subject::read(const std::string& path) {
    try {
        const std::string bytes = read_file(project.root / path).value_or("");
        Document document{path, decode_text(bytes, path, project.config.encoding)};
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
