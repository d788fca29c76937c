#pragma once

#include "catalog/label.hpp"
#include "producers/drawn/passage.hpp"
#include "producers/drawn/pieces.hpp"
#include "svg/findings.hpp"
#include "text/font_set.hpp"

namespace figrender::drawn {

/// An SVG as it is drawn for one language, with its labels. It points into itself, so it stays put.
class LabelledPicture {
public:
    /// `source` is written in `own_language`. Throws InputError.
    LabelledPicture(std::string_view source, const std::string& language,
                    const std::string& own_language);
    LabelledPicture(const LabelledPicture&) = delete;
    LabelledPicture& operator=(const LabelledPicture&) = delete;

    /// In the order of the source.
    catalog::Labels labels() const;

    /// Finds the `room` of each label that a translator is asked for. After that, only `labels` is
    /// of use.
    void measure_rooms(const FontSet& fonts, const fit::Languages& languages);

    /// Takes the translation of one of `labels`, which its `write` has accepted.
    void translate(std::size_t label, std::string_view translation);

    /// What is wrong with one translation.
    struct Problem {
        std::size_t label = 0;
        Diagnostic diagnostic;
    };

    /// Fits the translations in. After that, only the members below are of use.
    std::vector<Problem> fit(const FontSet& fonts, const fit::Languages& languages);

    svg::Findings findings; ///< Of flattening it.
    Node root;
    std::vector<EmbeddedFont> embedded_fonts;

private:
    struct Entry {
        catalog::Label label;
        std::function<void(std::string_view)> put;
        std::optional<std::size_t> lettering; ///< None for a title or its like.
        std::string letters;                  ///< Its text with no markup and no space.
        std::string translation;              ///< Without its markup.
    };

    void add_descriptions(Node& element, bool is_shape_name, std::string_view source,
                          Pieces& pieces);
    void add_passages(std::size_t index, bool is_in_own_language, Pieces& pieces);
    const FontSet& with_embedded(const FontSet& fonts);
    void stop_asking_for_repeats();
    void translate_repeats();
    static Diagnostic misfit(const Entry& entry, std::size_t excess);

    std::optional<FontSet> own_fonts_;
    fit::Scene scene_;
    std::vector<Lettering> letterings_;
    std::vector<Entry> entries_;
};

} // namespace figrender::drawn
