#include "producers/drawn/kind.hpp"
#include "producers/generator/program.hpp"
#include "producers/generator/stanza.hpp"
#include "producers/generator/written.hpp"
#include "producers/spec/kind.hpp"

namespace figrender::generator {
namespace {

const Reader& reader_for(std::string_view written) {
    return is_spec(written) ? spec::reader() : drawn::reader();
}

class GeneratorReader final : public Reader {
public:
    catalog::Labels labels(const SourceText& file, const std::string& language) const override {
        return reader_for(file.text).labels(file, language);
    }

    std::string drawn_text(const std::string& message) const override {
        return drawn::reader().drawn_text(message);
    }

    std::map<std::string, std::string>
    own_translations(const SourceText& file, const std::string& language) const override {
        return reader_for(file.text).own_translations(file, language);
    }

    Includes includes(const Project& project, const Source& source) const override {
        const GeneratorConfig& generator = stanza_of(project.config, source);
        Includes found{paths_in_command(generator, source.languages), generator.inputs};
        std::erase_if(found.files,
                      [&](const std::string& path) { return !project.files.exists(path); });
        return found;
    }

    std::vector<Source> run(const Project& project, const Source& source) const override {
        std::vector<Source> figures;
        for (auto& [figure, text] : run_program(project, source, source.languages.front())) {
            figures.push_back(figure.empty() ? source : one_figure_of(source, figure));
            figures.back().written = std::make_shared<const std::string>(std::move(text));
        }
        return figures;
    }
};

} // namespace

const Reader& reader() {
    static const GeneratorReader instance;
    return instance;
}

} // namespace figrender::generator
