// A plug-in that has dot ask figrender how large each span of text is.
//
// A question goes to standard output as FAMILY, SIZE, BOLD, ITALIC and TEXT, with a NUL after each.
// The answer is a line with the width, the height, and how far to raise the baseline.

#include <gvplugin_textlayout.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is(const char* value, const char* word) {
    return value && strcmp(value, word) == 0;
}

static bool measure(textspan_t* span, char** font_path) {
    (void)font_path;
    // For a PostScript name such as Helvetica-Bold, dot's SVG has the parts of its alias.
    const textfont_t* font = span->font;
    const PostscriptAlias* alias = font->postscript_alias;
    const bool bold = (font->flags & HTML_BF) || (alias && is(alias->weight, "bold"));
    const bool italic = (font->flags & HTML_IF) ||
                        (alias && (is(alias->style, "italic") || is(alias->style, "oblique")));
    printf("%s,%s%c%f%c%d%c%d%c%s%c", alias ? alias->family : font->name,
           alias && alias->svg_font_family ? alias->svg_font_family : "", 0, font->size, 0, bold, 0,
           italic, 0, span->str, 0);
    fflush(stdout);
    if (scanf("%lf %lf %lf", &span->size.x, &span->size.y, &span->yoffset_centerline) != 3)
        exit(EXIT_FAILURE);
    span->yoffset_layout = font->size;
    span->layout = NULL;
    span->free_layout = NULL;
    return true;
}

// The headers of older releases declare the result as an unsigned char.
static struct { bool (*measure)(textspan_t*, char**); } engine = {measure};
static gvplugin_installed_t engines[] = {{0, "textlayout", 100, &engine, NULL}, {0}};
static gvplugin_api_t apis[] = {{API_textlayout, engines}, {0}};
gvplugin_library_t gvplugin_figrender_LTX_library = {"figrender", apis};
