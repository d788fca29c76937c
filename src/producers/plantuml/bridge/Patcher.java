package figrender;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes a small jar of PlantUML's classes with the hooks in place, to stand before the real jar on
 * the class path. Doing this once, ahead of time, lets the JVM keep them in its class-data archive.
 */
public final class Patcher extends ClassVisitor {
    /** The exit status that figrender tells from a failure of Java itself. */
    private static final int UNUSABLE_JAR = 3;

    private final String type;
    private final List<Hook> hooks;
    private final Determinism.Needs needs;
    private final Set<Hook> missing;
    private boolean changed;

    private Patcher(ClassWriter writer, String type, List<Hook> hooks, Determinism.Needs needs,
            Set<Hook> missing) {
        super(Opcodes.ASM9, writer);
        this.type = type;
        this.hooks = hooks;
        this.needs = needs;
        this.missing = missing;
    }

    /** Takes PlantUML's jar and the jar to write. If it is unusable, prints why. */
    public static void main(String[] arguments) {
        Set<Hook> missing = Collections.synchronizedSet(EnumSet.allOf(Hook.class));
        try (ZipFile jar = new ZipFile(arguments[0]);
                ZipOutputStream patched = new ZipOutputStream(
                        new BufferedOutputStream(new FileOutputStream(arguments[1])))) {
            patched.setLevel(Deflater.NO_COMPRESSION);
            List<? extends ZipEntry> entries = Collections.list(jar.entries());
            byte[][] classes = entries.parallelStream()
                                       .map(entry -> patch(jar, entry, missing))
                                       .toArray(byte[][] ::new);
            for (int i = 0; i < classes.length; i++) {
                if (classes[i] != null) {
                    patched.putNextEntry(new ZipEntry(entries.get(i).getName()));
                    patched.write(classes[i]);
                }
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException failure) {
            exit("it cannot be read: " + failure.getMessage());
        }
        missing.removeIf(Hook::isOptional);
        if (!missing.isEmpty()) {
            Hook first = missing.iterator().next();
            exit("it lacks " + missing.size() + " of the " + Hook.values().length
                    + " methods that figrender hooks, such as " + first.type + "."
                    + first.method.split("\\\\")[0]);
        }
    }

    private static void exit(String reason) {
        System.out.println(reason);
        System.exit(UNUSABLE_JAR);
    }

    private static byte[] read(ZipFile jar, ZipEntry entry) {
        try (InputStream bytes = jar.getInputStream(entry)) {
            return bytes.readNBytes((int) entry.getSize());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Null for what needs no change. */
    private static byte[] patch(ZipFile jar, ZipEntry entry, Set<Hook> missing) {
        if (!entry.getName().startsWith("net/") || !entry.getName().endsWith(".class")) {
            return null;
        }
        String type =
                entry.getName().replace(".class", "").replace('/', '.').replace(Jar.PACKAGE, "");
        List<Hook> hooks = new ArrayList<>(List.of(Hook.values()));
        hooks.removeIf(hook -> !hook.type.equals(type));
        byte[] classFile = read(jar, entry);
        Determinism.Needs needs =
                new Determinism.Needs(type, new String(classFile, StandardCharsets.ISO_8859_1));
        if (hooks.isEmpty() && !needs.clock && !needs.order && !Shortcuts.areFor(type)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Patcher patcher = new Patcher(writer, type, hooks, needs, missing);
        new ClassReader(classFile).accept(patcher, 0);
        return patcher.changed ? writer.toByteArray() : null;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        for (Hook hook : hooks) {
            boolean matches = name.equals(hook.method) || (name + descriptor).matches(hook.method);
            if (matches && (access & Opcodes.ACC_SYNTHETIC) == 0) {
                missing.remove(hook);
                changed = true;
                MethodVisitor code =
                        super.visitMethod(access, name, descriptor, signature, exceptions);
                writeDispatch(new GeneratorAdapter(code, access, name, descriptor), hook);
                return visitBody(access, hook.originalName(), descriptor, signature, exceptions);
            }
        }
        return visitBody(access, name, descriptor, signature, exceptions);
    }

    private MethodVisitor visitBody(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        Runnable onChange = () -> changed = true;
        MethodVisitor code =
                new Determinism(super.visitMethod(access, name, descriptor, signature, exceptions),
                        needs, onChange);
        return Shortcuts.areFor(type) ? new Shortcuts(code, onChange) : code;
    }

    /** Writes {@code return (Result) Call.dispatch(hook, this, new Object[] {arguments})}. */
    private static void writeDispatch(GeneratorAdapter code, Hook hook) {
        code.visitCode();
        code.push(hook.ordinal());
        if ((code.getAccess() & Opcodes.ACC_STATIC) != 0) {
            code.visitInsn(Opcodes.ACONST_NULL);
        } else {
            code.loadThis();
        }
        code.loadArgArray();
        code.invokeStatic(Type.getObjectType("figrender/Call"),
                Method.getMethod("Object dispatch(int, Object, Object[])"));
        code.unbox(code.getReturnType());
        code.returnValue();
        code.endMethod();
    }
}
