package figrender;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Stands in for {@code java.awt.Font} in JLaTeXMath. It is one of TeX's font files, or a family for
 * the characters that those lack.
 */
public final class TexFont {
    private static final int BOLD = 1;
    private static final int ITALIC = 2;

    final String family;
    final float size;
    private final int style;
    private final byte[] file;
    private final Map<Character, String> outlines = new HashMap<>();

    public TexFont(String family, int style, int size) {
        this(family, style, size, null);
    }

    private TexFont(String family, int style, float size, byte[] file) {
        this.family = family;
        this.style = style;
        this.size = size;
        this.file = file;
    }

    public static TexFont createFont(int format, InputStream file) throws IOException {
        return new TexFont("", 0, 1, file.readAllBytes());
    }

    public TexFont deriveFont(float newSize) {
        return new TexFont(family, style, newSize, file);
    }

    public TexFont deriveFont(int newStyle) {
        return new TexFont(family, newStyle, size, file);
    }

    /** These ask for kerning and ligatures, which figrender applies anyway. */
    public TexFont deriveFont(Map<?, ?> attributes) {
        return this;
    }

    int weight() {
        return (style & BOLD) != 0 ? 700 : 400;
    }

    boolean isItalic() {
        return (style & ITALIC) != 0;
    }

    /** Path data, in thousandths of an em. */
    String outline(char character) {
        return outlines.computeIfAbsent(
                character, key -> Job.current().ask("outline", file, (int) key).string(1));
    }
}
