#include "producers/producer.hpp"

#include "base/strings.hpp"
#include "producers/translation_checks.hpp"
#include "svg/parse.hpp"

namespace figrender::drawn {
namespace {

class DrawnProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const std::string text = translated_source(task);
        Drawing drawing{.language = task.source.languages.front(), .keeps_metrics = true};
        drawing.place = [path = task.source.file(), text](Diagnostic& diagnostic) {
            diagnostic.location.path = path;
            diagnostic.source_line = line_of(text, diagnostic.location.line);
            if (diagnostic.severity == Severity::error)
                diagnostic.hint += (diagnostic.hint.empty() ? "" : "\nor, ") +
                                   ("to use the file as it is, add to figrender.toml: copy = [" +
                                    quote_string(escape_glob(path)) + ']');
        };
        Result<Product> result;
        try {
            drawing.picture = svg::parse(text);
            result.value.drawings.push_back(std::move(drawing));
        } catch (const Error& error) {
            drawing.place(result.diagnostics.emplace_back(error.diagnostic()));
        }
        return result;
    }
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<DrawnProducer>();
}

} // namespace figrender::drawn
