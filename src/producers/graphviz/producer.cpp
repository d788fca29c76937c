#include "producers/graphviz/graph.hpp"
#include "producers/translation_checks.hpp"

namespace figrender::graphviz {
namespace {

class GraphvizProducer final : public Producer {
public:
    Result<Product> produce(const Task& task) override {
        const std::string text = translated_source(task);
        return draw_graph(task, graphviz_, text, text, original_names(task.read_source(), text));
    }

    void prepare(const Config& config, const Toolchain& recorded, std::size_t /*tasks*/) override {
        graphviz_.want(tools::wish_for(tools::graphviz_dot(), config, recorded));
    }

private:
    tools::Graphviz graphviz_;
};

} // namespace

std::unique_ptr<Producer> make_producer(const ProducerOptions& /*options*/) {
    return std::make_unique<GraphvizProducer>();
}

} // namespace figrender::graphviz
