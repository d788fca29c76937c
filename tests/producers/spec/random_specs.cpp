#include "producers/spec/fixtures.hpp"
#include "producers/spec/random.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace figrender::spec::fixtures {
namespace {

class RandomSpec : Dice {
public:
    RandomSpec(unsigned seed, std::optional<RandomShape> shape, bool has_shapes)
        : Dice(seed),
          shape_(shape ? *shape : RandomShape{1 + below(5), 1 + below(4), 1 + below(3), below(26)}),
          has_shapes_(has_shapes), has_formulas_(has_shapes && seed % 100 == 0) {}

    std::string write() {
        std::string yaml = "styles:\n  warm: {fill: '#FDF0DC', legend: " + text(3) + "}\n";
        if (chance(70))
            yaml += "title: " + text(9) + '\n';
        if (chance(40))
            yaml += fmt::format("width: {}\n", 100 + shape_.columns * (90 + below(120)));
        yaml += "layers:\n";
        for (int i = 0; i < shape_.layers; ++i)
            yaml += layer(i);
        if (has_shapes_)
            yaml += "markup: true\ngroups:\n" + groups_;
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
        if (has_shapes_ && chance(10))
            chosen.emplace_back("e^{x_{i}^{2}}");
        if (has_formulas_ && chance(40))
            chosen.front() = any_of({R"(<latex>\frac{a^2}{\text{带宽}}</latex>)",
                                     R"(<latex>\sum_{i=0}^n x_i</latex>)"});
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
        if (has_shapes_) {
            boxes_ += ", shape: " + any_of({"box", "box", "pill", "diamond", "cylinder", "circle"});
            boxes_ += any_of({"", "", ", align: left", ", align: center", ", link: ../a/"});
        }
        boxes_ += chance(30) ? ", style: warm}\n" : "}\n";
        return ids_.emplace_back(std::move(id));
    }

    std::string occupant() {
        if (ids_.empty() || shape_.is_full || chance(72))
            return new_box();
        return chance(15) && !std::exchange(has_legend_, true) ? "legend" : "~";
    }

    using Row = std::vector<std::string>;

    /// Of the whole boxes in a random rectangle, if that leaves no other box or group cut in two.
    void try_group(const std::vector<Row>& cells,
                   std::vector<std::pair<Area, std::string>>& groups) {
        const auto place = [&] { return Point{below(cells[0].size()), below(cells.size())}; };
        const Area first = Area::of(place());
        const Area wanted = first.joined(Area::of(place()));
        std::set<std::string> members;
        for_each_cell(wanted, [&](Point at) { members.insert(cells[at[1]][at[0]]); });
        members.erase("~");
        std::optional<Area> area;
        for_each_cell({{0, shape_.columns - 1}, {0, shape_.rows_per_layer - 1}}, [&](Point at) {
            if (members.contains(cells[at[1]][at[0]]))
                area = area.value_or(Area::of(at)).joined(Area::of(at));
        });
        if (!area || !wanted.encloses(*area) || members.contains("legend"))
            return;
        for (const auto& [other, id] : groups) {
            if (area->encloses(other) && chance(50))
                members.insert(id);
            else if (area->overlaps(other) && !area->encloses(other) && !other.encloses(*area))
                return;
        }
        groups.emplace_back(*area, ids_.emplace_back(fmt::format("group{}", ids_.size())));
        groups_ += fmt::format("  - {{id: {}, boxes: [{}]", ids_.back(),
                               join({members.begin(), members.end()}, ", "));
        groups_ += chance(70) ? ", label: " + text(3) + "}\n" : "}\n";
    }

    std::string rows() {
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
        std::vector<std::pair<Area, std::string>> groups;
        for (int tries = has_shapes_ ? below(5) : 0; tries > 0; --tries)
            try_group(cells, groups);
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
    bool has_shapes_;
    bool has_formulas_;
    std::string groups_;
    std::vector<std::string> ids_;
    std::string boxes_;
    bool has_legend_ = false;
};

class RandomGrids : Dice {
public:
    RandomGrids(unsigned seed, bool has_shapes) : Dice(seed), has_shapes_(has_shapes) {}

    std::string write() {
        std::string yaml = "markup: true\nstyles: {a: {fill: '#DCEBFB', legend: A}, b: {fill: "
                           "'#3B82F6'}}\nlayers:\n";
        const int columns = 1 + below(3);
        for (int layer = below(3); layer >= 0; --layer) {
            std::vector<std::string> row(columns);
            std::ranges::generate(row, [&] { return new_box(); });
            yaml += fmt::format("  - {{rows: [[{}]]{}}}\n", join(row, ", "),
                                chance(20) ? ", label: Band" : "");
        }
        if (has_shapes_)
            yaml +=
                fmt::format("groups: [{{boxes: [g{}], label: Group}}]\n", below(counts_.size()));
        yaml += "boxes:\n" + boxes_ + "edges:\n";
        for (int i = below(6); i > 0; --i) {
            const int from = below(counts_.size());
            const int to = below(counts_.size());
            yaml += "  - {from: " + end_in(from, from == to);
            yaml += ", to: " + end_in(to, from == to);
            yaml += chance(35) ? ", label: " + text() + "}\n" : "}\n";
        }
        return yaml;
    }

private:
    std::string text() {
        const std::string en =
            any_of({"M", "`block_N`", "x_{i}^{2}", "**one** warp", "a row of the *tile*"});
        return fmt::format("{{en: '{}', zh: '{}'}}", en,
                           any_of({"行", "`n` 列", "一个线程块", "共享内存中的数据"}));
    }

    std::string slice(int count) {
        const int first = below(count);
        return fmt::format("{}:{}", first, first + 1 + below(count - first));
    }

    std::string headers(int count) {
        std::vector<std::string> list(count);
        std::ranges::generate(list, [&] { return text(); });
        return chance(30) ? '[' + join(list, ", ") + ']' : std::to_string(count);
    }

    std::string grid(Size count) {
        std::string yaml = "rows: " + headers(count[y_axis]);
        yaml += ", columns: " + headers(count[x_axis]);
        yaml += any_of({"", "", ", cell: 24", ", cell: [44, 36]", ", cell: [20, 30]"});
        yaml += any_of(
            {"", "", ", number: both", ", number: column-edges, corner: t", ", number: rows"});
        return yaml + any_of({"", "", ", rules: columns", ", rules: none", ", rules: rows"});
    }

    std::string marks(Size count) {
        std::string yaml;
        for (int row = 0; row < count[y_axis]; ++row)
            if (chance(20))
                yaml += fmt::format("{{at: '{}, {}', merge: true, style: a, text: k}}, ", row,
                                    slice(count[x_axis]));
        for (int i = below(3); i > 0; --i) {
            yaml += "{at: '" + slice(count[y_axis]);
            yaml += ", " + slice(count[x_axis]);
            yaml += "', " + any_of({"style: a", "style: b, text: 'T{row}'", "text: 'x_{column}'"}) +
                    "}, ";
        }
        return yaml;
    }

    std::string new_box() {
        std::string id = fmt::format("g{}", counts_.size());
        const Size count = counts_.emplace_back(Size{1 + below(7), 1 + below(5)});
        boxes_ += fmt::format("  {}:\n    title: {}\n", id, chance(30) ? "''" : text());
        if (has_shapes_ && chance(60))
            boxes_ += "    shape: " + any_of({"pill", "diamond", "cylinder", "circle"}) + '\n';
        else
            boxes_ += fmt::format("    frame: {}\n", chance(50));
        boxes_ += "    grid: {" + grid(count) + "}\n";
        boxes_ += "    marks: [" + marks(count) + "]\n    dimensions:\n";
        for (int i = below(5); i > 0; --i) {
            const int side = below(4);
            boxes_ += fmt::format("      - {{side: {}, span: '{}'",
                                  std::array{"top", "left", "bottom", "right"}[side],
                                  slice(count[side % 2]));
            boxes_ += ", label: " + text() + "}\n";
        }
        return id;
    }

    std::string end_in(int box, bool must_be_cell) {
        if (!must_be_cell && chance(15))
            return fmt::format("g{}", box);
        const int row = below(counts_[box][y_axis]);
        return fmt::format("'g{}[{}, {}]'", box, row, below(counts_[box][x_axis]));
    }

    bool has_shapes_;
    std::string boxes_;
    std::vector<Size> counts_;
};

} // namespace

std::string random_spec(unsigned seed, std::optional<RandomShape> shape) {
    return RandomSpec(seed, shape, false).write();
}

std::string random_spec_with_shapes(unsigned seed) {
    return RandomSpec(seed, {}, true).write();
}

std::string random_grids(unsigned seed, bool has_shapes) {
    return RandomGrids(seed, has_shapes).write();
}

} // namespace figrender::spec::fixtures
