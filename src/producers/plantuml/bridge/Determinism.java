package figrender;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Rewrites a method so that neither the clock nor the addresses of objects can reach a picture. */
final class Determinism extends MethodVisitor {
    /** What a class needs. A quick look at its bytes spares most from being parsed. */
    static final class Needs {
        final boolean clock;
        final boolean order;

        Needs(String type, String classFile) {
            clock = CLOCK_PACKAGES.stream().anyMatch(type::startsWith);
            // Only tables keyed by PlantUML's own objects. The preprocessor's are hashed by value,
            // and C4 relies on their order to choose between overloads.
            order = !type.startsWith("tim.")
                    && (classFile.contains("Map<Lnet/") || classFile.contains("Set<Lnet/"));
        }
    }

    /** Where reading the clock can change a picture. Elsewhere it only times things for the log. */
    private static final List<String> CLOCK_PACKAGES =
            List.of("tim.builtin.", "project.", "gantt.", "chronology.", "sudoku.");

    /**
     * Some diagrams are drawn in the order of a hash table keyed by identity, which differs from
     * run to run. These keep the order of insertion.
     */
    private static final Map<String, String> ORDERED = Map.of("java/util/HashMap",
            "java/util/LinkedHashMap", "java/util/HashSet", "java/util/LinkedHashSet");

    private final Needs needs;
    private final Runnable onChange;
    /** Tables made but not yet constructed; a constructor call beyond these is a subclass's own. */
    private int pendingTables;

    Determinism(MethodVisitor next, Needs needs, Runnable onChange) {
        super(Opcodes.ASM9, next);
        this.needs = needs;
        this.onChange = onChange;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        boolean makesTable = needs.order && opcode == Opcodes.NEW && ORDERED.containsKey(type);
        if (makesTable) {
            pendingTables++;
            onChange.run();
        }
        super.visitTypeInsn(opcode, makesTable ? ORDERED.get(type) : type);
    }

    @Override
    public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (pendingTables > 0 && name.equals("<init>") && ORDERED.containsKey(owner)) {
            pendingTables--;
            super.visitMethodInsn(opcode, ORDERED.get(owner), name, descriptor, false);
        } else if (!needs.clock || !redirectClock(opcode, owner, name, descriptor)) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
    }

    /** Sends every way of asking the time to {@link Clock}. False for any other call. */
    private boolean redirectClock(int opcode, String owner, String name, String descriptor) {
        if (owner.equals("java/lang/System") && name.equals("currentTimeMillis")) {
            callClock("millis", "()J");
        } else if (owner.equals("java/util/Date") && name.equals("<init>")
                && descriptor.equals("()V")) {
            callClock("millis", "()J");
            super.visitMethodInsn(opcode, owner, name, "(J)V", false);
        } else if (owner.startsWith("java/time/") && name.equals("now")) {
            if (!descriptor.startsWith("()")) {
                super.visitInsn(Opcodes.POP);
            }
            callClock("fixed", "()Ljava/time/Clock;");
            super.visitMethodInsn(opcode, owner, name, "(Ljava/time/Clock;)L" + owner + ";", false);
        } else {
            return false;
        }
        return true;
    }

    private void callClock(String name, String descriptor) {
        onChange.run();
        super.visitMethodInsn(Opcodes.INVOKESTATIC, "figrender/Clock", name, descriptor, false);
    }
}
