package figrender;

/** Mends faults of PlantUML's own, each of which would spoil a picture. */
final class Repairs {
    private int labelNodes;

    /** When it only looks for a picture's limits, PlantUML asks for a PNG that it never drew. */
    static Object drawEmbedded(Call call) {
        return (Boolean) Jar.call(call.arguments[0], "matchesProperty", "SVG") ? call.proceed()
                                                                               : takeRoom(call);
    }

    /** In place of a `drawU`: draws nothing, as large as the thing is. */
    static Object takeRoom(Call call) {
        Object graphics = call.arguments[0];
        Object size =
                Jar.call(call.self, "calculateDimension", Jar.call(graphics, "getStringBounder"));
        return Jar.call(graphics, "draw",
                Jar.make("klimt.shape.UEmpty", Jar.call(size, "getWidth"),
                        Jar.call(size, "getHeight")));
    }

    /** PlantUML tells these apart by the millisecond in which they were made. */
    static Object nameLabelNode(Call call) {
        return ((String) call.proceed()).replaceFirst("\\d+$", "") + ++call.job.repairs.labelNodes;
    }
}
