#include "producers/plantuml/formulas.hpp"
#include "producers/spec/kind.hpp"
#include "producers/spec/render.hpp"

namespace figrender::spec {
namespace {

class SpecProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const Source& source = task.source;
        return render(request_for(task.read_source(), source.file(), task.project.config,
                                  task.reader, source.languages),
                      {task.fonts, formulas_}, source.original ? &task.translator : nullptr);
    }

private:
    plantuml::FormulaSetter formulas_;
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<SpecProducer>();
}

} // namespace figrender::spec
