#include "producers/producer.hpp"

#include "producers/reader.hpp"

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

const Reader& reader() {
    static const Reader reads_nothing;
    return reads_nothing;
}

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<CopyingProducer>();
}

} // namespace figrender::copied
