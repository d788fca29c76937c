package figrender;

import java.io.PrintStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns what PlantUML would draw as a complaint, or silently leave out, into an error with a
 * place.
 */
final class Failures {
    private static final String DEFINE_SPRITE =
            "define it with `sprite`, or include the library that has it";
    private static final String DRAW_IT_ELSEWHERE =
            "draw it with its own tool, and keep the result as an SVG source or run that tool as a generator";

    /** Diagram classes whose picture depends on more than the source, with the reason. */
    private static final Map<String, String> REFUSED =
            Map.of("PSystemDitaa", "ditaa draws pixels with the machine's own fonts",
                    "PSystemVersion", "this describes the machine that draws it", "PSystemLicense",
                    "this describes the jar that draws it", "PSystemListFonts",
                    "this lists the machine's own fonts");

    /** Kinds of diagram that are often written after @startuml, with the lines that show them. */
    private static final Map<String, String> OWN_STARTS = Map.ofEntries(Map.entry("salt", "salt"),
            Map.entry("ditaa", "ditaa\\s*(\\(.*|-.*)?"), Map.entry("jcckit", "jcckit\\s*(\\(.*)?"),
            Map.entry("nwdiag", "nwdiag\\s*\\{?"), Map.entry("packetdiag", "packetdiag\\s*\\{?"),
            Map.entry("dot", "(strict\\s+)?(di)?graph(\\s+(\\w+|\"[^\"]*\"))?\\s*\\{.*"),
            Map.entry("gantt",
                    "(project starts|(print|project)scale"
                            + "|\\[.+\\]\\s+(lasts|requires|starts|happens))\\s.*"));

    private final Map<Object, Places.Line> warningPlaces = new HashMap<>();
    private Throwable lastSwallowed;
    private String badJsonLine = "";
    boolean drawing;

    /**
     * Also sees the diagrams embedded with {{ }}, whose errors would become part of the picture.
     */
    static Object checkDiagram(Call call) {
        Object diagram = call.proceed();
        check(call.job, diagram);
        if (call.job.failures.drawing && isBlank(diagram)) {
            throw call.job.fail(call.job.places.containing("{{"), "an embedded diagram is empty",
                    "remove its {{ and }}");
        }
        return diagram;
    }

    static void check(Job job, Object diagram) {
        Places places = job.places;
        String refusal = REFUSED.get(diagram.getClass().getSimpleName());
        if (refusal != null) {
            throw job.fail(job.failures.drawing ? places.containing("{{") : places.current(),
                    refusal + ", so it cannot be reproduced", DRAW_IT_ELSEWHERE);
        }
        if (Jar.is(diagram, "PSystemSudoku")
                && places.current() == places.matching("(?i)sudoku\\s+\\w+")) {
            throw job.fail(places.matching("(?i)sudoku"),
                    "a sudoku with no seed would be another one every time",
                    "give it one, as in `sudoku 45azkdf4sqq`");
        }
        if (Jar.is(diagram, "PSystemUnsupported")) {
            throw job.fail(places.current(),
                    "this version of PlantUML does not know this kind of diagram",
                    "check the spelling of @start…");
        }
        if (Jar.is(diagram, "PSystemError") && !isBlank(diagram)) {
            throw syntaxError(job, places.of(Jar.call(diagram, "getLastLine")), messageOf(diagram));
        }
        if (Jar.is(diagram, "JsonDiagram") && Jar.get(diagram, "root") == null) {
            Throwable cause = job.failures.lastSwallowed;
            String reason =
                    cause == null || cause.getMessage() == null ? "" : ": " + cause.getMessage();
            throw job.fail(places.containing(job.failures.badJsonLine),
                    "PlantUML cannot read this data" + reason.replaceFirst(" at \\d+:\\d+$", ""),
                    "check its quotes, commas and brackets");
        }
    }

    static void checkCommand(Job job, Object command) {
        if (Jar.is(command, "CommandHelpFont")) {
            throw job.fail(job.places.current(),
                    "this lists the machine's own fonts, so it cannot be reproduced",
                    "fonts/README.md lists figrender's");
        }
    }

    static boolean isBlank(Object diagram) {
        return Jar.is(diagram, "PSystemWelcome")
                || (Jar.is(diagram, "PSystemError")
                        && messageOf(diagram).startsWith("Empty description"));
    }

    static Error preprocessorError(Job job, Places.Line line, Throwable thrown) {
        if (!Jar.is(thrown, "EaterException")) {
            return crash(job, line, thrown);
        }
        String message = Files.shown(String.valueOf(thrown.getMessage()));
        if (line != null && line.text().trim().matches("!include\\w*\\s*<.*")) {
            return job.fail(line, "PlantUML's standard library has no such file",
                    "see https://plantuml.com/stdlib");
        }
        boolean aboutFile = message.startsWith("cannot include") || message.contains("theme");
        return job.fail(line, message,
                aboutFile
                        ? "check the spelling, also after a !; a path is relative to the file that names it"
                        : "see https://plantuml.com/preprocessing");
    }

    static Error crash(Job job, Throwable thrown) {
        return crash(job, job.places.current(), thrown);
    }

    /** While drawing, whatever PlantUML catches and logs is a part of the picture lost. */
    static Object swallowed(Call call) {
        noteSwallowed(call.job, (Throwable) call.arguments[0]);
        return null;
    }

    /** The same goes for what it only prints. */
    static PrintStream watchForStackTraces(PrintStream errors) {
        return new PrintStream(errors, true) {
            @Override
            public void println(Object line) {
                if (line instanceof Throwable) {
                    noteSwallowed(Job.current(), (Throwable) line);
                }
                super.println(line);
            }
        };
    }

    static Object noteJsonError(Call call) {
        try {
            return call.proceed();
        } catch (RuntimeException thrown) {
            if (Jar.is(thrown, "ParseException")) {
                String[] lines = call.string(0).split("\n");
                int line = (Integer) Jar.get(Jar.call(thrown, "getLocation"), "line");
                call.job.failures.badJsonLine =
                        line >= 1 && line <= lines.length ? lines[line - 1].trim() : "";
                call.job.failures.lastSwallowed = thrown;
            }
            throw thrown;
        }
    }

    static Object checkImage(Call call) {
        String source = call.string(1);
        return call.job.places.about(source, () -> {
            call.arguments[1] = Outside.map(call.job, source);
            Object atom = call.proceed();
            if (Jar.is(atom, "AtomText")) {
                throw call.job.fail(call.job.places.current(),
                        source.startsWith("data:")
                                ? "cannot decode an embedded image"
                                : "cannot read the image " + Files.shown(call.string(1)),
                        "it must exist and be PNG, JPEG, GIF or SVG; a path is relative to the source");
            }
            return atom;
        });
    }

    static Object checkSprite(Call call) {
        return checkAdded(call, "sprite", "$", DEFINE_SPRITE);
    }

    static Object checkStereotypeSprite(Call call) {
        Object sprite = call.proceed();
        Object name = Jar.get(Jar.get(call.self, "decoration"), "spriteName");
        if (sprite == null && name != null && call.arguments[0] != null) {
            throw call.job.fail(call.job.places.containing("$" + name),
                    "there is no sprite named '" + name + "'", DEFINE_SPRITE);
        }
        return sprite;
    }

    static Object checkIcon(Call call) {
        return checkAdded(call, "icon", "&", "see https://plantuml.com/openiconic");
    }

    static Object checkEmoji(Call call) {
        return checkAdded(call, "emoji", ":", "write the emoji itself instead of its name");
    }

    /** PlantUML would leave out an arrow for which dot gave no route. */
    static Object checkArrow(Call call) {
        call.proceed();
        Object link = Jar.get(call.self, "link");
        if (Jar.get(call.self, "dotPath") == null && !(Boolean) Jar.call(link, "isInvis")) {
            throw call.job.fail(call.job.places.at(Jar.call(link, "getLocation")),
                    "Graphviz found no route for this arrow, so it would be missing from the picture",
                    "change its direction or length, move its ends into one package, or try `!pragma layout smetana`");
        }
        return null;
    }

    static Object noteWarning(Call call) {
        Places places = call.job.places;
        call.job.failures.warningPlaces.computeIfAbsent(
                call.arguments[0], warning -> places.current());
        return call.proceed();
    }

    /** The banner goes to the terminal instead of into the picture. */
    static Object reportBanner(Call call) {
        for (Object warning : (Collection<?>) call.arguments[1]) {
            StringBuilder message = new StringBuilder("PlantUML says:");
            for (Object line : Jar.list(Jar.call(warning, "getMessage"))) {
                message.append(' ').append(line);
            }
            Host.send(Places.describe(call.job.failures.warningPlaces.get(warning), "warning",
                    message.toString().trim(), ""));
        }
        return call.arguments[0];
    }

    private static void noteSwallowed(Job job, Throwable thrown) {
        if (job.failures.drawing || thrown instanceof Error) {
            throw crash(job, thrown);
        }
        job.failures.lastSwallowed = thrown;
    }

    private static Object checkAdded(Call call, String kind, String sigil, String hint) {
        List<Object> atoms = Jar.list(Jar.get(call.self, "atoms"));
        int before = atoms.size();
        call.proceed();
        if (atoms.size() == before || Jar.is(atoms.get(before), "AtomText")) {
            throw call.job.fail(call.job.places.containing(sigil + call.string(0)),
                    "there is no " + kind + " named '" + call.string(0) + "'", hint);
        }
        return null;
    }

    private static String messageOf(Object error) {
        return (String) Jar.call(Jar.call(error, "getFirstError"), "getError");
    }

    private static Error syntaxError(Job job, Places.Line line, String report) {
        String[] parts = report.split(" ?\\(Assumed diagram type: |\\)$");
        if (parts[0].startsWith("You should send a mail")) {
            return crash(job, line, job.failures.lastSwallowed);
        }
        if (parts[0].contains("instead of @start")) {
            return job.fail(job.places.current(), parts[0], "change its @end line to match");
        }
        if (!parts[0].contains("Syntax Error")) {
            boolean aboutFile = parts[0].matches("(?is).*\\b(file|read|load|open|import)\\b.*");
            return job.fail(line, Files.shown(parts[0]),
                    aboutFile ? "check its name; a path is relative to the source"
                              : "check this line against those above it");
        }
        String kind = kindWithOwnStart(job, line);
        if (kind != null) {
            return job.fail(line, "PlantUML does not read this kind of diagram after @startuml",
                    "put it between @start" + kind + " and @end" + kind
                            + (kind.equals("salt") ? ", without the line `salt`" : ""));
        }
        String reading = report.contains("(Assumed")
                ? "PlantUML read the lines above as a diagram of type '" + parts[1] + "'; "
                : "";
        return job.end(Places.describe(line, "syntax",
                Files.shown(parts[0].replace("Syntax Error?", "syntax error")),
                reading + "look for a typo, a full-width colon or quote where ASCII is needed, or a block that is not closed"));
    }

    /** Null unless this line, which PlantUML could not read, belongs after another @start. */
    private static String kindWithOwnStart(Job job, Places.Line line) {
        if (line == null || !job.places.current().text().contains("startuml")) {
            return null;
        }
        return OWN_STARTS.keySet()
                .stream()
                .filter(kind -> line.text().trim().matches("(?i)" + OWN_STARTS.get(kind)))
                .findAny()
                .orElse(null);
    }

    private static Error crash(Job job, Places.Line line, Throwable thrown) {
        // These can leave a class half initialised, so figrender replaces the worker.
        if (thrown instanceof StackOverflowError) {
            // Any line can be the last straw. The one that led to it is the include or call.
            Places.Line cause = line != null && line.parent != null ? line.parent : line;
            return job.end(Places.describe(cause, "exhausted", "PlantUML recursed without end",
                    "does a file include itself, or a function call itself?"));
        }
        if (thrown instanceof OutOfMemoryError) {
            return job.end(Places.describe(line, "exhausted", "PlantUML ran out of memory",
                    "split the diagram, or look for a loop that keeps growing a string"));
        }
        String cause = thrown == null ? "" : thrown + " " + thrown.getCause();
        if (cause.contains("UnsupportedClassVersionError")) {
            return job.fail(job.places.containing("elk"),
                    "this is Java " + Runtime.version().feature()
                            + ", which is too old for the ELK in this PlantUML jar",
                    "point JAVA_HOME at Java 21 or later, or remove `!pragma layout elk`");
        }
        if (cause.matches("(?s).*org.eclipse.elk.*")) {
            return job.fail(job.places.containing("elk"), "this PlantUML jar has no ELK",
                    "remove `!pragma layout elk`, or point PLANTUML_JAR at PlantUML's own jar");
        }
        String where = thrown == null || thrown.getStackTrace().length == 0
                ? ""
                : " in " + thrown.getStackTrace()[0].getFileName();
        return job.fail(line,
                "PlantUML crashed on this diagram" + (thrown == null ? "" : ": " + thrown + where),
                "this is a fault in PlantUML; remove parts of the diagram to find what sets it off");
    }
}
