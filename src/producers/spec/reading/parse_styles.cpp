#include "producers/spec/reading/parse_styles.hpp"

#include "base/file.hpp"
#include "base/strings.hpp"
#include "producers/spec/reading/limits.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

void note_origin(Node& node, const IncludedFile* file) {
    node.position.file = file;
    for (std::vector<Node>* children : {&node.keys, &node.items})
        for (Node& child : *children)
            note_origin(child, file);
}

class StyleReader {
public:
    StyleReader(const Request& request, Spec& spec) : request_(request), spec_(spec) {}

    void read(const Fields& figure, const std::string& path) {
        chain_.push_back(path);
        if (const Node* names = figure.find("include"))
            for (const Node* name : one_or_more(*names))
                include(*name);
        chain_.pop_back();
        if (const Node* styles = figure.find("styles")) {
            require_map(*styles, "`styles`", R"(write `name: {fill: "#EFE9FA"}` on each line)");
            for (std::size_t i = 0; i < styles->keys.size(); ++i) {
                add(styles->keys[i], Fields(styles->items[i], "style"));
                enforce_limit(spec_.styles.size(), limits::styles, "styles", styles->position);
            }
        }
    }

private:
    void include(const Node& name) {
        const std::string path =
            (fs::path(chain_.back()).parent_path() / as_string(name, "a file's name"))
                .lexically_normal();
        if (std::ranges::count(chain_, path) > 0)
            reject(name.position,
                   fmt::format("the includes go round in a circle: {} -> {}", join(chain_, " -> "),
                               path),
                   "remove this one, or move the styles that both need to a third file");
        enforce_limit(spec_.included.size() + 1, limits::includes, "includes", name.position);
        const auto file = std::make_shared<const IncludedFile>(
            IncludedFile{path, text_at(path, name.position), in_spec(name.position)});
        spec_.included.push_back(file);
        Node root = read_document({file->text, path, syntax_of(path)});
        note_origin(root, file.get());
        if (root.kind != Node::Kind::null)
            read(Fields(root, "figure"), path);
    }

    std::string text_at(const std::string& path, Position named_at) const {
        std::optional<std::string> text;
        try {
            text = request_.read_file ? request_.read_file(path) : std::nullopt;
        } catch (const InputError& error) {
            reject(named_at, fmt::format("cannot include {}: {}", path, error.what()),
                   error.diagnostic().hint);
        }
        if (!text)
            reject(named_at, fmt::format("there is no file {} to include", path),
                   "give its path from the folder of the file that includes it");
        return std::move(*text);
    }

    void add(const Node& name, const Fields& fields) {
        Style style{as_string(name, "a style's name"),
                    fields.colour("fill"),
                    fields.colour("stroke"),
                    fields.colour("ink"),
                    fields.flag("dashed"),
                    fields.text("legend", request_),
                    name.position.file != nullptr};
        const auto index = static_cast<std::size_t>(
            std::ranges::find(spec_.styles, style.name, &Style::name) - spec_.styles.begin());
        if (style.name == "default")
            spec_.default_style = index;
        spec_.styles.resize(std::max(spec_.styles.size(), index + 1));
        spec_.styles[index] = std::move(style);
    }

    const Request& request_;
    Spec& spec_;
    std::vector<std::string> chain_; ///< The files whose includes are being read.
};

} // namespace

void read_styles(const Fields& figure, const Request& request, Spec& spec) {
    StyleReader(request, spec).read(figure, request.path);
}

StyleIndex style_in(const Fields& fields, const std::vector<Style>& styles) {
    const Node* const node = fields.find("style");
    if (!node)
        return std::nullopt;
    std::vector<std::string> names(styles.size());
    std::ranges::transform(styles, names.begin(), &Style::name);
    return as_choice(*node, "style", names);
}

void drop_unused_styles_from_legend(Spec& spec) {
    for (std::size_t style = 0; style < spec.styles.size(); ++style)
        if (spec.styles[style].is_included && !first_use_of(spec, style))
            spec.styles[style].legend = {};
}

} // namespace figrender::spec
