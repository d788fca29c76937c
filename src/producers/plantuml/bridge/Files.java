package figrender;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.swing.ImageIcon;

/**
 * PlantUML's file system. It sees the project at a made-up place and gets every byte from
 * figrender, which keeps reads inside the root, decodes text and records what was read or looked
 * for.
 */
final class Files {
    static final String ROOT = "/project-root";

    private final Map<String, Host.Message> probes = new HashMap<>();
    /** Set while %load_json reads a file whose encoding it was told. */
    private String encoding = "";

    static Object isAllowed(Call call) {
        Path path = resolve(call.self);
        if (!path.startsWith(ROOT)) {
            throw call.job.fail(call.job.places.current(), "this reads a file outside the project",
                    "copy the file into the project, and name it by a relative path");
        }
        return true;
    }

    static Object exists(Call call) {
        return (Boolean) isAllowed(call) && !kindOf(resolve(call.self)).equals("absent");
    }

    static Object isFile(Call call) {
        return (Boolean) isAllowed(call) && kindOf(resolve(call.self)).equals("file");
    }

    /** PlantUML also asks this about folders of its own, which is no fault of the source. */
    static Object isFolder(Call call) {
        return kindOf(resolve(call.self)).equals("folder");
    }

    /** Includes of a linked file are found beside its target, as PlantUML would find them. */
    static Object parent(Call call) {
        return Jar.make("nio.NFolderRegular",
                Paths.get(ROOT, probe(resolve(call.self)).string(1)).getParent());
    }

    static Object open(Call call) {
        if (!(Boolean) isFile(call)) {
            return null;
        }
        Path path = resolve(call.self);
        String name = path.toString().toLowerCase();
        boolean isBinary = name.endsWith(".zip") || name.endsWith(".jar") || name.endsWith(".webp");
        call.job.places.justOpened = path.toString();
        if (call.job.places.selector != null) {
            return new ByteArrayInputStream(selectedBlock(call.job, path));
        }
        Host.Message answer = isBinary
                ? call.job.ask("bytes", relative(path))
                : call.job.ask("text", relative(path), call.job.files.encoding);
        return new ByteArrayInputStream(answer.fields[1]);
    }

    /** PlantUML ignores the ID of `!include file!ID`, so it is given only the diagram wanted. */
    private static byte[] selectedBlock(Job job, Path path) {
        Host.Message answer = job.ask("block", relative(path), job.places.selector);
        if (answer.string(0).equals("absent")) {
            throw job.fail(job.places.current(),
                    "that file has no diagram '" + job.places.selector + "'",
                    "name one with @startuml(id=NAME), or count them from 0");
        }
        return answer.fields[1];
    }

    static Object openReader(Call call) {
        InputStream stream = (InputStream) open(call);
        return stream == null
                ? null
                : new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8));
    }

    static Object readImage(Call call) {
        if (!(Boolean) isFile(call)) {
            return null;
        }
        Path path = resolve(call.self);
        if (path.toString().endsWith(".webp")) {
            return Jar.call(call.self, "readWebp");
        }
        byte[] bytes = call.job.ask("bytes", relative(path)).fields[1];
        return isWholeImage(bytes) ? Jar.call(
                       Jar.type("security.SecurityUtils"), "readRasterImage", new ImageIcon(bytes))
                                   : null;
    }

    /** ImageIcon, which PlantUML uses, would draw what there is of a file that was cut short. */
    private static boolean isWholeImage(byte[] bytes) {
        try {
            return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)))
                    != null;
        } catch (IOException damaged) {
            return false;
        }
    }

    /**
     * PlantUML looks in its working directory, which is the root for a script and the source's
     * folder for an editor.
     */
    static Object testFile(Call call) {
        String name = Jar.list(call.arguments[3]).get(0).toString();
        boolean found = (Boolean) Jar.call(
                Jar.make("security.SFile", besideSource(call.job, name).toString()), "exists");
        return found || !kindOf(Paths.get(ROOT).resolve(name).normalize()).equals("absent")
                ? value(1)
                : value(0);
    }

    static Object loadJson(Call call) {
        List<Object> values = new ArrayList<>(Jar.list(call.arguments[3]));
        values.set(0, value(Outside.map(call.job, values.get(0).toString())));
        call.job.files.encoding = values.size() > 2 ? values.remove(2).toString() : "";
        call.arguments[3] = values;
        try {
            return call.proceed();
        } finally {
            call.job.files.encoding = "";
        }
    }

    static Object defaultJson(Call call) {
        List<Object> values = Jar.list(call.arguments[0]);
        if (values.size() == 1) {
            throw call.job.fail(call.job.places.current(),
                    "%load_json cannot read " + shown(values.get(0).toString()),
                    "paths are relative to the source; if the file may be missing, give a default as the second argument");
        }
        return call.proceed();
    }

    /** PlantUML caches skins by name alone, so only its own may go through that cache. */
    static Object loadSkin(Call call) {
        String name = call.string(0);
        boolean isLocal = !kindOf(Paths.get(ROOT).resolve(name).normalize()).equals("absent")
                || !kindOf(besideSource(call.job, name)).equals("absent");
        return isLocal ? Jar.call(Jar.type(Hook.SKIN.type), "loadSkinSlow", name) : call.proceed();
    }

    /** Text from PlantUML, without the made-up root. */
    static String shown(String text) {
        return text.replace(ROOT + "/", "");
    }

    /** A value of the preprocessor. */
    static Object value(Object value) {
        return Jar.call(Jar.type("tim.expression.TValue"),
                value instanceof Integer ? "fromInt" : "fromString", value);
    }

    private static Path besideSource(Job job, String name) {
        return Paths.get(job.path).resolveSibling(name).normalize();
    }

    private static Path resolve(Object file) {
        return Paths.get(ROOT).resolve(((File) Jar.get(file, "internal")).getPath()).normalize();
    }

    private static String relative(Path path) {
        return path.getNameCount() == 1 ? "." : path.subpath(1, path.getNameCount()).toString();
    }

    private static String kindOf(Path path) {
        return path.startsWith(ROOT) ? probe(path).string(0) : "absent";
    }

    private static Host.Message probe(Path path) {
        Job job = Job.current();
        return job.files.probes.computeIfAbsent(relative(path), key -> job.ask("probe", key));
    }
}
