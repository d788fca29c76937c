#include "base/file_tree.hpp"
#include "base/memory_file_system.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("the disk and memory give the same answers, through links of every sort") {
    const Sandbox box;
    const auto memory = std::make_shared<MemoryFileSystem>();
    const FileTree on_disk(box.root());
    const FileTree in_memory(box.root(), memory);
    for (const FileTree& files : {on_disk, in_memory})
        for (const char* path : {"a/b/file", "a/other", "top", "../outside/file"})
            files.write(path, path);
    for (const auto& [link, target] : Files{{"a/to-b", "b"},
                                            {"deep", "a/b"},
                                            {"a/b/up", ".."},
                                            {"to-file", "deep/file"},
                                            {"dangling", "a/nothing"},
                                            {"circle", "circle"},
                                            {"out", "../outside"}}) {
        fs::create_symlink(target, box.root() / link);
        memory->add_link(box.root() / link, target);
    }

    const FileTree files = GENERATE(true, false) ? on_disk : in_memory;
    CHECK(files.read("to-file") == "a/b/file");
    CHECK(files.read("deep/../other") == "a/other");
    CHECK(files.size("a/to-b/file") == 8);
    CHECK(files.resolve("deep/up/to-b/new") == box.root() / "a/b/new");
    CHECK(files.resolve("dangling") == box.root() / "a/nothing");
    CHECK((files.is_link("deep/up") && !files.is_link("deep/file") && files.is_folder("deep")));
    for (const char* path : {"dangling", "circle", "top/below", "a"})
        CHECK_FALSE(files.read(path));
    CHECK((files.is_file("out/file") && !files.contains("out/file")));
    CHECK(files.list("a") == std::vector<std::string>{"b/file", "other", "to-b/file"});

    files.replace({{"deep/new/file", "new"}});
    CHECK(files.read("a/b/new/file") == "new");
    files.remove_with_empty_parents("deep/new/file");
    CHECK((!files.exists("a/b/new") && files.exists("deep/file")));
}
