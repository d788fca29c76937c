// SVG that `copy` names: tracked like any source, and otherwise left as it is.

#include "producers/producer.hpp"

namespace figrender::copied {
namespace {

class CopyingProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        Result<Product> result;
        result.value.drawings.push_back(
            {.language = task.source.languages.front(),
             .verbatim = *task.reader.read_source_bytes(task.source.path)});
        return result;
    }
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<CopyingProducer>();
}

} // namespace figrender::copied
