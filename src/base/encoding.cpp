#include "base/encoding.hpp"

#include "base/diagnostic.hpp"
#include "base/handle.hpp"
#include "base/unicode.hpp"

#include <unicode/ucnv.h>

namespace figrender {
namespace {

using Converter = Handle<UConverter, ucnv_close>;

Converter open_converter(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    Converter converter(name.empty() ? nullptr : ucnv_open(name.c_str(), &status));
    if (converter)
        ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                            &status);
    return converter;
}

} // namespace

bool is_known_encoding(const std::string& name) {
    return open_converter(name) != nullptr;
}

std::string decode_text(std::string_view bytes, const std::string& path,
                        const std::string& fallback_encoding) {
    if (declares_unicode(bytes) || !find_invalid_utf8(bytes))
        return decode_unicode(bytes, path);
    const Converter converter = open_converter(fallback_encoding);
    if (!converter || ucnv_getType(converter.get()) == UCNV_UTF8)
        return decode_unicode(bytes, path,
                              "save the file as UTF-8, or name its encoding in figrender.toml; "
                              "for GBK that is encoding = \"gb18030\"");

    std::string text;
    const char* const end = bytes.data() + bytes.size();
    for (const char* next = bytes.data(); next < end;) {
        UErrorCode status = U_ZERO_ERROR;
        const UChar32 code_point = ucnv_getNextUChar(converter.get(), &next, end, &status);
        if (U_FAILURE(status))
            throw InputError(locate(path, text, text.size()),
                             "this is neither UTF-8 nor " + fallback_encoding,
                             "save the file as UTF-8, or correct `encoding` in figrender.toml");
        text += to_utf8(static_cast<char32_t>(code_point));
    }
    return decode_unicode(text, path);
}

} // namespace figrender
