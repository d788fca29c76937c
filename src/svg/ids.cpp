#include "svg/ids.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"

#include <set>

namespace figrender::svg {
namespace {

struct IdDeriver {
    Targets targets;
    Attributes renamed;

    /// The new form of a reference.
    std::string rename(std::string_view reference, int depth = 0) {
        const auto target = targets.find(reference);
        if (target == targets.end())
            return std::string(reference);
        // Entered before it is known, which ends a cycle of references.
        const auto [entry, is_new] = renamed.try_emplace(std::string(reference), reference);
        if (is_new && depth < max_depth) {
            Node content = *target->second;
            for_each_element(content, [&](Node& element) {
                element.take("id");
                rewrite_references(
                    element, [&](std::string_view inner) { return rename(inner, depth + 1); });
            });
            entry->second = "#d" + short_id(write(content), 10);
        }
        return entry->second;
    }
};

} // namespace

Targets targets_in(const Node& root) {
    Targets targets;
    for_each_element(root, [&](const Node& element) {
        if (element.has("id"))
            targets.emplace('#' + std::string(element.get("id")), &element);
    });
    return targets;
}

std::string_view reference_in(std::string_view value) {
    constexpr std::string_view opening = "url(";
    value = trim(value);
    return value.starts_with(opening)
               ? trim(value.substr(opening.size(), value.find(')') - opening.size()), " '\"")
               : "";
}

void rewrite_references(Node& element,
                        const std::function<std::string(std::string_view)>& rewrite) {
    for (auto& [name, value] : element.attributes) {
        if (name == "href" && element.name != "a")
            value = rewrite(trim(value));
        if (holds_words(name))
            continue;
        for (std::size_t start = 0; (start = value.find("url(", start)) != std::string::npos;) {
            start += 4;
            const std::size_t length = std::min(value.find(')', start), value.size()) - start;
            const std::string_view old =
                trim(std::string_view(value).substr(start, length), " \t\n'\"");
            if (const std::string replacement = rewrite(old); replacement != old)
                value.replace(start, length, replacement);
        }
    }
}

void derive_ids(Node& root, OtherIds others) {
    // Every name is derived before anything is changed, so that none depends on the order.
    IdDeriver deriver{targets_in(root)};
    for_each_element(root, [&](Node& element) {
        rewrite_references(element, [&](std::string_view reference) {
            deriver.rename(reference);
            return std::string(reference);
        });
    });
    std::set<std::string> given;
    for_each_element(root, [&](Node& element) {
        rewrite_references(element,
                           [&](std::string_view reference) { return deriver.rename(reference); });
        const auto id = element.take("id");
        if (!id)
            return;
        const auto renamed = deriver.renamed.find('#' + *id);
        const bool is_referenced = renamed != deriver.renamed.end();
        const std::string name = is_referenced ? renamed->second.substr(1) : *id;
        if ((is_referenced || others == OtherIds::keep) && given.insert(name).second)
            element.attributes["id"] = name;
    });
}

} // namespace figrender::svg
