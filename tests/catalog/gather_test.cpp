#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/gather.hpp"
#include "support/catch.hpp"

#include <random>

using namespace figrender;

namespace {

/// Figures with few words between them, so that they disagree about most.
struct RandomSite {
    explicit RandomSite(unsigned seed) : random(seed), catalogs(4) {
        for (catalog::Catalog& own : catalogs) {
            catalog::Sharer& sharer = sharers.emplace_back();
            sharer.figure = sharer.file = "f" + std::to_string(sharers.size());
            for (int i = 0; i < 5; ++i)
                sharer.labels.push_back(random_label());
            sharer.labels = catalog::in_order(sharer.labels);
            own = own.with(random_entries(sharer.labels));
            sharer.beside = {sharer.figure + ".po", &own};
        }
    }

    catalog::Label random_label() {
        using Asked = catalog::Label::Asked;
        const std::size_t word = random() % 4;
        return {.text = std::string(1, "abcd"[word]),
                .context = "arrow",
                .asked =
                    std::array{Asked::always, Asked::always, Asked::if_listed, Asked::never}[word]};
    }

    std::vector<catalog::Message> random_entries(const catalog::Labels& labels) {
        std::map<std::pair<std::string, std::string>, catalog::Message> entries;
        for (const catalog::Label& label : labels) {
            const std::string context = random() % 4 == 0 ? label.context : label.shared_context();
            const std::array<std::string, 5> wordings{"", label.text, "一", "二", "三"};
            if (random() % 5 != 0)
                entries[{context, label.text}] = {.context = context,
                                                  .text = label.text,
                                                  .translation =
                                                      wordings.at(random() % wordings.size()),
                                                  .is_fuzzy = random() % 6 == 0,
                                                  .is_obsolete = random() % 9 == 0};
        }
        return transformed(entries, [](const auto& entry) { return entry.second; });
    }

    std::mt19937 random;
    std::vector<catalog::Catalog> catalogs;
    std::vector<catalog::Sharer> sharers;
};

std::string drawn_with(const catalog::Lookup& lookup, const catalog::Label& label) {
    return catalog::translation_of(lookup, label)
        .value_or(catalog::Message{.translation = label.text})
        .translation;
}

bool holds_wording(const catalog::Catalog& catalog, const catalog::Message& old) {
    return std::ranges::any_of(catalog.messages(), [&](const catalog::Message& message) {
        return message.text == old.text && (message.translation == old.translation ||
                                            contains(message.comments, old.translation));
    });
}

} // namespace

TEST_CASE("gathering changes no label and loses no translation, nor does the next update") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const RandomSite site(seed);
        const catalog::Catalog gathered =
            merge_shared(gather({}, site.sharers), site.sharers, {}, false);
        std::vector<catalog::Sharer> after = site.sharers;
        for (catalog::Sharer& sharer : after)
            sharer.beside = {};
        const catalog::Catalog updated = merge_shared(gathered, after, {}, false);
        for (std::size_t i = 0; i < after.size(); ++i) {
            REQUIRE_FALSE(why_needed(site.sharers[i], gathered));
            for (const catalog::Label& label : after[i].labels)
                for (const catalog::Catalog* shared : {&gathered, &updated})
                    REQUIRE(drawn_with(after[i].lookup_in(*shared), label) ==
                            drawn_with(only_in(site.catalogs[i]), label));
            for (const catalog::Message& old : site.catalogs[i].messages())
                REQUIRE((old.translation.empty() || holds_wording(updated, old)));
        }
    }
}
