package figrender;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Has PlantUML measure with figrender's shaper, and never with the host's fonts. */
final class Text {
    private static final class Font {
        final String family;
        final int size;
        final int weight;
        final boolean italic;
        final Map<String, Double> widths = new HashMap<>();
        double height;
        double descent;

        Font(Object font) {
            Object face = Jar.call(font, "getFontFace");
            family = (String) Jar.call(
                    font, "getFamily", "", Jar.get(Jar.type("klimt.font.UFontContext"), "SVG"));
            size = (Integer) Jar.call(font, "getSize");
            weight = (Integer) Jar.call(face, "getCssWeight");
            italic = (Boolean) Jar.call(face, "isItalic");
        }

        Host.Message ask(String question, String text) {
            return Job.current().ask(question, family, size, weight, italic, text);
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
        Host.Message centre = font.ask("centre", letter);
        Jar.call(svg, "setFillColor",
                Jar.call(Jar.call(call.arguments[4], "getColor"), "toSvg", call.arguments[3]));
        return Jar.call(svg, "text", letter, (Double) call.arguments[1] - centre.number(1),
                (Double) call.arguments[2] - centre.number(2), font.family, font.size,
                String.valueOf(font.weight), font.italic ? "italic" : null, null,
                call.job.text.width(font, letter), Map.of(), null);
    }

    /** Only when it is drawn, because PlantUML also measures its own private-use markers. */
    static Object checkCoverage(Call call) {
        for (int character : call.job.text.uncovered) {
            String text = Character.toString(character);
            if (call.string(0).contains(text)) {
                String hex = String.format("%04X", character);
                Places.Line line = call.job.places.containing(
                        text, "U+" + hex, "U+" + hex.toLowerCase(), "&#" + character + ";");
                throw call.job.end(Places.describe(line, "uncovered", text, ""));
            }
        }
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

    private Font font(Object plantumlFont) {
        Font font = fonts.get(plantumlFont);
        if (font == null) {
            font = new Font(plantumlFont);
            Host.Message metrics = font.ask("metrics", "");
            font.height = metrics.number(1);
            font.descent = metrics.number(2);
            fonts.put(plantumlFont, font);
        }
        return font;
    }

    private double width(Font font, String text) {
        Double width = font.widths.get(text);
        if (width == null) {
            Host.Message answer = font.ask("measure", text);
            width = answer.number(1);
            font.widths.put(text, width);
            for (int i = 2; i < answer.fields.length; i++) {
                uncovered.add(answer.string(i).codePointAt(0));
            }
        }
        return width;
    }
}
