package figrender;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Drives PlantUML through one source, sending each page as it is drawn. */
final class Rendering {
    private final Job job;
    private final String source;
    private final String layout;
    private final List<String> preamble;
    private final List<String> includePath;

    /** Each name, then its value. */
    private final List<String> variables;

    private final boolean takesCensus;
    private final boolean draws;

    Rendering(Job job, Host.Message request) {
        this.job = job;
        source = request.string(2);
        layout = request.string(4);
        preamble = request.strings(5);
        includePath = request.strings(6);
        variables = request.strings(7);
        takesCensus = request.strings(8).contains("census");
        draws = request.strings(8).contains("pages");
    }

    List<Object> render() {
        Jar.set(Jar.type("TitledDiagram"), "FORCE_SMETANA", layout.equals("smetana"));
        List<Object> blocks = preprocess();
        job.words.load(job);
        for (Object block : blocks) {
            job.places.enterBlock(Jar.list(Jar.call(block, "getData")));
            checkEndIsReached(block);
            dropPreambleFromForeignText(block);
            Object diagram = Jar.call(block, "getDiagram");
            Failures.check(job, diagram);
            if (takesCensus) {
                Host.send(List.of("census", Census.of(diagram)));
            }
            if (!draws) {
                continue;
            }
            if (Failures.isBlank(diagram)) {
                Host.send(Places.describe(job.places.current(), "blank", "", ""));
            } else if (Jar.is(diagram, "PSystemDot")) {
                Host.send(Places.describe(
                        job.places.current(), "graph", Jar.get(diagram, "data"), ""));
            } else if (!Jar.is(diagram, "PSystemDefinition")) {
                draw(diagram);
            }
        }
        return List.of("done");
    }

    private List<Object> preprocess() {
        File file = new File(job.path);
        Object folder = Jar.make("security.SFile", file.getParent());
        Jar.call(Jar.call(Jar.type("FileSystem"), "getInstance"), "setCurrentDir", folder);
        Object defines = Jar.call(Jar.type("preproc.Defines"), "createEmpty");
        Jar.call(defines, "overrideFilename", file.getName());
        Jar.call(defines, "overrideDirPath", file.getParent());
        for (int i = 0; i < variables.size(); i += 2) {
            Jar.call(defines, "define", variables.get(i), List.of(variables.get(i + 1)), false);
        }
        System.setProperty("plantuml.include.path",
                String.join(File.pathSeparator, withPrefix(Files.ROOT + "/", includePath)));
        Object builder = Jar.make("BlockUmlBuilder",
                withPrefix("!include " + Files.ROOT + "/", preamble), StandardCharsets.UTF_8,
                defines, new StringReader(source), folder, job.path);
        return Jar.list(Jar.call(builder, "getBlockUmls"));
    }

    private static List<String> withPrefix(String prefix, List<String> paths) {
        return paths.stream().map(prefix::concat).collect(Collectors.toList());
    }

    /**
     * A comment, condition or macro that is left open swallows the rest, and PlantUML sees no
     * diagram.
     */
    private void checkEndIsReached(Object block) {
        List<Object> written = Jar.list(Jar.get(block, "rawSource"));
        Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object line : Jar.list(Jar.call(block, "getData"))) {
            reached.add(Jar.call(line, "getLocation"));
        }
        Places.Line opener = null;
        for (int i = written.size() - 1; i > 0; i--) {
            Places.Line line = new Places.Line(written.get(i), null);
            if (reached.contains(line.location())) {
                break;
            }
            boolean opens = line.text().trim().matches(
                    "(/'|!(if|while|foreach|procedure|function|unquoted|definelong|startsub)).*");
            opener = opens || opener == null ? line : opener;
        }
        if (opener != null) {
            throw job.fail(opener,
                    "something from here on is never closed, so the rest of the diagram is lost",
                    "look for a missing '/, !endif, !endprocedure or !endfunction");
        }
    }

    /**
     * A formula or a graph has no use for PlantUML's settings, and would take them for its own
     * text.
     */
    private void dropPreambleFromForeignText(Object block) {
        if (!preamble.isEmpty()
                && job.places.current().text().trim().matches(".start(math|latex|dot)\\b.*")) {
            Jar.list(Jar.call(block, "getData")).removeIf(job.places::isFromPreamble);
        }
    }

    private void draw(Object diagram) {
        // After `newpage`, some diagram types count only their first page.
        int pages = Jar.is(diagram, "NewpagedDiagram")
                ? Jar.list(Jar.call(diagram, "getDiagrams")).size()
                : (Integer) Jar.call(diagram, "getNbImages");
        Object format = Jar.make("FileFormatOption", Jar.get(Jar.type("FileFormat"), "SVG"), false);
        job.failures.drawing = true;
        for (int page = 0; page < pages; page++) {
            ByteArrayOutputStream svg = new ByteArrayOutputStream();
            Object image = Jar.call(diagram, "exportDiagram", svg, page, format);
            if ((Integer) Jar.call(image, "getStatus") != 0) {
                throw Failures.crash(job, (Throwable) Jar.call(image, "getRootCause"));
            }
            Host.send(Places.describe(job.places.current(), "page", svg.toByteArray(), ""));
        }
        job.failures.drawing = false;
    }
}
