// libFuzzer's entry to each reader written here; $READER chooses one. Any input may be refused with
// a diagnostic. None may crash, hang, or break what a successful read promises.

#include "base/base64.hpp"
#include "base/host.hpp"
#include "base/memory_file_system.hpp"
#include "base/unicode.hpp"
#include "dark/dark.hpp"
#include "lock/record.hpp"
#include "producers/graphviz/messages.hpp"
#include "producers/kinds.hpp"
#include "producers/plantuml/formulas.hpp"
#include "producers/plantuml/protocol.hpp"
#include "producers/plantuml/reading/blocks.hpp"
#include "producers/plantuml/reading/lookalikes.hpp"
#include "producers/plantuml/text_answers.hpp"
#include "producers/reader.hpp"
#include "producers/spec/render.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"
#include "text/font_set.hpp"
#include "typeset/typeset.hpp"

#include <cstdint>
#include <cstdlib>

namespace {

using namespace figrender;

const FontSet& fuzz_fonts() {
    static const FontSet fonts;
    return fonts;
}

void read_protocol(std::string_view bytes) try {
    std::string buffer(bytes);
    while (const auto message = plantuml::take_message(buffer))
        plantuml::answer_about_text(*message, fuzz_fonts(), "zh");
    const std::string text = repair_utf8(bytes);
    plantuml::find_misread_lookalikes(text, "a.puml");
    graphviz::read_messages(text, 1, {"a.dot", text, text});
    plantuml::has_blocks(bytes, "a.puml");
} catch (const plantuml::WorkerFailure&) {
    // The protocol's way of refusing.
}

void read_svg(std::string_view bytes) {
    const TextMode mode = bytes.size() % 4 == 0 ? TextMode::system : TextMode::outline;
    svg::Node root = svg::parse(decode_unicode(bytes, "a.svg"));
    typeset::set_text(root, fuzz_fonts(), {"zh", mode, bytes.size() % 2 == 0});
    dark::follow_page(root, {});
    const std::string output = svg::write_document(root);
    try {
        svg::parse(output);
    } catch (const InputError& error) {
        // Outlining adds levels, so only the limit on depth may refuse an output.
        if (std::string_view(error.what()).find("nested more than") == std::string_view::npos)
            std::abort();
    }
}

void read_font(std::string_view bytes) {
    svg::Node root =
        svg::parse("<svg><style>@font-face{font-family:F;src:url(data:;base64," + to_base64(bytes) +
                   ")}</style><text font-family='F'>Tiling ffi</text></svg>");
    typeset::set_text(root, fuzz_fonts(), {});
}

void read_spec(std::string_view bytes) {
    static plantuml::FormulaSetter formulas;
    const auto syntax = bytes.starts_with('{') ? spec::Syntax::json : spec::Syntax::yaml;
    spec::render({decode_unicode(bytes, "a"), "a", syntax, {"en", "zh"}}, {fuzz_fonts(), formulas});
}

/// Labels lie within their file and apart, and the first takes the whole file as its translation.
void read_labels(const std::string& path, std::string_view bytes) {
    const FileTree files{"/project", std::make_shared<MemoryFileSystem>()};
    files.write("figrender.toml", "[graphviz]\nrender = true\n");
    files.write(path, bytes);
    const Project project = open_project(files, source_kinds());
    const Source source = source_at(project, path).value();
    const catalog::Original original = read_original(project, source, "zh");
    std::size_t end = 0;
    for (const catalog::Label& label : original.labels) {
        if (!label.is_spliced())
            continue;
        if (label.offset < end || label.offset + label.size > original.text.size())
            std::abort();
        end = label.offset + label.size;
        reader_of(source).drawn_text(label.text);
    }
    reader_of(source).wording({project, path, original.text});
    reader_of(source).structure(original.text);
    reader_of(source).includes(project, source);
    if (!original.labels.empty())
        original.labels.front().write(original.text);
}

void read_toml(std::string_view bytes) {
    const std::string path = record_path("figures/build.zh.puml");
    if (!bytes.starts_with("# Written")) {
        parse_config(bytes);
    } else if (const auto record = parse_record(bytes, path)) {
        const auto again = parse_record(write_record(*record), path);
        if (again && (again->inputs != record->inputs || again->outputs != record->outputs))
            std::abort();
    }
}

void read_catalog(std::string_view bytes) {
    for (const PoEntry& entry : parse_po(bytes, "a.po").entries) {
        const std::string alone =
            std::string(entry.written_key) + '\n' + std::string(entry.written_translation);
        try {
            if (parse_po(alone, "a.po").entries.at(0).translation != entry.translation)
                std::abort();
        } catch (const InputError&) {
            if (!entry.is_obsolete) // Its `#~` may be on a line that it shares with another.
                std::abort();
        }
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto read = std::map<std::string, void (*)(std::string_view)>{
        {"protocol", read_protocol},
        {"svg", read_svg},
        {"font", read_font},
        {"spec", read_spec},
        {"plantuml-labels", [](std::string_view text) { read_labels("figures/a.puml", text); }},
        {"dot-labels", [](std::string_view text) { read_labels("figures/a.dot", text); }},
        {"svg-labels", [](std::string_view text) { read_labels("figures/a.svg", text); }},
        {"catalog", read_catalog},
        {"record", read_toml}}.at(environment_variable("READER").value_or(""));
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const Error&) {
        // Refused, with a diagnostic.
    }
    return 0;
}
