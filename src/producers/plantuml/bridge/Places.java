package figrender;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Where in the user's files something happened. PlantUML's own locations name includes by how they
 * were written, if at all, and lose the call that expanded a macro.
 */
final class Places {
    private static final int LONGEST_CHAIN = 12;

    /** One of PlantUML's located lines, and the include or call that led to it. */
    static final class Line {
        final Object located;
        final Line parent;

        Line(Object located, Line parent) {
            this.located = located;
            this.parent = parent;
        }

        String text() {
            return (String) Jar.call(located, "getString");
        }

        Object location() {
            return Jar.call(located, "getLocation");
        }

        /** Below {@link Files#ROOT} if it is one of the project's files. */
        String path() {
            return location() == null ? "" : String.valueOf(Jar.call(location(), "getDescription"));
        }
    }

    /** All that the preprocessor has put out. */
    private final List<Line> output = new ArrayList<>();
    private Object context;
    private List<Object> contextOutput;
    private int taken;

    private Line executing;
    private Line firstToThrow;
    private Object command;
    private Line blockStart;
    private String subject;
    /** The file that the next reader will read. */
    String justOpened;
    /** The ID or number in the `!include file!ID` being executed. */
    String selector;

    /**
     * A block, an included file or the body of a macro. Failures are reported from the outermost.
     */
    static Object trackLines(Call call) {
        Places places = call.job.places;
        places.selector = null;
        try {
            return call.proceed();
        } catch (Throwable thrown) {
            if (places.firstToThrow == null && Jar.is(thrown, "EaterException")) {
                places.firstToThrow = new Line(Jar.call(thrown, "getLocation"), places.executing);
            }
            if (places.executing == null) {
                throw Failures.preprocessorError(call.job, places.firstToThrow, thrown);
            }
            throw thrown;
        }
    }

    static Object trackLine(Call call) {
        Places places = call.job.places;
        places.justOpened = null;
        places.selector = null;
        Object result = places.executeAt(call.arguments[1], call);
        places.selector = null;
        places.collectOutput(call.self, places.executing);
        return result;
    }

    /** Assignments and conditions are evaluated between lines, not as one. */
    static Object trackExpression(Call call) {
        return call.job.places.executeAt(call.arguments[0], call);
    }

    static Object trackCommand(Call call) {
        call.job.places.command = call.arguments[1];
        try {
            Failures.checkCommand(call.job, call.arguments[0]);
            return call.proceed();
        } finally {
            call.job.places.command = null;
        }
    }

    static Object nameReader(Call call) {
        Places places = call.job.places;
        if (places.justOpened != null) {
            call.arguments[1] = places.justOpened;
        }
        places.justOpened = null;
        return call.proceed();
    }

    /** A message for figrender that ends with the project's part of the chain, innermost first. */
    static List<Object> describe(Line line, String kind, Object first, String second) {
        List<Object> message = new ArrayList<>(List.of(kind, first, second));
        List<String> chain = new ArrayList<>();
        for (; line != null && chain.size() < LONGEST_CHAIN; line = line.parent) {
            String path = line.path();
            if (path.startsWith(Files.ROOT + "/")) {
                int number = (Integer) Jar.call(line.location(), "getPosition") + 1;
                String place = number + ":" + path.substring(Files.ROOT.length() + 1);
                if (!chain.contains(place)) {
                    chain.add(place);
                }
            }
        }
        message.addAll(chain);
        return message;
    }

    void enterBlock(List<Object> lines) {
        blockStart = lines.isEmpty() ? null : new Line(lines.get(0), null);
    }

    /** The best that is known about what PlantUML is working on. */
    Line current() {
        if (executing != null) {
            return executing;
        }
        if (subject != null) {
            return partOf(subject);
        }
        return command != null ? of(Jar.call(command, "getFirst")) : blockStart;
    }

    /**
     * While drawing PlantUML has no lines, so {@code work} is placed by some text that it is
     * about.
     */
    Object about(String text, Supplier<Object> work) {
        subject = text;
        try {
            return work.get();
        } finally {
            subject = null;
        }
    }

    /** The first line with one of these spellings, else the start of the diagram. */
    Line containing(String... spellings) {
        return first(line
                -> Arrays.stream(spellings).anyMatch(
                        spelling -> !spelling.isEmpty() && line.text().contains(spelling)));
    }

    Line matching(String expression) {
        return first(line -> line.text().trim().matches(expression));
    }

    /** The line that has {@code text}, or the first of the lines that it was joined from. */
    Line partOf(String text) {
        Line whole = containing(text);
        return whole != blockStart
                ? whole
                : first(line
                        -> !line.text().isBlank() && text.trim().startsWith(line.text().trim()));
    }

    /** The line at one of PlantUML's own locations. */
    Line at(Object location) {
        return first(line -> line.location() == location);
    }

    /** Whether the preamble brought this line, which so hangs from the block's first. */
    boolean isFromPreamble(Object located) {
        Line line = first(each -> each.located == located);
        while (line.parent != null && line.parent.location() != blockStart.location()) {
            line = line.parent;
        }
        return line.parent != null;
    }

    /**
     * One of the parser's lines. Those of an embedded diagram have no location, only their text.
     */
    Line of(Object located) {
        Line wanted = new Line(located, null);
        Line best = null;
        for (Line line : output) {
            if (line.location() == wanted.location()) {
                if (line.text().trim().equals(wanted.text().trim())) {
                    return line;
                }
                best = best != null ? best : line;
            }
        }
        return best != null ? best : containing(wanted.text().trim());
    }

    private Line first(Predicate<Line> test) {
        return output.stream().filter(test).findFirst().orElse(blockStart);
    }

    private Object executeAt(Object located, Call call) {
        Line line = new Line(located, executing);
        executing = line;
        try {
            return call.proceed();
        } catch (Throwable thrown) {
            firstToThrow = firstToThrow != null ? firstToThrow : line;
            throw thrown;
        } finally {
            executing = line.parent;
        }
    }

    private void collectOutput(Object from, Line parent) {
        if (from != context) {
            context = from;
            contextOutput = Jar.list(Jar.call(from, "getResultList"));
            taken = 0;
        }
        for (taken = Math.min(taken, contextOutput.size()); taken < contextOutput.size(); taken++) {
            output.add(new Line(contextOutput.get(taken), parent));
        }
    }
}
