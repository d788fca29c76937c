package figrender;

import java.util.List;

/** Typesets the formulas of one spec after another. It needs nothing of PlantUML's jar. */
public final class FormulaWorker {
    private FormulaWorker() {}

    public static void main(String[] arguments) {
        // Standard output carries the protocol.
        System.setOut(System.err);
        while (true) {
            Host.Message request = Host.receive();
            Job job = new Job("", "");
            Host.send(job.attempt(() -> typeset(job, request.strings(1))));
        }
    }

    private static List<Object> typeset(Job job, List<String> sources) {
        for (String source : sources) {
            Host.send(job.formulas.typeset(source, source).toMessage());
        }
        return List.of("done");
    }
}
