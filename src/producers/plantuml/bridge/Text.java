package figrender;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Has PlantUML measure with figrender's shaper, and never with the host's fonts. */
final class Text {
    private static final int TEXTS_PER_QUESTION = 50;

    private static final class Font {
        final String family;
        final int size;
        final int weight;
        final boolean italic;
        final Map<String, Double> widths = new HashMap<>();
        double height;
        double descent;

        Font(String family, int size, int weight, boolean italic) {
            this.family = family;
            this.size = size;
            this.weight = weight;
            this.italic = italic;
        }

        Font(Object font) {
            Object face = Jar.call(font, "getFontFace");
            family = (String) Jar.call(
                    font, "getFamily", "", Jar.get(Jar.type("klimt.font.UFontContext"), "SVG"));
            size = (Integer) Jar.call(font, "getSize");
            weight = (Integer) Jar.call(face, "getCssWeight");
            italic = (Boolean) Jar.call(face, "isItalic");
        }

        Host.Message ask(String kind, List<String> texts) {
            List<Object> question = new ArrayList<>(List.of(kind, family, size, weight, italic));
            question.addAll(texts);
            return Job.current().ask(question.toArray());
        }
    }

    private final Map<Object, Font> fonts = new HashMap<>();
    private final Set<Integer> uncovered = new HashSet<>();

    static Object measure(Call call) {
        Font font = call.job.text.font(call.arguments[0]);
        return Jar.make(
                "klimt.geom.XDimension2D", call.job.text.width(font, call.string(1)), font.height);
    }

    static Object descent(Call call) {
        return call.job.text.font(call.arguments[0]).descent;
    }

    /** The C of a class and its like: ordinary text, with its ink centred in the circle. */
    static Object drawSpotLetter(Call call) {
        Object spot = call.arguments[0];
        Object svg = call.arguments[5];
        Font font = call.job.text.font(Jar.call(spot, "getFont"));
        String letter = String.valueOf(Jar.call(spot, "getChar"));
        Host.Message centre = font.ask("centre", List.of(letter));
        Jar.call(svg, "setFillColor",
                Jar.call(Jar.call(call.arguments[4], "getColor"), "toSvg", call.arguments[3]));
        return Jar.call(svg, "text", letter, (Double) call.arguments[1] - centre.number(1),
                (Double) call.arguments[2] - centre.number(2), font.family, font.size,
                String.valueOf(font.weight), font.italic ? "italic" : null, null,
                call.job.text.width(font, letter), Map.of(), null);
    }

    /** Only when it is drawn, because PlantUML also measures its own private-use markers. */
    static Object checkCoverage(Call call) {
        call.job.text.checkCoverage(call.string(0));
        return call.proceed();
    }

    static Object refuseHostFonts(Call call) {
        throw call.job.fail(call.job.places.current(),
                "PlantUML draws this with the machine's own fonts, so it cannot be reproduced",
                "docs/limits.md lists what figrender refuses");
    }

    /** PlantUML turns all but ASCII letters into dots. Its line-break markers do have to go. */
    static Object keepTooltip(Call call) {
        StringBuilder text = new StringBuilder(call.string(0));
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' '
                    || Character.getType(text.charAt(i)) == Character.PRIVATE_USE) {
                text.setCharAt(i, ' ');
            }
        }
        return text.toString();
    }

    /** For text that does not go through PlantUML. */
    double drawnWidth(String text, String family, int size, int weight, boolean italic) {
        double width = width(new Font(family, size, weight, italic), text);
        checkCoverage(text);
        return width;
    }

    private void checkCoverage(String drawn) {
        for (int character : uncovered) {
            String text = Character.toString(character);
            if (drawn.contains(text)) {
                String hex = String.format("%04X", character);
                Places.Line line = Job.current().places.containing(
                        text, "U+" + hex, "U+" + hex.toLowerCase(), "&#" + character + ";");
                throw Job.current().end(Places.describe(line, "uncovered", text, ""));
            }
        }
    }

    private Font font(Object plantumlFont) {
        Font font = fonts.get(plantumlFont);
        if (font == null) {
            font = new Font(plantumlFont);
            Host.Message metrics = font.ask("metrics", List.of());
            font.height = size(metrics, 1);
            font.descent = size(metrics, 2);
            fonts.put(plantumlFont, font);
        }
        return font;
    }

    /** Measures many texts in one round trip, which costs more than the measuring. */
    void prefetch(Object plantumlFont, List<String> texts) {
        Font font = font(plantumlFont);
        List<String> unknown = new ArrayList<>(new LinkedHashSet<>(texts));
        unknown.removeIf(font.widths::containsKey);
        for (int start = 0; start < unknown.size(); start += TEXTS_PER_QUESTION) {
            fetch(font,
                    unknown.subList(start, Math.min(unknown.size(), start + TEXTS_PER_QUESTION)));
        }
    }

    private double width(Font font, String text) {
        if (!font.widths.containsKey(text)) {
            fetch(font, List.of(text));
        }
        return font.widths.get(text);
    }

    private void fetch(Font font, List<String> texts) {
        Host.Message answer = font.ask("measure", texts);
        if (answer.fields[1].length > 0) {
            answer.string(1).codePoints().forEach(uncovered::add);
        }
        for (int i = 0; i < texts.size(); i++) {
            font.widths.put(texts.get(i), size(answer, i + 2));
        }
    }

    /**
     * PlantUML compares sums of sizes exactly, and crashes if they differ. AWT's sizes are floats,
     * whose sums a double holds without rounding.
     */
    private static double size(Host.Message answer, int index) {
        return (float) answer.number(index);
    }
}
