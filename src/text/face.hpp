#pragma once

#include "text/outline.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct hb_font_t;

namespace figrender {

/// What fontconfig says about one face of a font file.
struct FaceInfo {
    std::filesystem::path file;
    unsigned index = 0; ///< In a collection; a variable font's named instance is in the high half.
    std::vector<std::string> families;
    int weight = 400;
    int width = 100;
    bool italic = false;
};

/// From this weight up, a font counts as bold.
inline constexpr int semibold = 600;

/// In ems from the glyph's origin, y downward.
struct GlyphBox {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

/// All positive.
struct FaceMetrics {
    double ascent = 0;
    double descent = 0;
    double x_height = 0;
    double line_gap = 0;
};

/// One face, opened with HarfBuzz. Immutable, so threads can share it.
class Face {
public:
    enum class Origin { default_set, project, embedded };

    /// `bytes` are the file's contents; without them the file is mapped.
    Face(FaceInfo info, Origin origin, std::shared_ptr<const std::string> bytes = {});

    const FaceInfo& info() const { return info_; }
    Origin origin() const { return origin_; }
    hb_font_t* font() const { return font_.get(); } ///< Borrowed.
    double units_per_em() const;
    FaceMetrics metrics(double size = 1) const;

    bool covers(char32_t character) const { return glyph_of(character) != 0; }
    std::uint32_t glyph_of(char32_t character) const; ///< 0 if it is not covered.
    double advance(std::uint32_t glyph) const;        ///< In ems.
    bool has_bitmaps() const;

    /// As it is drawn, whatever a style sheet that embeds it says.
    bool is_bold() const;
    bool is_italic() const;

    Outline outline(std::uint32_t glyph, bool slanted) const;
    std::optional<std::string> png(std::uint32_t glyph) const;
    GlyphBox box(std::uint32_t glyph) const;

    /// Changes when the file does, yet costs no pass over it: `head` holds the font's checksum.
    std::string fingerprint() const;

private:
    FaceInfo info_;
    Origin origin_;
    std::shared_ptr<const std::string> bytes_;
    std::shared_ptr<hb_font_t> font_;
};

} // namespace figrender
