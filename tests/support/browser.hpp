#pragma once

#include "base/file.hpp"
#include "base/process.hpp"

namespace figrender::test {

/// One page of a real, headless Chromium with a temporary profile. It is driven over a pipe, so
/// it opens no port. Every call throws if the browser reports an error or stops answering.
class Browser {
public:
    enum class Fonts { host, default_set, none };

    /// As the protocol numbers them.
    enum class Held { none = 0, alt = 1, control = 2, shift = 8 };

    /// `scale` is the device pixels in each CSS pixel.
    explicit Browser(Fonts fonts = Fonts::host, int scale = 1);

    /// The size of the window's content in CSS pixels.
    void resize(int width, int height);

    /// These return once the page has loaded.
    void open(const std::string& url);
    void open_file(const fs::path& file);
    void open_svg(std::string_view svg);

    /// Runs JavaScript in the page and awaits the result. A string comes back as it is, and
    /// anything else as JSON.
    std::string evaluate(const std::string& script);

    /// Moves the mouse from one point to another with its button down.
    void drag(double from_x, double from_y, double to_x, double to_y);

    /// As a reader would. `key` is as in a KeyboardEvent, and `code` is its Windows number.
    void press(const std::string& key, int code, Held held = Held::none);
    void type(const std::string& text);

    /// Shows `text` as an input method does before it is confirmed. `type` ends that.
    void compose(const std::string& text);

    void click(double x, double y);
    void turn_wheel_with_control(double x, double y, double by);

    /// A PNG of the window.
    std::string screenshot();

private:
    struct Message;

    Message call(const std::string& method, const Message& parameters);
    Message receive();

    TemporaryFolder folder_;
    Process process_;
    std::string session_;
    int last_id_ = 0;
};

/// Makes a font folder in `folder` that can draw no letter. With no font at all, Chromium and
/// librsvg sometimes crash.
fs::path letterless_fonts(const fs::path& folder);

/// Writes a fontconfig file that knows only the fonts in `font_folder`, for FONTCONFIG_FILE.
fs::path write_font_configuration(const fs::path& folder, const fs::path& font_folder);

} // namespace figrender::test
