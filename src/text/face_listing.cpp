#include "text/face_listing.hpp"

#include "base/handle.hpp"

#include <fontconfig/fontconfig.h>
// From fontconfig 2.18, FcFreeTypeQueryAll is declared here.
#include <fontconfig/fcfreetype.h>

#include <span>

namespace figrender {
namespace {

int integer_of(const FcPattern* pattern, const char* property, int otherwise) {
    int value = otherwise;
    FcPatternGetInteger(pattern, property, 0, &value);
    return value;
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

} // namespace figrender
