package figrender;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.Result;
import javax.xml.transform.Source;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;

/**
 * Methods of the JDK on which PlantUML spends much time, each with its receiver as the first
 * argument. Wherever the JDK gives a result, they give the same, and they leave rare cases to it.
 * Only the worker's one thread may call them.
 */
public final class Quick {
    private static final int COLOUR_LENGTH = "#RRGGBB".length();
    private static final int MOST_PATTERNS = 200;

    private static final Map<String, Pattern> PATTERNS = new HashMap<>();
    private static final Map<DocumentBuilderFactory, DocumentBuilder> BUILDERS =
            new WeakHashMap<>();

    /** The text that was last searched for a colour, and where each colour stands in it. */
    private static String indexed;
    private static final Map<String, List<Integer>> PLACES = new HashMap<>();

    private Quick() {}

    public static String format(Locale locale, String format, Object... arguments) {
        boolean isCoordinate = format.equals("%.4f") && Locale.US.equals(locale)
                && arguments.length == 1 && arguments[0] instanceof Double;
        String text = isCoordinate ? withFourDecimals((Double) arguments[0]) : null;
        return text != null ? text : String.format(locale, format, arguments);
    }

    public static String format(String format, Object... arguments) {
        boolean isColour = format.equals("#%02X%02X%02X") && arguments.length == 3;
        int rgb = 1; // The 1 keeps the leading zeros.
        for (Object part : arguments) {
            isColour &= part instanceof Integer && (Integer) part >>> 8 == 0;
            rgb = isColour ? rgb << 8 | (Integer) part : 0;
        }
        return isColour ? "#" + Integer.toHexString(rgb).substring(1).toUpperCase(Locale.ROOT)
                        : String.format(format, arguments);
    }

    public static boolean matches(String text, String expression) {
        return compiled(expression).matcher(text).matches();
    }

    public static String replaceAll(String text, String expression, String replacement) {
        return compiled(expression).matcher(text).replaceAll(replacement);
    }

    /** PlantUML searches all of dot's picture for the colour of each arrow and box. */
    public static int indexOf(String text, String wanted) {
        int at = wanted.indexOf('#');
        if (at < 0 || at + COLOUR_LENGTH > wanted.length()) {
            return text.indexOf(wanted);
        }
        String colour = wanted.substring(at, at + COLOUR_LENGTH);
        for (int place : placesOfColours(text).getOrDefault(colour, List.of())) {
            if (text.startsWith(wanted, place - at)) {
                return place - at;
            }
        }
        return -1;
    }

    /** PlantUML makes a whole parser for each picture, only to ask it for an empty document. */
    public static DocumentBuilder newDocumentBuilder(DocumentBuilderFactory factory)
            throws ParserConfigurationException {
        if (!BUILDERS.containsKey(factory)) {
            BUILDERS.put(factory, factory.newDocumentBuilder());
        }
        BUILDERS.get(factory).reset();
        return BUILDERS.get(factory);
    }

    public static void transform(Transformer transformer, Source source, Result result)
            throws TransformerException, IOException {
        byte[] xml = source instanceof DOMSource && result instanceof StreamResult
                        && ((StreamResult) result).getOutputStream() != null
                        && PlainXml.isWantedBy(transformer)
                ? PlainXml.of(((DOMSource) source).getNode())
                : null;
        if (xml == null) {
            transformer.transform(source, result);
        } else {
            ((StreamResult) result).getOutputStream().write(xml);
        }
    }

    /** Null near a tie, where the JDK goes by the number's decimal digits. */
    private static String withFourDecimals(double number) {
        double scaled = Math.abs(number) * 10_000;
        long rounded = Math.round(scaled);
        if (!(scaled < 1e11) || Math.abs(scaled - rounded) > 0.499) {
            return null;
        }
        return (Double.compare(number, 0) < 0 ? "-" : "") + rounded / 10_000 + "."
                + Long.toString(10_000 + rounded % 10_000).substring(1);
    }

    private static Map<String, List<Integer>> placesOfColours(String text) {
        if (!text.equals(indexed)) {
            indexed = text;
            PLACES.clear();
            int last = text.length() - COLOUR_LENGTH;
            for (int at = text.indexOf('#'); at >= 0 && at <= last;
                    at = text.indexOf('#', at + 1)) {
                String colour = text.substring(at, at + COLOUR_LENGTH);
                PLACES.computeIfAbsent(colour, key -> new ArrayList<>()).add(at);
            }
        }
        return PLACES;
    }

    private static Pattern compiled(String expression) {
        if (PATTERNS.size() > MOST_PATTERNS) {
            PATTERNS.clear();
        }
        return PATTERNS.computeIfAbsent(expression, Pattern::compile);
    }
}
