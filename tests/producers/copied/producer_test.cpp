#include "support/catch.hpp"
#include "support/fakes.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a copy keeps bytes that reading it as text would change") {
    const std::string bytes = "\xEF\xBB\xBF<svg>\r\n<text>\xD6\xD0</text></svg>";
    FakeProject project({{"figrender.toml", "copy = ['*.svg']"}, {"figures/a.zh.svg", bytes}});
    project.produce = [](const Task& task) {
        return task.source.kind->make_producer({})->produce(task);
    };
    CHECK(project.build().at("figures/a.zh.svg").ok());
    CHECK(project.files.read("docs/img/a.zh.svg") == bytes);
}
