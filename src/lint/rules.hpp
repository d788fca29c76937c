#pragma once

// One file per rule. docs/lint.md describes each.

#include "lint/subject.hpp"

namespace figrender::lint {

Diagnostics check_missing_twin(const Subject& subject);
Diagnostics check_parity(const Subject& subject);
Diagnostics check_untranslated(const Subject& subject);
Diagnostics check_stray_wording(const Subject& subject);
Diagnostics check_does_not_fit(const Subject& subject);
Diagnostics check_not_reached(const Subject& subject);
Diagnostics check_twin_language(const Subject& subject);
Diagnostics check_twin_drift(const Subject& subject);
Diagnostics check_cjk_spacing(const Subject& subject);
Diagnostics check_cjk_punctuation(const Subject& subject);
Diagnostics check_terms(const Subject& subject);
Diagnostics check_missing_figure(const Subject& subject);
Diagnostics check_unused_figure(const Subject& subject);
Diagnostics check_alt_text(const Subject& subject);
Diagnostics check_page_language(const Subject& subject);
Diagnostics check_twin_diagrams(const Subject& subject);

} // namespace figrender::lint
