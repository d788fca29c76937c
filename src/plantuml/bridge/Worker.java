package figrender;

import java.util.List;

/** Renders one source after another until its standard input closes. */
public final class Worker {
    private static final long STACK_BYTES = 16L << 20;

    private Worker() {}

    public static void main(String[] arguments) {
        // Standard output carries the protocol, and PlantUML prints there for `!log`.
        System.setOut(System.err);
        System.setErr(Failures.watchForStackTraces(System.err));
        Thread thread = new Thread(null, Worker::serve, "worker", STACK_BYTES);
        thread.start();
    }

    private static void serve() {
        Host.send(new Job("", "").attempt(Worker::greeting));
        while (true) {
            Host.Message request = Host.receive();
            Job job = new Job(request.string(1), request.string(3));
            Host.send(
                    job.attempt(() -> Rendering.render(job, request.string(2), request.string(4))));
        }
    }

    private static List<Object> greeting() {
        // Proves that the patched classes, and not the jar's own, are the ones in use.
        Jar.call(Jar.type(Hook.TOOLTIP.type), Hook.TOOLTIP.originalName(), "");
        return List.of("ready", Jar.call(Jar.type("version.Version"), "versionString"),
                System.getProperty("java.version"));
    }
}
