import figrender.Quick;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Gives seeded inputs to each shortcut and to the JDK, and fails at the first difference. */
public final class QuickAgainstJdk {
    private static final Random RANDOM = new Random(1);
    private static final DocumentBuilderFactory PARSERS = DocumentBuilderFactory.newInstance();
    private static final List<String> COMMON =
            List.of("a", "1.5", " ", "&", "<", ">", "\"", "'", "-", "é", "\u00a0", "货架", "]]>");
    private static final List<String> RARE = List.of("\n", "\r", "\t", "\u0001", "\u007f", "\u0085",
            "\u2028", "\ufffe", "😀", "\ud83d", "--", "?>");

    private static int picturesWrittenQuickly;

    public static void main(String[] arguments) throws Exception {
        for (int i = 0; i < 3000; i++) {
            compareFormats();
            compareSearches();
            comparePictures();
        }
        for (double odd :
                new double[] {0, -0.0, -1e-9, 0.99996, 1e7, 1e300, Double.NaN, -1 / 0.0}) {
            compareCoordinate(odd);
        }
        System.out.print(picturesWrittenQuickly);
    }

    private static void compareFormats() {
        compareCoordinate(RANDOM.nextGaussian() * Math.pow(10, RANDOM.nextInt(16) - 6));
        compareCoordinate(RANDOM.nextInt(100_000) / 64.0);
        compareCoordinate((RANDOM.nextInt(2_000_000) * 10 + 5) / 1e5);
        Object[] colour = RANDOM.ints(3, -9, 270).boxed().toArray();
        same(String.format("#%02X%02X%02X", colour), Quick.format("#%02X%02X%02X", colour));
        same(String.format("%d %d", colour), Quick.format("%d %d", colour));
    }

    private static void compareCoordinate(double number) {
        for (Locale locale : List.of(Locale.US, Locale.GERMANY)) {
            same(String.format(locale, "%.4f", number), Quick.format(locale, "%.4f", number));
        }
    }

    private static void compareSearches() {
        String text = text(9).replace("a", "#00000a").repeat(RANDOM.nextInt(4))
                + text(30).replace("-", "#00000b");
        String wanted = text(2) + pick(List.of("#00000a", "#00000b", "#0", "")) + text(1);
        same(text.indexOf(wanted), Quick.indexOf(text, wanted));
        String expression = "[a&]+.{" + RANDOM.nextInt(300) + "}|#.*";
        same(wanted.matches(expression), Quick.matches(wanted, expression));
        same(text.replaceAll(expression, "$0!"), Quick.replaceAll(text, expression, "$0!"));
    }

    private static void comparePictures() throws Exception {
        Document document = Quick.newDocumentBuilder(PARSERS).newDocument();
        document.setXmlStandalone(true);
        Element root = (Element) document.appendChild(document.createElement("svg"));
        root.setAttribute("xmlns", "http://www.w3.org/2000/svg");
        root.setAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
        fill(root, 0);
        String ofJdk;
        try {
            ofJdk = written(document, false);
        } catch (TransformerException refusal) {
            return;
        }
        same(ofJdk, written(document, true));
    }

    private static void fill(Element element, int depth) {
        Document document = element.getOwnerDocument();
        for (int i = RANDOM.nextInt(3); i > 0; i--) {
            element.setAttribute(pick(List.of("x", "id", "xlink:href", "xml:space", "z")), text(3));
        }
        for (int i = depth < 2 ? RANDOM.nextInt(4) : 0; i > 0; i--) {
            int kind = RANDOM.nextInt(40);
            if (kind == 0 || kind > 36) {
                element.appendChild(document.createCDATASection(text(3)));
            } else if (kind < 4) {
                String data = kind == 1 ? text(2) : "1.2026.5";
                element.appendChild(document.createProcessingInstruction("plantuml", data));
            } else if (kind < 10) {
                element.appendChild(document.createComment(text(4)));
            } else if (kind < 20) {
                element.appendChild(document.createTextNode(text(5)));
            } else {
                fill((Element) element.appendChild(document.createElement("g")), depth + 1);
            }
        }
    }

    private static String written(Document document, boolean quickly) throws Exception {
        Transformer transformer = TransformerFactory.newInstance().newTransformer();
        transformer.setOutputProperty("standalone", "no");
        transformer.setOutputProperty("encoding", "us-ascii");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
            /** The JDK never calls this one. */
            @Override
            public void write(byte[] all) {
                picturesWrittenQuickly++;
                writeBytes(all);
            }
        };
        if (quickly) {
            Quick.transform(transformer, new DOMSource(document), new StreamResult(bytes));
        } else {
            transformer.transform(new DOMSource(document), new StreamResult(bytes));
        }
        return bytes.toString("ISO-8859-1");
    }

    private static String text(int mostPieces) {
        StringBuilder text = new StringBuilder();
        for (int i = RANDOM.nextInt(mostPieces + 1); i > 0; i--) {
            text.append(pick(RANDOM.nextInt(15) == 0 ? RARE : COMMON));
        }
        return text.toString();
    }

    private static String pick(List<String> choices) {
        return choices.get(RANDOM.nextInt(choices.size()));
    }

    private static void same(Object ofJdk, Object quick) {
        if (!ofJdk.equals(quick)) {
            throw new AssertionError("\nthe JDK: " + ofJdk + "\nQuick:   " + quick);
        }
    }
}
