#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/processes.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

#include <fcntl.h>

#include <array>
#include <csignal>
#include <future>

using namespace figrender;
using namespace figrender::test;
using namespace std::string_literals;

TEST_CASE("hashes ignore the line ends of text, but not of binary data") {
    CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK(content_hash("a\r\nb\r\n") == sha256("a\nb\n"));
    CHECK(content_hash("\0a\r\n"s) == sha256("\0a\r\n"s));
}

TEST_CASE("numbers have one spelling") {
    CHECK(format_number(100) == "100");
    CHECK(format_number(1.5) == "1.5");
    CHECK(format_number(-0.0001) == "0");
    CHECK(format_number(120, 0) == "120");
    CHECK(parse_number("+1e2") == 100);
    for (const char* bad : {"", "1,5", "nan", "inf", "1px"})
        CHECK_FALSE(parse_number(bad));
}

TEST_CASE("quoted words reach a shell unchanged") {
    const std::string word = GENERATE("plain", "two words", "it's", "$(x) `y` *", "图 1", "");
    CHECK(run({{"sh", "-c", "printf %s " + shell_quote(word)}}).output == word);
}

TEST_CASE("Base64 round-trips at every length") {
    for (const std::string& bytes : {""s, "\0"s, "\xFF\x01"s, "abc"s, "abcd"s})
        CHECK(from_base64(to_base64(bytes)) == bytes);
    CHECK(from_base64("YW\nJj") == "abc");
    CHECK_FALSE(from_base64("Y*Jj"));
}

TEST_CASE("text is decoded however it was saved") {
    const std::string saved =
        GENERATE("a 店😀\nb"s,
                 "\xEF\xBB\xBF"
                 "a 店😀\r\nb"s,
                 "a 店😀\rb"s,
                 "\xFF\xFE"
                 "a\0 \0\x97\x5E\x3D\xD8\0\xDE\r\0\n\0b\0"s,
                 "\xFE\xFF\0a\0 \x5E\x97\xD8\x3D\xDE\0\0\n\0b"s,
                 "a\0 \0\x97\x5E\x3D\xD8\0\xDE\n\0b\0"s, "a \xB5\xEA\x94\x39\xFC\x36\nb"s);
    CHECK(decode_text(saved, "f", "gb18030") == "a 店😀\nb");
}

TEST_CASE("bytes that are not text are an error at their place") {
    const Diagnostic unknown = error_from([] { decode_text("ok\n店 \xB5\xEA", "f", "utf-8"); });
    CHECK(unknown.location == Location{"f", 2, 3});
    CHECK_THAT(unknown.hint, Has("encoding = \"gb18030\""));
    CHECK(error_from([] { decode_text("ok\n\xB5\xEA\xFF", "f", "gb18030"); }).location ==
          Location{"f", 2, 2});
    CHECK_THAT(error_from([] {
                   decode_text("\xFF\xFE"
                               "a\0\x3D\xD8"s,
                               "f", "utf-8");
               }).message,
               Has("UTF-16"));
}

TEST_CASE("globs") {
    CHECK(matches_glob("data/*.csv", "data/a.csv"));
    CHECK_FALSE(matches_glob("data/*.csv", "data/x/a.csv"));
    CHECK(matches_glob("data/**/*.csv", "data/a.csv"));
    CHECK(matches_glob("data/**/*.csv", "data/x/y/a.csv"));
    CHECK(matches_glob("data/**", "data/x/a"));
    CHECK_FALSE(matches_glob("**/*.csv", ".git/a.csv"));
    CHECK(glob_reaches_into("data/*/a", "data/x"));
    CHECK_FALSE(glob_reaches_into("data/*.csv", "docs"));
}

TEST_CASE("a staged file changes nothing until it is committed") {
    const Sandbox box(Files{{"a", "old"}});
    { const StagedFile dropped(box.root() / "a", "new"); }
    CHECK(box.files() == Files{{"a", "old"}});
    StagedFile(box.root() / "a", "new").commit();
    CHECK(box.files() == Files{{"a", "new"}});
}

TEST_CASE("listing follows links but not in circles") {
    const Sandbox box(Files{{"a/x", ""}, {"b/y", ""}});
    fs::create_directory_symlink("../b", box.root() / "a/to-b");
    fs::create_directory_symlink("../a", box.root() / "b/to-a");
    CHECK(list_files(box.root() / "a") == std::vector<std::string>{"to-b/y", "x"});
}

TEST_CASE("a process can take and give more than a pipe holds") {
    const std::string input(std::size_t{1} << 20, 'x');
    const RunResult result = run({{"sh", "-c", "cat; echo bad >&2; exit 3"}}, {input});
    CHECK(result.output == input);
    CHECK(result.errors == "bad\n");
    CHECK(result.status == 3);
    CHECK(run({{"yes"}}, {.output_limit = 1000}).ending == RunResult::Ending::too_much_output);
    CHECK_THAT(error_from([] { run({{"no-such-program"}}); }).message, Has("no-such-program"));
}

TEST_CASE("a process starts in its folder, with none of our descriptors or signal settings") {
    const Sandbox box;
    write_script(box.root() / "script", "pwd -P; echo >&$1 && echo inherited; kill -s PIPE $$");
    const Descriptor not_closed_on_exec(::open("/dev/null", O_WRONLY));
    REQUIRE(not_closed_on_exec.get() < 10); // The most that a shell can name.
    const RunResult result =
        run({{"./script", std::to_string(not_closed_on_exec.get())}, box.root()});
    CHECK(result.output == box.root().string() + '\n');
    CHECK(result.status == 128 + SIGPIPE);
}

TEST_CASE("a process that cannot start says why") {
    const Sandbox box(Files{{"text", ""}});
    CHECK_THAT(error_from([&] {
                   run({{"./text"}, box.root()});
               }).message,
               Has("Permission denied"));
    CHECK_THAT(error_from([&] {
                   run({{"true"}, box.root() / "text"});
               }).message,
               Has("Not a directory"));
}

TEST_CASE("a process that runs out of time takes its children with it") {
    const RunResult result =
        run({{"sh", "-c", "sleep 600 & echo $!; wait"}}, {.timeout = std::chrono::seconds(1)});
    CHECK(result.ending == RunResult::Ending::timed_out);
    CHECK(eventually([&] { return !is_running(std::stoi(result.output)); }));
}

TEST_CASE("parallel work is reported in order, and its failure is rethrown") {
    // Each piece of work waits for the one after it, so they finish last to first.
    std::array<std::promise<void>, 4> ended;
    std::vector<std::size_t> worked;
    std::vector<std::size_t> reported;
    const auto work = [&](std::size_t i) {
        if (i + 1 < ended.size())
            ended.at(i + 1).get_future().wait();
        worked.push_back(i);
        ended.at(i).set_value();
    };
    for_each_in_parallel(4, 4, work, [&](std::size_t i) { reported.push_back(i); });
    CHECK(worked == std::vector<std::size_t>{3, 2, 1, 0});
    CHECK(reported == std::vector<std::size_t>{0, 1, 2, 3});
    CHECK_THROWS_AS(for_each_in_parallel(9, 3,
                                         [](std::size_t i) {
                                             if (i == 5)
                                                 throw InputError({}, "x");
                                         }),
                    InputError);
}
