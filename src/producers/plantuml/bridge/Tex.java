package figrender;

import java.awt.Color;
import java.awt.Insets;
import java.util.List;
import java.util.Map;

/**
 * One loading of JLaTeXMath. Macros, colours and alphabets that a formula defines stay in its
 * static fields, so each source gets its own.
 */
final class Tex {
    private static final String PACKAGE = "org.scilab.forge.jlatexmath.";

    // As PlantUML sets them.
    private static final int DISPLAY_STYLE = 0;
    private static final float POINT_SIZE = 20;
    private static final int MARGIN = 1;

    /** At the size of a label, TeX's hairlines would look paler than the text beside them. */
    private static final int RIM = 8;

    /** What AsciiMath turns into, or papers use, and JLaTeXMath lacks. */
    private static final String OPERATORS =
            "Sin Cos Tan Arcsin Arccos Arctan Sinh Cosh Tanh Cot Sec Csc Log Ln lub glb";
    private static final String MACROS = "\\newcommand{\\Lim}{\\mathop{\\mathrm{Lim}}\\limits}"
            + "\\newcommand{\\operatornamewithlimits}[1]{\\mathop{\\mathrm{#1}}\\limits}"
            + "\\newcommand{\\argmax}{\\mathop{\\mathrm{arg\\,max}}\\limits}"
            + "\\newcommand{\\argmin}{\\mathop{\\mathrm{arg\\,min}}\\limits}"
            + "\\newcommand{\\Sqrt}[1]{\\sqrt{#1}}\\newcommand{\\bm}[1]{\\boldsymbol{#1}}"
            + "\\newcommand{\\cancel}[1]{\\st{#1}}\\newcommand{\\coloneqq}{\\mathrel{:=}}"
            + "\\newcommand{\\lvert}{\\mathopen{|}}\\newcommand{\\rvert}{\\mathclose{|}}"
            + "\\newcommand{\\twoheadrightarrowtail}{\\mathrel{\\rlap{\\rightarrowtail}\\twoheadrightarrow}}";

    static final class Formula {
        final int width;
        final int height;
        private final Object icon;
        private final String source;

        private Formula(Object icon, String source) {
            this.icon = icon;
            this.source = source;
            width = (Integer) Jar.call(icon, "getIconWidth");
            height = (Integer) Jar.call(icon, "getIconHeight");
        }

        /** {@code background} may be null. */
        String toSvg(Color foreground, Color background) {
            TexCanvas canvas = new TexCanvas();
            if (background != null) {
                canvas.setColor(background);
                canvas.fillRect(0, 0, width, height);
            }
            Jar.call(icon, "setForeground", foreground);
            Jar.call(icon, "paintIcon", null, canvas, 0, 0);
            return canvas.toSvg(width, height, source);
        }

        /** In ems and with no margin, to stand on the baseline of a text and take its colour. */
        List<Object> toMessage() {
            Object box = Jar.call(icon, "getBox");
            TexCanvas canvas = new TexCanvas();
            canvas.setColor(TexCanvas.CURRENT_COLOR);
            canvas.rim = RIM;
            canvas.scale(POINT_SIZE, POINT_SIZE);
            Jar.call(box, "draw", canvas, 0f, 0f);
            return List.of("formula", canvas.toSvg(1 / POINT_SIZE, source), length(box, "getWidth"),
                    length(box, "getHeight"), length(box, "getDepth"));
        }

        private static String length(Object box, String getter) {
            return TexCanvas.number((Float) Jar.call(box, getter));
        }
    }

    private final Class<?> formulas;

    Tex() {
        ClassLoader loader = new TexLoader();
        formulas = load(loader, "TeXFormula");
        Jar.call(load(loader, "DefaultTeXFontParser"), "registerFonts", false);
        // It would read a file or a URL behind figrender's back.
        ((Map<?, ?>) Jar.get(load(loader, "MacroInfo"), "Commands")).remove("includegraphics");
        Jar.construct(formulas,
                MACROS
                        + OPERATORS.replaceAll(
                                "(\\w+) ?", "\\\\newcommand{\\\\$1}{\\\\operatorname{$1}}"));
    }

    /** Throws JLaTeXMath's own exceptions. */
    Formula typeset(String source) {
        // JLaTeXMath would draw the star.
        String known = source.replaceAll("\\\\operatorname\\s*\\*", "\\\\operatornamewithlimits");
        Object icon = Jar.call(Jar.construct(formulas, TexText.withStandIns(known)),
                "createTeXIcon", DISPLAY_STYLE, POINT_SIZE);
        Jar.call(icon, "setInsets", new Insets(MARGIN, MARGIN, MARGIN, MARGIN));
        return new Formula(icon, source);
    }

    private static Class<?> load(ClassLoader loader, String name) {
        try {
            return Class.forName(PACKAGE + name, true, loader);
        } catch (ClassNotFoundException missing) {
            throw Job.current().fail(
                    null, "figrender's copy of JLaTeXMath is missing", "reinstall figrender");
        }
    }
}
