#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

constexpr Size header_gap{7, 2};
constexpr int widest_row_header = 160;

class HeaderSetter {
public:
    HeaderSetter(const Matrix& matrix, Ruler& ruler, Panel& panel)
        : matrix_(matrix), ruler_(ruler), panel_(panel), taken_{panel.body(), panel.body()} {}

    void run() {
        for (const Axis axis : both_axes)
            set_numbers(axis);
        set_column_headers();
        set_headers(y_axis, crosswise_headers(y_axis));
        set_corner();
    }

private:
    int strip_size(Axis axis, int index) const {
        return panel_.borders[axis][index + 1] - panel_.borders[axis][index];
    }

    /// Beside a column or a row, and outside all that was there when `outer` was taken.
    static Rect room_beside(Axis axis, int middle, Size size, const Rect& outer) {
        const Axis across = other(axis);
        const int out = outer.low[across] - header_gap[across] - size[across];
        return Rect::at(oriented(axis, middle - size[axis] / 2, out), size);
    }

    int middle_of(Axis axis, int index) const {
        return panel_.borders[axis][index] + strip_size(axis, index) / 2;
    }

    void set(Axis axis, const Paragraph& text, const Rect& room, Colour ink) {
        if (text.lines.empty())
            return;
        text.place(room, axis == x_axis ? Align::centre : Align::right, ink, panel_.text);
        take(axis, room);
    }

    void take(Axis axis, const Rect& room) {
        taken_[axis] = taken_[axis].joined(room);
        panel_.rect = panel_.rect.joined(room);
    }

    /// Where they would touch, only every second, fourth or eighth is written.
    void set_numbers(Axis axis) {
        const Numbering numbering = matrix_.numbering[axis];
        if (numbering == Numbering::none)
            return;
        const int count = matrix_.count[axis] + (numbering == Numbering::edges ? 1 : 0);
        const auto number = [&](int value) -> const Paragraph& {
            return ruler_.unwrapped(Phrase{std::to_string(value)}, number_font);
        };
        const int pitch =
            number(count - 1).size[axis] + (axis == x_axis ? 2 * least_text_margin : 0);
        int narrowest = pitch;
        for (int i = 0; i < matrix_.count[axis]; ++i)
            narrowest = std::min(narrowest, strip_size(axis, i));
        int step = 1;
        while (step * narrowest < pitch)
            step *= 2;
        const Rect outer = taken_[axis];
        for (int i = 0; i < count; i += step) {
            const int middle =
                numbering == Numbering::edges ? panel_.borders[axis][i] : middle_of(axis, i);
            set(axis, number(i), room_beside(axis, middle, number(i).size, outer),
                detail_ink(panel_.look));
        }
    }

    /// In one size of type, the largest in which each fits its room.
    template <typename RoomOf>
    std::vector<const Paragraph*> shrunk_alike(Axis axis, const RoomOf& room_of) {
        const std::vector<Text>& headers = matrix_.headers[axis];
        std::vector<const Paragraph*> texts(headers.size());
        Font font = label_font;
        // The first pass finds the size, and the second gives it to the earlier headers too.
        for (int pass = 0; pass < 2; ++pass) {
            for (int i = 0; i < std::ssize(headers); ++i) {
                texts[i] = &ruler_.shrunk(headers[i].in(ruler_.language()), font, room_of(i));
                font = texts[i]->font;
            }
        }
        return texts;
    }

    template <typename RoomOf>
    static std::optional<int> first_misfit(const std::vector<const Paragraph*>& texts,
                                           const RoomOf& room_of) {
        for (int i = 0; i < std::ssize(texts); ++i)
            if (!texts[i]->fits(room_of(i)))
                return i;
        return std::nullopt;
    }

    /// Headers that read along the other axis than their own: those of rows, or turned ones.
    std::vector<const Paragraph*> crosswise_headers(Axis axis) {
        const auto whole_strip = [&](int i) { return Size{unlimited, strip_size(axis, i)}; };
        std::vector<const Paragraph*> texts = shrunk_alike(axis, [&](int i) {
            // One that cannot wrap in its strip is better long than small.
            const Size room{widest_row_header, strip_size(axis, i)};
            const Paragraph& wrapped =
                ruler_.wrap(matrix_.headers[axis][i], label_font, widest_row_header);
            return wrapped.fits(room) ? room : whole_strip(i);
        });
        if (const auto i = first_misfit(texts, whole_strip)) {
            const Phrase& phrase = matrix_.headers[axis][*i].in(ruler_.language());
            panel_.warnings.push_back(
                diagnose(Severity::warning, phrase.position,
                         fmt::format("the header '{}' runs into its neighbours", phrase.text),
                         fmt::format("give `cell` at least {} px, or use `number`",
                                     texts[*i]->size[y_axis])));
        }
        return texts;
    }

    void set_headers(Axis axis, const std::vector<const Paragraph*>& texts) {
        const Rect outer = taken_[axis];
        for (int i = 0; const Paragraph* text : texts)
            set(axis, *text, room_beside(axis, middle_of(axis, i++), text->size, outer),
                panel_.look.ink);
    }

    /// They wrap and shrink to their columns, and are turned upright if that is not enough.
    void set_column_headers() {
        constexpr int tallest = 56;
        const auto room = [&](int i) {
            return Size{strip_size(x_axis, i) - 2 * least_text_margin, tallest};
        };
        const std::vector<const Paragraph*> texts = shrunk_alike(x_axis, room);
        if (!first_misfit(texts, room))
            return set_headers(x_axis, texts);
        const Rect outer = taken_[x_axis];
        for (int column = 0; const Paragraph* text : crosswise_headers(x_axis)) {
            const Rect turned = room_beside(x_axis, middle_of(x_axis, column++),
                                            {text->size[y_axis], text->size[x_axis]}, outer);
            text->place_turned(turned, panel_.look.ink, panel_.text);
            take(x_axis, turned);
        }
    }

    void set_corner() {
        const Paragraph& text = ruler_.wrap(matrix_.corner, number_font, widest_row_header);
        const Point high{taken_[x_axis].low[x_axis] - header_gap[x_axis],
                         taken_[y_axis].low[y_axis] - header_gap[y_axis]};
        set(y_axis, text,
            Rect::at({high[x_axis] - text.size[x_axis], high[y_axis] - text.size[y_axis]},
                     text.size),
            detail_ink(panel_.look));
    }

    const Matrix& matrix_;
    Ruler& ruler_;
    Panel& panel_;
    std::array<Rect, 2> taken_; ///< By the cells and the headers of each axis.
};

} // namespace

void draw_headers(const Matrix& matrix, Ruler& ruler, Panel& panel) {
    HeaderSetter(matrix, ruler, panel).run();
}

} // namespace figrender::spec
