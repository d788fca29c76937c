package figrender;

import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Stands in for {@code java.awt.font.TextLayout} in JLaTeXMath: characters that TeX's fonts lack,
 * such as Han. They stay text, for figrender to shape like any other.
 */
public final class TexText {
    /** The em square of Han, above and below the baseline. */
    private static final double ASCENT = 0.88;

    private static final int FIRST_STAND_IN = 0xF000;

    private final String text;
    private final TexFont font;
    private final double width;

    public TexText(String withStandIns, TexFont font, FontRenderContext unused) {
        text = withStandIns.chars().mapToObj(TexText::standsFor).collect(Collectors.joining());
        this.font = font;
        width = Job.current().text.drawnWidth(
                text, font.family, Math.round(font.size), font.weight(), font.isItalic());
    }

    /**
     * JLaTeXMath would cut a character beyond U+FFFF in two, so it sees one of private use
     * instead.
     */
    static String withStandIns(String source) {
        List<Integer> wide = Job.current().formulas.wideCharacters;
        StringBuilder text = new StringBuilder();
        for (int character : source.codePoints().toArray()) {
            if (!Character.isBmpCodePoint(character) && !wide.contains(character)) {
                wide.add(character);
            }
            text.append((char) (Character.isBmpCodePoint(character)
                            ? character
                            : FIRST_STAND_IN + wide.indexOf(character)));
        }
        return text.toString();
    }

    private static String standsFor(int character) {
        List<Integer> wide = Job.current().formulas.wideCharacters;
        int index = character - FIRST_STAND_IN;
        return Character.toString(index >= 0 && index < wide.size() ? wide.get(index) : character);
    }

    public Rectangle2D getBounds() {
        return new Rectangle2D.Double(0, -ASCENT * font.size, width, font.size);
    }

    public void draw(TexCanvas canvas, float x, float y) {
        canvas.drawText(text, font, x, y);
    }
}
