package figrender;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Drives PlantUML through one source, sending each page as it is drawn. */
final class Rendering {
    private Rendering() {}

    static List<Object> render(Job job, String source, String layout) {
        Jar.set(Jar.type("TitledDiagram"), "FORCE_SMETANA", layout.equals("smetana"));
        for (Object block : preprocess(job, source)) {
            job.places.enterBlock(Jar.list(Jar.call(block, "getData")));
            checkEndIsReached(job, block);
            Object diagram = Jar.call(block, "getDiagram");
            Failures.check(job, diagram);
            if (Failures.isBlank(diagram)) {
                Host.send(Places.describe(job.places.current(), "blank", "", ""));
            } else if (!Jar.is(diagram, "PSystemDefinition")) {
                draw(job, diagram);
            }
        }
        return List.of("done");
    }

    private static List<Object> preprocess(Job job, String source) {
        File file = new File(job.path);
        Object folder = Jar.make("security.SFile", file.getParent());
        Jar.call(Jar.call(Jar.type("FileSystem"), "getInstance"), "setCurrentDir", folder);
        Object defines = Jar.call(Jar.type("preproc.Defines"), "createEmpty");
        Jar.call(defines, "overrideFilename", file.getName());
        Jar.call(defines, "overrideDirPath", file.getParent());
        Object builder = Jar.make("BlockUmlBuilder", new ArrayList<String>(),
                StandardCharsets.UTF_8, defines, new StringReader(source), folder, job.path);
        return Jar.list(Jar.call(builder, "getBlockUmls"));
    }

    /**
     * A comment, condition or macro that is left open swallows the rest, and PlantUML sees no
     * diagram.
     */
    private static void checkEndIsReached(Job job, Object block) {
        List<Object> source = Jar.list(Jar.get(block, "rawSource"));
        Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object line : Jar.list(Jar.call(block, "getData"))) {
            reached.add(Jar.call(line, "getLocation"));
        }
        Places.Line opener = null;
        for (int i = source.size() - 1; i > 0; i--) {
            Places.Line line = new Places.Line(source.get(i), null);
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

    private static void draw(Job job, Object diagram) {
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
