package figrender;

/** Mends faults of PlantUML's own, each of which would spoil a picture. */
final class Repairs {
    private int labelNodes;

    /**
     * When it only looks for a picture's limits, PlantUML asks an embedded diagram or a formula for
     * pixels. Then this draws nothing, as large as the thing is.
     */
    static Object drawOrTakeRoom(Call call) {
        Object graphics = call.arguments[0];
        if ((Boolean) Jar.call(graphics, "matchesProperty", "SVG")) {
            return call.proceed();
        }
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
