#include "producers/spec/render.hpp"

namespace figrender::spec {
namespace {

class SpecProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const Source& source = task.source;
        return render({task.read_source(), source.path, syntax_of(source.path), source.languages},
                      task.fonts);
    }
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<SpecProducer>();
}

} // namespace figrender::spec
