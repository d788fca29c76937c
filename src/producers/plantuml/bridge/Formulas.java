package figrender;

import java.awt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Typesets formulas with figrender's own copy of JLaTeXMath, whether or not PlantUML's jar has one.
 */
final class Formulas {
    private final Map<String, Tex.Formula> typeset = new HashMap<>();
    private Tex tex;

    /** See {@link TexText#withStandIns}. */
    final List<Integer> wideCharacters = new ArrayList<>();

    static Object measure(Call call) {
        Tex.Formula formula = call.job.formulas.of(Jar.get(call.self, "math"));
        return Jar.make("klimt.geom.XDimension2D", (double) formula.width, (double) formula.height);
    }

    static Object draw(Call call) {
        Tex.Formula formula = call.job.formulas.of(call.self);
        Jar.set(call.self, "dimSvg",
                Jar.make("api.ImageDataSimple", formula.width, formula.height));
        String svg = formula.toSvg(awtColor(call.arguments[1]), awtColor(call.arguments[2]));
        return Jar.make("klimt.shape.UImageSvg", svg, call.arguments[0]);
    }

    static Object joinLatexLines(Call call) {
        return joinLines(call, "latex");
    }

    static Object joinMathLines(Call call) {
        return joinLines(call, "math");
    }

    /** PlantUML would draw only the last line of a formula that is a whole diagram. */
    private static Object joinLines(Call call, String field) {
        Object before = Jar.get(call.self, field);
        Jar.set(call.self, field, "");
        call.proceed();
        Jar.set(call.self, field, (before + " " + Jar.get(call.self, field)).trim());
        return null;
    }

    private static Color awtColor(Object color) {
        return color == null ? null : (Color) Jar.call(color, "toAwtColor");
    }

    private Tex.Formula of(Object equation) {
        String written = (String) Jar.call(equation, "getFormula");
        if (Jar.get(equation, "equation") == null) {
            throw mistake(written, "it is not AsciiMath");
        }
        Job job = Job.current();
        return typeset.computeIfAbsent((String) Jar.call(equation, "getSource"),
                source -> (Tex.Formula) job.places.about(written, () -> typeset(source, written)));
    }

    Tex.Formula typeset(String source, String written) {
        // JLaTeXMath lets both pass.
        String bare = source.replaceAll("(?s)\\\\.", "x");
        if (bare.replace("{", "").length() != bare.replace("}", "").length()) {
            throw mistake(written, "its braces do not pair up");
        }
        if (bare.trim().matches("(?s).*[_^]")) {
            throw mistake(written, "it ends in ^ or _");
        }
        if (tex == null) {
            tex = new Tex();
        }
        try {
            return tex.typeset(source);
        } catch (RuntimeException failure) {
            String reason = Jar.is(failure, "JMathTeXException") ? failure.getMessage()
                                                                 : "something in it is incomplete";
            // The position is in the formula as JLaTeXMath has rewritten it.
            throw mistake(written, reason.replaceAll(" at position \\S+\\s*", ": ").trim());
        }
    }

    private static Error mistake(String written, String reason) {
        Job job = Job.current();
        return job.fail(job.places.partOf(written), "cannot typeset this formula: " + reason,
                "check its braces and the spelling of its commands; <latex> takes LaTeX, and <math> AsciiMath");
    }
}
