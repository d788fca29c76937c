// The rules on drawn text, and the comments that switch any rule off.

#include "lint/support.hpp"

namespace figrender::test {
namespace {

Strings hints_for(const std::string& body, const std::string& rule,
                  const std::string& config = {}) {
    Strings hints;
    for (const Diagnostic& finding :
         lint_files({{"figures/a.puml", uml(body)}, {"figrender.toml", config}}, rule))
        hints.push_back(finding.hint);
    return hints;
}

} // namespace

TEST_CASE("cjk-spacing finds Han that touches a Latin word") {
    const auto [body, hints] = GENERATE(table<std::string, Strings>({
        {"a -> b : 调用API接口", {"write '用 API'", "write 'API 接'"}},
        {"a -> b : go到home", {"write 'go 到'", "write '到 home'"}},
        {"a -> b : 以 (x, call)查缓存", {"write 'call) 查'"}},
        {"a -> b : 先 run()再说", {"write 'run() 再'"}},
        {"a -> b : **调用**<color:red>API</color>", {"write '用 API'"}},
        {"a -> b : \"\"Bean\"\"的名称", {"write 'Bean 的'"}},
        {"a -> b : [[https://example.org 见README]]", {"write '见 README'"}},
        {"participant \"节点A\" as a", {"write '点 A'"}},
        {"class A {\nsize : 以KB 计\n}", {"write '以 KB'"}},
        {"note left\n第一行\n用GPU\nend note", {"write '用 GPU'"}},
        {"if (有GPU) then (是)\nendif", {"write '有 GPU'"}},
        {"Person(a, \"用GPU\")", {"write '用 GPU'"}},
        {"!$name = \"用GPU\"", {"write '用 GPU'"}},
        {"class A <<Op子类>>", {"write 'Op 子'"}},
    }));
    INFO(body);
    CHECK(hints_for(body, "cjk-spacing") == hints);
}

TEST_CASE("cjk-punctuation finds half-width marks in prose") {
    const auto [body, mark] = GENERATE(table<std::string, std::string>({
        {"a -> b : 先检查,再调用", "，"},
        {"a -> b : 先 check, 再调用", "，"},
        {"a -> b : 注意: 很慢", "："},
        {"a -> b : 完成.", "。"},
        {"a -> b : 完成!\\n继续", "！"},
        {":检查;调用;", "；"},
        {"while (通过?) is (否)\nendwhile", "？"},
    }));
    INFO(body);
    CHECK(hints_for(body, "cjk-punctuation") ==
          Strings{"write '" + mark + "', with no space after it"});
}

TEST_CASE("code, markup and what is not drawn are not typography") {
    const std::string body = GENERATE(
        as<std::string>(), "a -> b : entry(张量)", "a -> b : f(张量, g(甲, 乙), 丙)",
        "a -> b : {名称: 值, x: [甲, 乙]}", "a -> b : 实现类.entry_for(call)",
        "a -> b : 订单.金额 > 0", "a -> b : 数量!=0", "a -> b : 等等...", "a -> b : 名称: String",
        "a -> b : 第一行\\nline\\n第三行", "a -> b : 2026年1月，买T恤",
        "a -> b : user_名称 与 名称_id", "a -> b : 见 https://example.org/中文a,文",
        "a -> b : \"\"get用户,名x\"\"", "a -> b : <&check>完成<$ok>好&#65;了",
        "a -> b : $user登录%date()时", "a -> b : <b>粗</b><size:9>小</size><color:#F00>红",
        "用户a -> 服务b: 请求", "participant \"用户\" as 用户a", ":检查;", ":第一行\n第二行;",
        "' 注释abc,注释", "a -> b /' 注释abc '/", "skinparam defaultFontName 思源黑体CN",
        "!include 公共abc.iuml", "class A {\n名称: 字符串;\n}",
        "hide stereotype\nclass A <<Op子类>>",
        "note left\n<code>\nprint(甲)乙a,丙\n</code>\nend note", "a -> b : APIを呼び出す処理API",
        "a -> b : API를 호출, 漢字API");
    INFO(body);
    CHECK(places_of(lint_files({{"figures/a.puml", uml(body)}})) == no_findings);
}

TEST_CASE("a finding points at its character in every kind of source") {
    const auto [path, text, place] = GENERATE(table<std::string, std::string, std::string>({
        {"a.puml", uml("/' 注 '/ a -> b : <b>甲</b>\\n乙op"), "2:29"},
        {"a.puml", "\xEF\xBB\xBF@startuml\r\ntitle 乙op\r\n@enduml\r\n", "2:8"},
        {"a.puml", uml("title \xD2\xD2op"), "2:8"},
        {"a.svg", "<svg>\n<text>a &amp; <tspan>&lt;乙op</tspan></text><desc>乙op</desc></svg>",
         "2:27"},
        {"a.fig.yaml", "layers: [{rows: [[a]]}]\ntitle: {en: b, zh: \"甲\\n乙op\"}\n", "2:25"},
        {"a.fig.json", R"({"layers": [{"rows": [["a"]]}], "title": "乙op"})", "1:44"},
    }));
    const Diagnostics findings =
        lint_files({{"figures/" + path, text}, {"figrender.toml", "encoding = \"gb18030\""}});
    REQUIRE(findings.size() == 1);
    CHECK(to_string(findings[0].location) == "figures/" + path + ':' + place);
    CHECK(findings[0].message == "no space between '乙' and 'op'");
}

TEST_CASE("terms follows the glossary of the text's language") {
    const std::string config =
        "[lint.terms.zh]\n\"算子\" = \"op\"\n\"子算子\" = \"子 op\"\n\"核\" = \"核函数\"\n"
        "[lint.terms.en]\noperator = \"op\"\n";
    const auto [body, hints] = GENERATE(table<std::string, Strings>({
        {"a -> b : 调用算<b>子</b>", {"write 'op'"}},
        {"a -> b : 调用子算子", {"write '子 op'"}},
        {"a -> b : 核函数与核", {"write '核函数'"}},
        {"' 算子\na -> b : 用 operator 调用 \"\"算子\"\"", {}},
        {"a -> b : an operator, not operator_id or cooperator", {"write 'op'"}},
    }));
    INFO(body);
    CHECK(hints_for(body, "terms", config) == hints);
}

TEST_CASE("a comment switches a rule off for one line or for the file") {
    const std::string slip = "a -> b : 用GPU,好";
    const auto [body, places] = GENERATE_REF(table<std::string, Strings>({
        {"' figrender-ignore cjk-spacing\n\n" + slip + "\na -> b : 用GPU",
         {"a.puml:4 cjk-punctuation", "a.puml:5 cjk-spacing"}},
        {"' figrender-ignore cjk-spacing, cjk-punctuation because it is a quote\n" + slip, {}},
        {slip + " /' figrender-ignore cjk-punctuation '/\na -> b : 好,好",
         {"a.puml:2 cjk-spacing", "a.puml:3 cjk-punctuation"}},
        {"/' figrender-ignore cjk-spacing '/ a -> b : 用GPU\na -> b : 用GPU",
         {"a.puml:3 cjk-spacing"}},
        {slip + "\n' figrender-ignore-file cjk-spacing,cjk-punctuation", {}},
        {"' figrender-ignore\na -> b : 用GPU", {"a.puml:2 ", "a.puml:3 cjk-spacing"}},
    }));
    INFO(body);
    CHECK(places_of(lint_files({{"figures/a.puml", uml(body)}})) == places);
}

TEST_CASE("the comment works in each kind of file") {
    CHECK(places_of(lint_files({
              {"figures/a.en.puml", uml("a -> b")},
              {"figures/a.zh.puml", uml("a -> b\n' figrender-ignore parity\nnote left : 译注")},
              {"figures/b.zh.svg",
               "<svg><!-- figrender-ignore missing-twin, unused-figure --></svg>"},
              {"figures/c.fig.yaml",
               "layers: [{rows: [[a]]}]\ntitle: 用GPU # figrender-ignore cjk-spacing\n"},
              {"figrender.toml",
               "# figrender-ignore unused-figure\n[[generator]]\nname = 'd'\ncommand = ['true']"},
              {"docs/a.md", "<!-- figrender-ignore alt-text-->\n![](img/a.svg)\n"},
              {"docs/c.rst", ".. figrender-ignore alt-text\n\n.. image:: img/c.svg\n"},
          })) == no_findings);
}

TEST_CASE("a misspelt rule gets a suggestion") {
    const Diagnostics findings =
        lint_files({{"figures/a.puml", uml("' figrender-ignore cjk-spaceing")}});
    CHECK(findings.at(0).hint == "did you mean 'cjk-spacing'?");
    CHECK(findings.at(0).severity == Severity::warning);
}

TEST_CASE("a file that cannot be read is an error, and the others are still checked") {
    const Diagnostics findings = lint_files({{"figures/a.en.puml", uml("a -> b")},
                                             {"figures/a.zh.puml", uml("a -> b : \xD2\xD2")},
                                             {"figures/b.fig.yaml", "layers: 3"},
                                             {"figures/c.puml", uml("title 用GPU")}});
    CHECK(places_of(findings) == Strings{"a.zh.puml:2 ", "b.fig.yaml:1 ", "c.puml:2 cjk-spacing"});
    CHECK(has_errors(findings));
}

TEST_CASE("the manual has an entry for every rule") {
    const std::string manual = read_file(source_folder() / "docs/lint.md").value();
    for (const std::string& rule : lint::rule_names())
        CHECK_THAT(manual, Has("### `" + rule + '`'));
}

} // namespace figrender::test
