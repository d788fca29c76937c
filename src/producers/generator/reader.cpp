#include "producers/reader.hpp"

#include "producers/generator/stanza.hpp"

namespace figrender::generator {
namespace {

class GeneratorReader final : public Reader {
public:
    Includes includes(const Project& project, const Source& source) const override {
        const GeneratorConfig& generator = stanza_of(project.config, source);
        Includes found{paths_in_command(generator, source.languages), generator.inputs};
        std::erase_if(found.files,
                      [&](const std::string& path) { return !project.files.exists(path); });
        return found;
    }
};

} // namespace

const Reader& reader() {
    static const GeneratorReader instance;
    return instance;
}

} // namespace figrender::generator
