#pragma once

#include "base/diagnostic.hpp"
#include "text/face.hpp"
#include "text/shaper.hpp"

#include <map>
#include <set>

namespace figrender {

enum class Generic { sans, serif, mono };

/// What a CSS list of families comes to.
struct FontChain {
    std::vector<std::string> families; ///< To try in order; never empty.
    Generic generic = Generic::sans;
    std::string absent; ///< The list's first choice, if the set lacks it.
};

struct ProjectFont {
    std::filesystem::path file;
    std::shared_ptr<const std::string> bytes;
};

/// One `@font-face` of a picture.
struct EmbeddedFont {
    std::string family;
    int weight = 400;
    bool italic = false;
    std::string range; ///< Faces of one family with different ranges complete each other.
    std::shared_ptr<const std::string> bytes;
};

/// The project's fonts and the default set; never the host's. Faces open on first use, and threads
/// can share the set.
class FontSet {
public:
    /// Throws SetupError if a default font is missing or a project font is not a font.
    explicit FontSet(const std::vector<ProjectFont>& project_fonts = {});
    FontSet(const std::filesystem::path& default_folder,
            const std::vector<ProjectFont>& project_fonts);

    /// `base`, which must outlive it, with a picture's own fonts in front.
    FontSet(const FontSet& base, const std::vector<EmbeddedFont>& embedded);
    ~FontSet();

    const FontChain& chain(const TextStyle& style) const;

    /// The face of one of a chain's families that comes closest to `style`.
    const Face& face(const std::string& family, const TextStyle& style) const;

    const Face& first_face(const TextStyle& style) const {
        return face(chain(style).families.front(), style);
    }

    /// Of the first face, in the units of the font size.
    FaceMetrics metrics(const TextStyle& style) const {
        return first_face(style).metrics(style.size);
    }

    /// The versions of HarfBuzz, ICU and those of `used` that are default fonts.
    std::map<std::string, std::string> toolchain(const std::set<const Face*>& used) const;

    /// One version for all the default fonts.
    std::string fingerprint() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

HanForms han_forms_of(const TextStyle& style);

/// The error, with no place yet.
Diagnostic uncovered_character(char32_t character);

} // namespace figrender
