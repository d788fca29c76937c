package figrender;

/** One intercepted call of a PlantUML method. */
public final class Call {
    private static final Hook[] HOOKS = Hook.values();

    /** Null for a static method. */
    final Object self;
    /** A handler may change these before it proceeds. */
    final Object[] arguments;
    final Job job = Job.current();
    private final Hook hook;

    private Call(Hook hook, Object self, Object[] arguments) {
        this.hook = hook;
        this.self = self;
        this.arguments = arguments;
    }

    /** The whole body of every patched method. */
    public static Object dispatch(int hook, Object self, Object[] arguments) throws Throwable {
        return HOOKS[hook].handler.handle(new Call(HOOKS[hook], self, arguments));
    }

    /** Runs PlantUML's own version of the method. */
    Object proceed() {
        return Jar.call(self != null ? self : Jar.type(hook.type), hook.originalName(), arguments);
    }

    String string(int index) {
        return (String) arguments[index];
    }
}
