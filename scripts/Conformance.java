import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import net.sourceforge.plantuml.BlockUml;
import net.sourceforge.plantuml.FileFormat;
import net.sourceforge.plantuml.FileFormatOption;
import net.sourceforge.plantuml.SourceStringReader;
import net.sourceforge.plantuml.core.Diagram;
import net.sourceforge.plantuml.error.PSystemError;
import net.sourceforge.plantuml.json.Json;
import net.sourceforge.plantuml.json.JsonObject;
import net.sourceforge.plantuml.json.JsonValue;
import net.sourceforge.plantuml.security.SFile;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The comparing half of conformance.sh. Takes a project, and the JSON report of its build. */
public final class Conformance {
    /** What some pages show. */
    private static final class Contents {
        private static final String EMBEDDED = "data:image/svg+xml;base64,";

        final List<String> labels = new ArrayList<>();
        int arrows;
        int pages;
        boolean readsImages = true;

        void add(byte[] svg) throws Exception {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newInstance();
            parsers.setFeature(
                    "http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            NodeList elements = parsers.newDocumentBuilder()
                                        .parse(new ByteArrayInputStream(svg))
                                        .getElementsByTagName("*");
            for (int i = 0, count = elements.getLength(); i < count; i++) {
                Element element = (Element) elements.item(i);
                String link = element.getAttribute("xlink:href");
                if (element.getTagName().equals("text")
                        && !element.getAttribute("font-size").equals("0")) {
                    labels.add(withoutSpaces(element.getTextContent()));
                } else if (element.getAttribute("class").matches("link|message")) {
                    arrows++;
                } else if (readsImages && link.startsWith(EMBEDDED)) {
                    add(Base64.getDecoder().decode(link.substring(EMBEDDED.length())));
                }
            }
        }
    }

    private Conformance() {}

    public static void main(String[] arguments) throws Exception {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        Path project = Path.of(arguments[0]);
        JsonObject report = Json.parse(Files.readString(Path.of(arguments[1]))).asObject();
        // figrender prints PlantUML's banners instead of drawing them.
        StringBuilder printed = new StringBuilder();
        for (JsonValue diagnostic : report.get("diagnostics").asArray()) {
            printed.append(withoutSpaces(diagnostic.asObject().getString("message", "")));
        }

        int compared = 0;
        int differing = 0;
        for (JsonValue each : report.get("figures").asArray()) {
            JsonObject figure = each.asObject();
            String source = figure.getString("source", "");
            Contents stock = source.matches("(?i).*\\.(puml|plantuml|pu|wsd)")
                    ? drawWithStock(project.resolve(source))
                    : null;
            if (stock != null) {
                String difference = difference(stock, figure, project, printed.toString());
                compared++;
                if (!difference.isEmpty()) {
                    differing++;
                    System.out.println(source + ": " + difference);
                }
            }
        }
        System.out.println("stock draws " + compared + " sources; " + differing + " differ");
        System.exit(differing == 0 && compared > 0 ? 0 : 1);
    }

    private static String difference(
            Contents stock, JsonObject figure, Path project, String printed) throws Exception {
        if (figure.getString("state", "").equals("failed")) {
            return "only stock draws it";
        }
        Contents ours = new Contents();
        // After `newpage`, stock draws only the first page of some types of diagram.
        List<JsonValue> outputs = figure.get("outputs").asArray().values();
        for (JsonValue output : outputs.subList(0, Math.min(stock.pages, outputs.size()))) {
            ours.add(Files.readAllBytes(project.resolve(output.asString())));
        }
        // Lines break in other places with other fonts, so labels are sought in the whole text.
        // Chinese weekdays are shortened on purpose.
        String drawn = String.join("", ours.labels);
        List<String> lost = new ArrayList<>(stock.labels);
        lost.removeIf(label
                -> drawn.contains(label.replaceFirst("^周(?=.$)", "")) || printed.contains(label));
        return ((lost.isEmpty() ? "" : "labels only in stock's: " + lost + " ")
                + (stock.arrows == ours.arrows ? ""
                                               : "arrows: " + stock.arrows + " in stock's, "
                                        + ours.arrows + " in figrender's"))
                .trim();
    }

    /** Null if stock cannot draw it either. */
    private static Contents drawWithStock(Path source) {
        try {
            Contents contents = new Contents();
            String text = new String(Files.readAllBytes(source), UTF_8);
            // A formula has no labels, but a jar without JLaTeXMath draws its source as some.
            if (text.matches("(?s).*@start(math|latex).*")) {
                return contents;
            }
            contents.readsImages = !text.matches("(?s).*<(math|latex)>.*");
            for (BlockUml block :
                    new SourceStringReader(text, SFile.fromFile(source.getParent().toFile()))
                            .getBlocks()) {
                Diagram diagram = block.getDiagram();
                if (diagram instanceof PSystemError) {
                    return null;
                }
                for (int page = 0; page < diagram.getNbImages(); page++) {
                    ByteArrayOutputStream svg = new ByteArrayOutputStream();
                    if (diagram.exportDiagram(svg, page, new FileFormatOption(FileFormat.SVG))
                                    .getStatus()
                            != 0) {
                        return null;
                    }
                    contents.add(svg.toByteArray());
                    contents.pages++;
                }
            }
            return contents;
        } catch (Exception | StackOverflowError crash) {
            return null;
        }
    }

    private static String withoutSpaces(String text) {
        return text.replaceAll("[\\s\\u00A0]", "");
    }
}
