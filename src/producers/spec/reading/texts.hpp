#pragma once

#include "catalog/translator.hpp"
#include "producers/spec/reading/markup.hpp"
#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// Every text that was given, in the order of the figure. They point into `spec`.
std::vector<const Text*> all_texts(const Spec& spec);

/// Throws InputError for markup that is not closed.
RichText rich_text_of(const Phrase& phrase);

/// A mark's text with `{row}` and `{column}` filled in.
Phrase at_cell(Phrase phrase, Point cell);

/// Lets every text have markup, and checks it.
void allow_markup(Spec& spec, std::string_view source);

struct WrittenFormula {
    std::string source;
    Position position;
};

/// Those that are drawn, each once, in the order of the figure. Throws InputError.
std::vector<WrittenFormula> formulas_in(const Spec& spec, std::size_t language);

/// As readers see it, with `not_prose` for code and for all of a formula but its words.
std::string prose_of(const Phrase& phrase);

/// Where its value starts in the spec itself, at its quote if it has one.
Location location_in_spec(const Phrase& phrase);

/// Whether some text is given for that language in particular.
bool is_written_in(const Spec& spec, std::size_t language);

/// A warning for each text that has other languages, but not the one of that index.
Diagnostics missing_translations(const Spec& spec, std::size_t language);

/// The texts that `source` does not give in the spec's one language.
catalog::Labels labels_of(const Spec& spec, std::string_view source);

/// Puts a catalog's translations in place of those texts.
void translate(Spec& spec, const Request& request, catalog::Translator& translator);

} // namespace figrender::spec
