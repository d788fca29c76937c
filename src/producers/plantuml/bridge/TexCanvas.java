package figrender;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.StringJoiner;

/** Stands in for {@code Graphics2D} in JLaTeXMath, with as much as that uses, and writes SVG. */
public final class TexCanvas {
    /** JLaTeXMath makes one only to get a canvas to measure with. */
    public static final class Image {
        public Image(int width, int height, int type) {}

        public TexCanvas createGraphics() {
            return new TexCanvas();
        }
    }

    /** Known by its identity, so that a formula can still ask for black. */
    static final Color CURRENT_COLOR = new Color(0, 0, 0);

    private static final int[] POINTS_IN_SEGMENT = {1, 1, 2, 3, 0};

    private final StringBuilder elements = new StringBuilder();
    private AffineTransform transform = new AffineTransform();
    private Color color = Color.BLACK;
    private Stroke stroke = new BasicStroke();
    private TexFont font;

    /** Added to each side of a letter, in thousandths of an em. */
    int rim;

    /** PlantUML scales a picture by changing its first group, which must be a bare one. */
    String toSvg(int width, int height, String description) {
        return String.format(Locale.ROOT,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" viewBox=\"0 0 %1$d %2$d\">"
                        + "<g><g role=\"img\" aria-label=\"%3$s\">%4$s</g></g></svg>",
                width, height, escape(description), elements);
    }

    /** With no size, and one group for the caller to take. */
    String toSvg(double scale, String description) {
        return String.format(
                "<svg xmlns=\"http://www.w3.org/2000/svg\"><g role=\"math\" aria-label=\"%s\" transform=\"scale(%s)\">%s</g></svg>",
                escape(description), number(scale), elements);
    }

    public void drawChars(char[] characters, int start, int length, int x, int y) {
        AffineTransform toPicture = getTransform();
        toPicture.translate(x, y);
        toPicture.scale(font.size / 1000.0, font.size / 1000.0);
        // JLaTeXMath places each character itself.
        String outline = rim == 0 ? "" : " stroke-width=\"" + 2 * rim + "\"" + paint("stroke");
        add("<path d=\"" + font.outline(characters[start]) + "\"" + outline, "fill", toPicture,
                "/>");
    }

    void drawText(String text, TexFont textFont, float x, float y) {
        String start = String.format(Locale.ROOT,
                "<text x=\"%s\" y=\"%s\" font-family=\"%s\" font-size=\"%s\" font-weight=\"%d\" font-style=\"%s\"",
                number(x), number(y), escape(textFont.family), number(textFont.size),
                textFont.weight(), textFont.isItalic() ? "italic" : "normal");
        add(start, "fill", transform, ">" + escape(text) + "</text>");
    }

    public void fill(Shape shape) {
        add("<path d=\"" + pathData(shape) + "\"", "fill", transform, "/>");
    }

    public void draw(Shape shape) {
        add("<path d=\"" + pathData(shape) + "\" fill=\"none\" stroke-width=\""
                        + number(((BasicStroke) stroke).getLineWidth()) + "\"",
                "stroke", transform, "/>");
    }

    public void fillRect(int x, int y, int width, int height) {
        fill(new Rectangle2D.Double(x, y, width, height));
    }

    public void fillArc(int x, int y, int width, int height, int start, int extent) {
        fill(new Arc2D.Double(x, y, width, height, start, extent, Arc2D.PIE));
    }

    public void drawArc(int x, int y, int width, int height, int start, int extent) {
        draw(new Arc2D.Double(x, y, width, height, start, extent, Arc2D.OPEN));
    }

    public AffineTransform getTransform() {
        return new AffineTransform(transform);
    }

    public void setTransform(AffineTransform newTransform) {
        transform = new AffineTransform(newTransform);
    }

    public void translate(int x, int y) {
        transform.translate(x, y);
    }

    public void translate(double x, double y) {
        transform.translate(x, y);
    }

    public void scale(double x, double y) {
        transform.scale(x, y);
    }

    public void rotate(double angle) {
        transform.rotate(angle);
    }

    public void rotate(double angle, double x, double y) {
        transform.rotate(angle, x, y);
    }

    public Color getColor() {
        return color;
    }

    public void setColor(Color newColor) {
        color = newColor == null ? color : newColor;
    }

    public Stroke getStroke() {
        return stroke;
    }

    public void setStroke(Stroke newStroke) {
        stroke = newStroke;
    }

    public TexFont getFont() {
        return font;
    }

    public void setFont(TexFont newFont) {
        font = newFont;
    }

    // The rest concerns only pixels.

    public FontRenderContext getFontRenderContext() {
        return null;
    }

    public RenderingHints getRenderingHints() {
        return null;
    }

    public void setRenderingHints(java.util.Map<?, ?> hints) {}

    public void setRenderingHint(RenderingHints.Key key, Object value) {}

    private String paint(String property) {
        return String.format(" %s=\"%s\"", property,
                color == CURRENT_COLOR ? "currentColor"
                                       : String.format("#%06X", color.getRGB() & 0xFFFFFF));
    }

    private void add(String start, String property, AffineTransform toPicture, String end) {
        double[] matrix = new double[6];
        toPicture.getMatrix(matrix);
        elements.append(start)
                .append(paint(property))
                .append(color.getAlpha() < 255
                                ? " opacity=\"" + number(color.getAlpha() / 255.0) + "\""
                                : "")
                .append(" transform=\"matrix(" + numbers(matrix, matrix.length) + ")\"")
                .append(end);
    }

    private static String pathData(Shape shape) {
        StringBuilder data = new StringBuilder();
        double[] coordinates = new double[6];
        for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
            int segment = path.currentSegment(coordinates);
            data.append("MLQCZ".charAt(segment))
                    .append(numbers(coordinates, 2 * POINTS_IN_SEGMENT[segment]));
        }
        return data.toString();
    }

    private static String numbers(double[] values, int count) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < count; i++) {
            text.add(number(values[i]));
        }
        return text.toString();
    }

    /** Not by {@code Double.toString}, whose digits changed in JDK 19. */
    static String number(double value) {
        return new BigDecimal(value)
                .setScale(4, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
