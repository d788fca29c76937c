package figrender;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * All else that PlantUML would take from outside the project: URLs, programs, chance, variables.
 */
final class Outside {
    private Outside() {}

    static Object mapInclude(Call call) {
        String what = (String) call.proceed();
        int bang = what.lastIndexOf('!');
        return bang < 0 ? map(call.job, what)
                        : map(call.job, what.substring(0, bang)) + what.substring(bang);
    }

    static Object selectAndMapInclude(Call call) {
        String what = (String) mapInclude(call);
        call.job.places.selector =
                what.contains("!") ? what.substring(what.lastIndexOf('!') + 1) : null;
        return what;
    }

    static Object mapTheme(Call call) {
        String from = call.string(2);
        if (from != null) {
            String file = (from.endsWith("/") ? from : from + "/") + "puml-theme-" + call.string(1)
                    + ".puml";
            String mapped = map(call.job, file);
            if (!mapped.equals(file)) {
                call.arguments[2] = mapped.substring(0, mapped.lastIndexOf('/'))
                        + (mapped.startsWith("<") ? ">" : "");
            }
            // PlantUML would stumble over a missing file with a NullPointerException.
            if (!mapped.startsWith("<")
                    && Jar.call(call.arguments[0], "getInputFile", mapped) == null) {
                return null;
            }
        }
        return call.proceed();
    }

    /** A URL becomes the file or {@code <library/file>} that `[plantuml.remote]` gives for it. */
    static String map(Job job, String name) {
        if (!name.startsWith("http:") && !name.startsWith("https:")) {
            return name;
        }
        String target = job.ask("remote", name).string(1);
        return target.startsWith("<") ? target : Files.ROOT + "/" + target;
    }

    /** Every URL that PlantUML would open is made here first. */
    static Object refuseUrl(Call call) {
        throw call.job.fail(call.job.places.containing(call.string(0)),
                "figrender never fetches a URL, and cannot map one here: " + call.string(0),
                "copy the file into the project, and name it by a relative path");
    }

    /** figrender runs dot itself, and so knows which figures need it and when it fails. */
    static Object runDot(Call call) throws IOException {
        boolean asksVersion = Arrays.asList((String[]) Jar.get(call.self, "cmd")).contains("-V");
        Host.Message answer =
                asksVersion ? call.job.ask("dot-version") : call.job.ask("dot", call.arguments[0]);
        Jar.set(call.self, "out", answer.string(1));
        if (call.arguments[1] != null) {
            ((OutputStream) call.arguments[1]).write(answer.fields[1]);
        }
        return Jar.call(Jar.type("dot.ProcessState"), "TERMINATED_OK");
    }

    static Object refuseRandom(Call call) {
        throw call.job.fail(call.job.places.current(),
                "%random would draw another picture every time", "write the value that you want");
    }

    /** Some of the jar's own themes ask, and their user can do nothing about it: nothing is set. */
    static Object refuseEnvironment(Call call) {
        if (!call.job.places.current().path().startsWith(Files.ROOT)) {
            return Files.value("");
        }
        throw call.job.fail(call.job.places.current(),
                "%getenv would make the picture depend on the machine",
                "set a variable in a file, and !include that");
    }
}
