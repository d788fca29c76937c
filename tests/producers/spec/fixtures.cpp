#include "producers/spec/fixtures.hpp"

#include "base/strings.hpp"
#include "producers/spec/layout/layout.hpp"
#include "producers/spec/random.hpp"
#include "producers/spec/reading/parse.hpp"
#include "support/sandbox.hpp"
#include "text/font_set.hpp"

#include <fmt/format.h>

#include <utility>

namespace figrender::spec::fixtures {
namespace {

class RandomSpec : Dice {
public:
    RandomSpec(unsigned seed, std::optional<RandomShape> shape)
        : Dice(seed),
          shape_(shape ? *shape
                       : RandomShape{1 + below(5), 1 + below(4), 1 + below(3), below(26)}) {}

    std::string write() {
        std::string yaml = "styles:\n  warm: {fill: '#FDF0DC', legend: " + text(3) + "}\n";
        if (chance(70))
            yaml += "title: " + text(9) + '\n';
        if (chance(40))
            yaml += fmt::format("width: {}\n", 100 + shape_.columns * (90 + below(120)));
        yaml += "layers:\n";
        for (int i = 0; i < shape_.layers; ++i)
            yaml += layer(i);
        yaml += "boxes:\n" + boxes_ + "edges:\n";
        for (int i = 0; i < shape_.edges; ++i)
            yaml += edge();
        return yaml;
    }

private:
    std::string phrase(const std::vector<std::string>& vocabulary, int most, const char* space) {
        std::vector<std::string> chosen(1 + below(most));
        for (std::string& word : chosen)
            word = any_of(vocabulary);
        return quote_string(join(chosen, chance(4) ? "\n" : space));
    }

    std::string text(int most_words) {
        const std::string en = phrase({"a", "queue", "reads", "of", "scheduler", "x < y", "cache",
                                       "retry_after", "index", "Write-ahead", "log"},
                                      most_words, " ");
        const std::string zh = phrase(
            {"队列", "读", "调度器", "，", "缓存", " id ", "预写日志", "（可选）"}, most_words, "");
        return chance(15) ? en : "{en: " + en + ", zh: " + zh + "}";
    }

    std::string new_box() {
        std::string id = fmt::format("b{}", ids_.size());
        boxes_ += "  " + id + ": {title: " + text(3);
        if (chance(50)) {
            boxes_ += ", lines: [" + text(6);
            boxes_ += chance(40) ? ", " + text(3) + "]" : "]";
        }
        if (chance(10))
            boxes_ += ", cells: [[0, 1, ~], [{text: " + text(1) + ", style: warm}, 3]]";
        boxes_ += chance(30) ? ", style: warm}\n" : "}\n";
        return ids_.emplace_back(std::move(id));
    }

    std::string occupant() {
        if (ids_.empty() || shape_.is_full || chance(72))
            return new_box();
        return chance(15) && !std::exchange(has_legend_, true) ? "legend" : "~";
    }

    std::string rows() {
        using Row = std::vector<std::string>;
        std::vector<Row> cells(shape_.rows_per_layer, Row(shape_.columns));
        std::string yaml;
        for (std::size_t y = 0; y < cells.size(); ++y) {
            for (std::size_t x = 0; x < cells[y].size(); ++x) {
                if (!cells[y][x].empty())
                    continue;
                const auto spans = [&] { return !shape_.is_full && chance(12); };
                const bool is_wide = x + 1 < cells[y].size() && cells[y][x + 1].empty() && spans();
                const bool is_tall = y + 1 < cells.size() && spans();
                cells[y][x] = cells[y][x + is_wide] = cells[y + is_tall][x] =
                    cells[y + is_tall][x + is_wide] = occupant();
            }
            yaml += "      - [" + join(cells[y], ", ") + "]\n";
        }
        return yaml;
    }

    std::string layer(int index) {
        std::string yaml = "  - rows:\n" + rows();
        if (chance(65)) {
            yaml += "    id: " + ids_.emplace_back(fmt::format("band{}", index)) + '\n';
            if (chance(80))
                yaml += "    label: " + text(4) + '\n';
        }
        return yaml;
    }

    std::string edge() {
        std::string yaml = "  - {from: " + any_of(ids_);
        yaml += ", to: " + any_of(ids_);
        if (chance(60))
            yaml += ", label: " + text(3);
        for (const char* key : {"from_side", "to_side"})
            if (chance(10))
                yaml += fmt::format(", {}: {}", key, any_of({"top", "right", "bottom", "left"}));
        return yaml + any_of({"", "", "", ", dashed: true", ", arrow: both"}) + "}\n";
    }

    RandomShape shape_;
    std::vector<std::string> ids_;
    std::string boxes_;
    bool has_legend_ = false;
};

} // namespace

const FontSet& fonts() {
    static const FontSet set;
    return set;
}

Request request(std::string_view text, Syntax syntax) {
    return {text, "figures/a.fig", syntax, {"en", "zh"}};
}

Figure figure_of(std::string_view yaml) {
    return figure_of(request(yaml));
}

Figure figure_of(const Request& request) {
    Figure figure{parse(request)};
    figure.plan = plan_figure(figure.spec, fonts());
    for (std::size_t i = 0; i < figure.spec.languages.size(); ++i)
        figure.scenes.push_back(lay_out(figure.spec, figure.plan, i, fonts()));
    return figure;
}

std::map<std::string, Figure> figures_below(const fs::path& folder) {
    std::map<std::string, Figure> figures;
    for (const std::string& name : test::list_files(folder)) {
        const fs::path path = folder / name;
        if (name.ends_with(".fig.yaml"))
            figures[name] =
                figure_of({*read_file(path), path, Syntax::yaml, {"en", "zh"}, {}, read_file});
    }
    return figures;
}

std::string random_spec(unsigned seed, std::optional<RandomShape> shape) {
    return RandomSpec(seed, shape).write();
}

} // namespace figrender::spec::fixtures
