#include "text/font_file.hpp"

#include "base/handle.hpp"

#include <fontconfig/fontconfig.h>
// From fontconfig 2.18, FcFreeTypeQueryAll is declared here.
#include <fontconfig/fcfreetype.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

#include <cstdint>
#include <span>

// After <cstdint>, which it needs and does not include.
#include <woff2/decode.h>

namespace figrender {
namespace {

int integer_of(const FcPattern* pattern, const char* property, int otherwise) {
    int value = otherwise;
    FcPatternGetInteger(pattern, property, 0, &value);
    return value;
}

/// Past the end of the file, a number so large that nothing at it can be inside.
std::uint64_t big_endian(std::string_view bytes, std::uint64_t offset, std::size_t size) {
    if (offset + size > bytes.size())
        return UINT32_MAX;
    std::uint64_t number = 0;
    for (const char byte : bytes.substr(offset, size))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

/// A directory has its number of tables at byte 4, and from byte 12 an entry of 16 bytes for each,
/// which ends with the table's offset and length.
bool is_directory_whole(std::string_view font, std::uint64_t directory) {
    for (std::uint64_t table = 0; table < big_endian(font, directory + 4, 2); ++table) {
        const std::uint64_t entry = directory + 12 + 16 * table;
        if (big_endian(font, entry + 8, 4) + big_endian(font, entry + 12, 4) > font.size())
            return false;
    }
    return true;
}

/// FreeType reads WOFF2 too, but its version 2.12 gives a file whose last glyph is lost.
std::string unpack_woff2(const std::string& file, std::size_t room) {
    std::string font;
    woff2::WOFF2StringOut out(&font);
    out.SetMaxSize(room);
    return woff2::ConvertWOFF2ToTTF(reinterpret_cast<const std::uint8_t*>(file.data()), file.size(),
                                    &out)
               ? font
               : "";
}

/// FreeType unpacks WOFF as it opens it, and its table 0 is the whole file.
std::string unpack_with_freetype(const std::string& file, std::size_t room) {
    FT_Library opened = nullptr;
    FT_Init_FreeType(&opened);
    const Handle<FT_LibraryRec_, FT_Done_FreeType> library(opened);
    FT_Face face = nullptr;
    FT_ULong size = 0;
    if (FT_New_Memory_Face(opened, reinterpret_cast<const FT_Byte*>(file.data()),
                           static_cast<FT_Long>(file.size()), 0, &face) != 0 ||
        FT_Load_Sfnt_Table(face, 0, 0, nullptr, &size) != 0 || size > room)
        return {};
    std::string font(size, '\0');
    return FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(font.data()), &size) == 0
               ? font
               : "";
}

} // namespace

std::vector<FaceInfo> list_faces(const std::filesystem::path& file, unsigned index) {
    const Handle<FcFontSet, FcFontSetDestroy> found(FcFontSetCreate());
    FcFreeTypeQueryAll(reinterpret_cast<const FcChar8*>(file.c_str()), index, nullptr, nullptr,
                       found.get());

    std::vector<FaceInfo> faces;
    for (const FcPattern* pattern :
         std::span(found->fonts, static_cast<std::size_t>(found->nfont))) {
        if (FcBool ranges = FcFalse;
            FcPatternGetBool(pattern, FC_VARIABLE, 0, &ranges) == FcResultMatch && ranges)
            continue;
        FaceInfo face{.file = file,
                      .index = static_cast<unsigned>(integer_of(pattern, FC_INDEX, 0)),
                      .weight =
                          FcWeightToOpenType(integer_of(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                      .width = integer_of(pattern, FC_WIDTH, FC_WIDTH_NORMAL),
                      .italic = integer_of(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN};
        FcChar8* family = nullptr;
        for (int i = 0; FcPatternGetString(pattern, FC_FAMILY, i, &family) == FcResultMatch; ++i)
            face.families.emplace_back(reinterpret_cast<const char*>(family));
        if (!face.families.empty())
            faces.push_back(std::move(face));
    }
    return faces;
}

bool has_all_its_tables(std::string_view font) {
    if (!font.starts_with("ttcf"))
        return is_directory_whole(font, 0);
    // A collection has its number of faces at byte 8, and then the offset of each directory.
    for (std::uint64_t face = 0; face < big_endian(font, 8, 4); ++face)
        if (!is_directory_whole(font, big_endian(font, 12 + 4 * face, 4)))
            return false;
    return true;
}

Result<std::string> decode_web_font(const std::string& file, std::size_t room) {
    const auto failure = [](const char* problem) {
        return Result<std::string>{.diagnostics = {{.message = problem}}};
    };
    constexpr std::size_t unpacked_size_offset = 16;
    if ((file.starts_with("wOF") ? big_endian(file, unpacked_size_offset, 4) : file.size()) > room)
        return failure("is damaged, or takes the picture's fonts past 64 MiB");

    std::string font =
        file.starts_with("wOF2") ? unpack_woff2(file, room) : unpack_with_freetype(file, room);
    if (font.empty())
        return failure("is damaged, or is not TrueType, OpenType or WOFF");
    if (!has_all_its_tables(font))
        return failure("is cut short");
    return {std::move(font)};
}

} // namespace figrender
