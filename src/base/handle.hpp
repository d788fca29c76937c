#pragma once

#include <memory>

namespace figrender {

template <auto release>
struct Releaser {
    template <typename T>
    void operator()(T* pointer) const {
        release(pointer);
    }
};

/// Sole ownership of a C library's object: `Handle<hb_font_t, hb_font_destroy>`.
template <typename T, auto release>
using Handle = std::unique_ptr<T, Releaser<release>>;

} // namespace figrender
