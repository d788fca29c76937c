#include "base/containers.hpp"
#include "catalog/earlier_wordings.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

namespace figrender::catalog {
namespace {

TEST_CASE("a reworded label finds its own among thousands that are much like it") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"sends the request {} to the server", "now sends request {} to the server"},
        {"发送第{}个请求", "再次发送第{}个请求"},
    }));
    std::vector<Message> messages(2000);
    for (std::size_t i = 0; i < messages.size(); ++i)
        messages[i] = {"", fmt::format(fmt::runtime(before), i), "translated"};
    EarlierWordings wordings(transformed(messages, [](const Message& each) { return &each; }));
    for (std::size_t i = 0; i < messages.size(); i += 37)
        CHECK(wordings.nearest(fmt::format(fmt::runtime(after), i)) == &messages[i]);
    CHECK(wordings.nearest("quite another label") == nullptr);
}

TEST_CASE("long texts that hold a reworded label do not crowd out its own") {
    std::vector<Message> messages{{"", "Load the tile", "translated"}};
    for (int stage = 0; stage < 100; ++stage)
        messages.push_back({"", fmt::format("Load the tiles of stage {} from global memory", stage),
                            "translated"});
    EarlierWordings wordings(transformed(messages, [](const Message& each) { return &each; }));
    CHECK(wordings.nearest("Load the tiles") == &messages.front());
}

} // namespace
} // namespace figrender::catalog
