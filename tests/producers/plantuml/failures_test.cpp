#include "producers/plantuml/protocol.hpp"
#include "producers/plantuml/reading/remote.hpp"
#include "producers/plantuml/test_project.hpp"
#include "support/catch.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

using namespace figrender;
using namespace figrender::test;

namespace {

/// A loopback port that only notices whether anyone has connected.
class Tripwire {
public:
    Tripwire() : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        REQUIRE(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
        REQUIRE(::listen(socket_.get(), 16) == 0);
        ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
        url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    }

    bool tripped() const {
        pollfd waiting{socket_.get(), POLLIN, 0};
        return ::poll(&waiting, 1, 0) > 0;
    }

    std::string url;

private:
    Descriptor socket_;
};

} // namespace

TEST_CASE("what PlantUML would pass as a picture is an error at its line") {
    struct Failure {
        std::string source;
        int line;
        const char* says;
    };
    TestProject project(Files{
        {"figures/fake.png", "not an image"},
        {"figures/cut.png", read_file(source_folder() / "docs/preview.png")->substr(0, 2000)}});
    for (const Failure& failure : std::vector<Failure>{
             {uml("a -> b\nnot a statement"), 3, "syntax error"},
             {uml("a -> b\n!include nowhere.iuml"), 3, "cannot include nowhere.iuml"},
             {uml("a -> b\n!theme nothing"), 3, "theme nothing"},
             {uml("a -> b\n!theme nothing from here"), 3, "theme nothing"},
             {uml("a -> b\n!assert 0 : \"few\""), 3, "few"},
             {uml("a -> b\n!endif"), 3, "if"},
             {uml("a -> b\n!$x = %nothing(1)"), 3, "nothing"},
             {uml("a -> b\n!if %random() == 1\n!endif"), 3, "%random"},
             {uml("a -> b\n' @startuml\nb -> a"), 1, "even in a comment"},
             {uml("a -> b\n/' to do\nb -> a"), 3, "never closed"},
             {uml("a -> b\n!if 0\nb -> a"), 3, "never closed"},
             {uml("a -> b\n!procedure $p()\nb -> a"), 3, "never closed"},
             {uml("note over a\n<<<<<<< ours\n=======\n>>>>>>> theirs\nend note"), 3,
              "merge conflict"},
             {uml("rectangle a\nrectangle b <<$gone>>"), 3, "sprite named 'gone'"},
             {uml("a -> b\n!include <gone/Gone>"), 3, "standard library"},
             {uml("a -> b\n!include a.puml!OTHER"), 3, "no diagram 'OTHER'"},
             {uml("a -> b\na -> b : <img:cut.png>"), 3, "image cut.png"},
             {"\n@startfoo\nx\n@endfoo", 2, "does not know this kind"},
             {uml("a -> b") + "@startuml\na -> b\n", 4, "no @end"},
             {"@startuml\na -> b\n" + uml("a -> b"), 1, "no @end"},
             {"@StartUml\na -> b\n@enduml", 1, "lower case"},
             {"a -> b\n@enduml", 2, "no @start"},
             {uml("a -> b\nnote left\n{{\nc -> d\nnonsense in here\n}}\nend note"), 6,
              "syntax error"},
             {"@startjson\n{\n\"a\": 1,\n\"b\" 2\n}\n@endjson", 4, "cannot read this data"},
             {"@startyaml\na: 1\n b\n  - : [\n@endyaml", 1, "cannot read this data"},
             {uml("a -> b\na -> b : <img:gone.png>"), 3, "image gone.png"},
             {uml("a -> b\na -> b : <img:fake.png>"), 3, "image fake.png"},
             {uml("a -> b\n!$x = %load_json(\"gone.json\")"), 3, "gone.json"},
             {uml("a -> b\na -> b : <$nosprite>"), 3, "sprite named 'nosprite'"},
             {uml("a -> b\na -> b : <&noicon>"), 3, "icon named 'noicon'"},
             {uml("a -> b\na -> b : <:noemoji:>"), 3, "emoji named 'noemoji'"},
             {uml("salt\n{\n[OK]\n}"), 2, "@startsalt"},
             {uml("title Form\nsalt\n{\n[OK]\n}"), 3, "@startsalt"},
             {uml("ditaa(scale=2)\n+--+"), 2, "@startditaa"},
             {uml("jcckit(60,30)\ndata/curves = a"), 2, "@startjcckit"},
             {uml("[Plan] lasts 5 days"), 2, "@startgantt"},
             {uml("digraph g {\na -> b\n}"), 1, "@startdot"},
             {uml("nwdiag {\nnetwork a {\nb\n}\n}"), 1, "@startnwdiag"},
             {uml("help fonts"), 2, "fonts"},
             {uml("sudoku"), 2, "no seed"},
             {"@startditaa\n+--+\n@endditaa", 1, "ditaa"},
             {"@startdot\ndigraph g {\na -> b\nb -> ;\n}\n@enddot", 4, "syntax error"},
             {uml("version"), 1, "describes the machine"},
             {uml("listfonts"), 1, "fonts"},
             {uml("package p <<UseCase>> {\nclass a\nclass b\n}"), 1, "crashed"},
             {uml("' \U000F0001\na -> b : \U000F0001"), 3, "U+F0001"},
             {uml("a -> b\na -> b : <U+F0001>"), 3, "U+F0001"},
             {uml("a -> b\nfooter %date(\"HH\")"), 3, "date = "},
             {uml("a -> b\nfooter %date()"), 3, "date = "},
             {uml("a -> b\nfooter %now()"), 3, "date = "},
             {uml("a -> b\nfooter %filedate()"), 3, "date = "},
             {"@startgantt\nProject starts 2026-01-01\ntoday is colored in red\n[a] requires 1 "
              "day\n@endgantt",
              3, "date = "},
             {uml("a -> b\nfooter %random(9)"), 3, "%random"},
             {uml("a -> b\nfooter %getenv(\"HOME\")"), 3, "%getenv"},
             {uml("a -> b\n!include a.puml"), 3, "recursed"},
             {uml("!$s = \"xxxxxxxx\"\n!while 1\n!$s = $s + $s + $s + $s + $s + $s + $s + "
                  "$s\n!endwhile"),
              4, "memory"}}) {
        INFO(failure.source);
        const Diagnostic error = project.error(failure.source);
        CHECK(to_string({error.location.path, error.location.line}) ==
              "figures/a.puml:" + std::to_string(failure.line));
        CHECK_THAT(error.message + error.hint, Has(failure.says));
        CHECK_FALSE(error.hint.empty());
        CHECK(error.source_line == line_of(failure.source, failure.line));
    }
    CHECK(shows(project.svg(uml("a -> b : still works")), "still works"));
}

TEST_CASE("an error inside includes and macros shows the chain") {
    TestProject project(
        Files{{"figures/inc/outer.iuml", "@startuml\n' wrapped\n!include inner.iuml\n@enduml"}});
    for (const char* bad :
         {"not a statement", "!include gone.iuml", "a -> b : <$gone>", "a -> b : \xB5\xEA"}) {
        INFO(bad);
        project.box.write("figures/inc/inner.iuml", std::string("a -> b\n") + bad);
        const Diagnostic error = project.error(uml("a -> b\n\n!include inc/outer.iuml"));
        CHECK(to_string({error.location.path, error.location.line}) == "figures/inc/inner.iuml:2");
        CHECK(error.included_from ==
              std::vector<Location>{{"figures/inc/outer.iuml", 3}, {"figures/a.puml", 4}});
    }
    const Diagnostic in_library = project.error(
        uml("!include <C4/C4_Context>\nPerson(a, Fine)\nPerson(b, Bad, $sprite=\"gone\")"));
    CHECK(in_library.location == Location{"figures/a.puml", 4});
}

TEST_CASE("nothing is fetched") {
    const Tripwire site;
    TestProject project;
    for (const std::string& line :
         {"!include " + site.url + "/a.iuml", "!includesub " + site.url + "/a.iuml!X",
          "!theme t from " + site.url, "a -> b : <img:" + site.url + "/a.png>",
          "a -> b : <img:" + site.url + "/a.svg>",
          "!$d = %load_json(\"" + site.url + "/a.json\", \"{}\")",
          "<style file=" + site.url + "/a.css>"}) {
        INFO(line);
        const Diagnostic error = project.error(uml("a -> b\n" + line));
        CHECK(error.location.line == 3);
        CHECK_THAT(error.message, Has("never fetches"));
    }
    CHECK_FALSE(site.tripped());
    run({{"curl", "--noproxy", "*", "--max-time", "0.5", site.url}});
    CHECK(site.tripped());
}

TEST_CASE("the lines offered for an unmapped URL map it") {
    for (const auto& [url, expected] :
         Files{{"https://x.example/styles/a.iuml?raw=1", "vendor/styles/a.iuml"},
               {"https://x.example/C4-PlantUML/refs/heads/master/C4_Context.puml",
                "<C4/C4_Context>"}}) {
        const std::string& unmapped = url;
        const std::string hint =
            error_from([&] {
                plantuml::map_url({{"https://x.example/sty", "other"}}, unmapped);
            }).hint;
        CHECK(plantuml::map_url(parse_config(hint.substr(hint.find('['))).plantuml.remote, url) ==
              expected);
    }
}

TEST_CASE("nothing outside the project is read") {
    TestProject project(
        Files{{"figrender.toml", "[plantuml.remote]\n'https://x.example/' = 'figures'"}});
    const fs::path sibling = project.box.root().string() + "2";
    write_file(sibling / "secret.iuml", "a -> b : secret");
    fs::create_symlink(sibling / "secret.iuml", project.box.root() / "figures/link.iuml");
    fs::create_directory_symlink(sibling, project.box.root() / "figures/door");
    for (const std::string& path :
         {std::string("../../project2/secret.iuml"), (sibling / "secret.iuml").string(),
          std::string("link.iuml"), std::string("door/secret.iuml"),
          std::string("https://x.example/../../project2/secret.iuml")}) {
        for (const std::string& line : {"!include " + path, "a -> b : <img:" + path + ">",
                                        "!$d = %load_json(\"" + path + "\", \"{}\")"}) {
            INFO(line);
            const Diagnostic error = project.error(uml("a -> b\n" + line));
            CHECK_THAT(error.message, Has("outside the project"));
            CHECK(error.location.line == 3);
        }
    }
    project.box.write("common/real.iuml", "!include beside.iuml");
    project.box.write("common/beside.iuml", "a -> b : inside");
    fs::create_symlink("../common/real.iuml", project.box.root() / "figures/inner.iuml");
    CHECK(shows(project.svg(uml("!include inner.iuml")), "inside"));
}

TEST_CASE("messages arrive whole however the pipe cuts them") {
    const plantuml::Message message{"page", std::string("a\0b", 3), ""};
    std::string buffer;
    std::vector<plantuml::Message> received;
    for (const char byte : plantuml::encode(message) + plantuml::encode({"done"}))
        if (auto next = plantuml::take_message(buffer += byte))
            received.push_back(*next);
    CHECK(received == std::vector<plantuml::Message>{message, {"done"}});
    CHECK_THROWS_AS(plantuml::take_message(buffer = "Picked up options"), plantuml::WorkerFailure);
    CHECK_THROWS_AS(plantuml::take_message(buffer = std::string("\0\0\0\1\x7F\0\0\0", 8)),
                    plantuml::WorkerFailure);
}
