package figrender;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a small jar of PlantUML's classes with the hooks in place, to stand before the real jar on
 * the class path. Doing this once, ahead of time, lets the JVM keep them in its class-data archive.
 */
public final class Patcher extends ClassVisitor {
    private final List<Hook> hooks;
    private final Determinism.Needs needs;
    private final Set<Hook> missing;
    private boolean changed;

    private Patcher(
            ClassWriter writer, List<Hook> hooks, Determinism.Needs needs, Set<Hook> missing) {
        super(Opcodes.ASM9, writer);
        this.hooks = hooks;
        this.needs = needs;
        this.missing = missing;
    }

    /** Takes PlantUML's jar and the jar to write. On failure, prints why and exits with 1. */
    public static void main(String[] arguments) {
        Set<Hook> missing = EnumSet.allOf(Hook.class);
        try (ZipFile jar = new ZipFile(arguments[0]);
                ZipOutputStream patched = new ZipOutputStream(new FileOutputStream(arguments[1]))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                patch(jar, entry, patched, missing);
            }
        } catch (IOException | IllegalArgumentException failure) {
            exit("it cannot be read: " + failure.getMessage());
        }
        if (!missing.isEmpty()) {
            Hook first = missing.iterator().next();
            exit("it lacks " + missing.size() + " of the " + Hook.values().length
                    + " methods that figrender hooks, such as " + first.type + "."
                    + first.method.split("\\\\")[0]);
        }
    }

    private static void exit(String reason) {
        System.out.println(reason);
        System.exit(1);
    }

    private static void patch(ZipFile jar, ZipEntry entry, ZipOutputStream patched,
            Set<Hook> missing) throws IOException {
        if (!entry.getName().startsWith("net/") || !entry.getName().endsWith(".class")) {
            return;
        }
        String type =
                entry.getName().replace(".class", "").replace('/', '.').replace(Jar.PACKAGE, "");
        List<Hook> hooks = new ArrayList<>(missing);
        hooks.removeIf(hook -> !hook.type.equals(type));
        byte[] classFile = jar.getInputStream(entry).readAllBytes();
        Determinism.Needs needs =
                new Determinism.Needs(type, new String(classFile, StandardCharsets.ISO_8859_1));
        if (hooks.isEmpty() && !needs.clock && !needs.order) {
            return;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Patcher patcher = new Patcher(writer, hooks, needs, missing);
        new ClassReader(classFile).accept(patcher, 0);
        if (patcher.changed) {
            patched.putNextEntry(new ZipEntry(entry.getName()));
            patched.write(writer.toByteArray());
        }
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        for (Hook hook : hooks) {
            boolean matches = name.equals(hook.method) || (name + descriptor).matches(hook.method);
            if (matches && (access & Opcodes.ACC_SYNTHETIC) == 0) {
                missing.remove(hook);
                changed = true;
                writeDispatch(super.visitMethod(access, name, descriptor, signature, exceptions),
                        hook, access, descriptor);
                return visitBody(access, hook.originalName(), descriptor, signature, exceptions);
            }
        }
        return visitBody(access, name, descriptor, signature, exceptions);
    }

    private MethodVisitor visitBody(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        return new Determinism(super.visitMethod(access, name, descriptor, signature, exceptions),
                needs, () -> changed = true);
    }

    /** Writes {@code return (Result) Call.dispatch(hook, this, new Object[] {arguments})}. */
    private static void writeDispatch(
            MethodVisitor code, Hook hook, int access, String descriptor) {
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        Type[] parameters = Type.getArgumentTypes(descriptor);
        code.visitCode();
        code.visitLdcInsn(hook.ordinal());
        if (isStatic) {
            code.visitInsn(Opcodes.ACONST_NULL);
        } else {
            code.visitVarInsn(Opcodes.ALOAD, 0);
        }
        code.visitLdcInsn(parameters.length);
        code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
        for (int i = 0, slot = isStatic ? 0 : 1; i < parameters.length;
                slot += parameters[i++].getSize()) {
            code.visitInsn(Opcodes.DUP);
            code.visitLdcInsn(i);
            code.visitVarInsn(parameters[i].getOpcode(Opcodes.ILOAD), slot);
            if (isPrimitive(parameters[i])) {
                String box = boxOf(parameters[i]);
                code.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf",
                        "(" + parameters[i] + ")L" + box + ";", false);
            }
            code.visitInsn(Opcodes.AASTORE);
        }
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "figrender/Call", "dispatch",
                "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;", false);

        Type result = Type.getReturnType(descriptor);
        if (result.getSort() != Type.VOID) {
            code.visitTypeInsn(Opcodes.CHECKCAST,
                    isPrimitive(result) ? boxOf(result) : result.getInternalName());
            if (isPrimitive(result)) {
                code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, boxOf(result),
                        result.getClassName() + "Value", "()" + result, false);
            }
        }
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private static String boxOf(Type primitive) {
        String[] boxes = {"Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float",
                "Long", "Double"};
        return "java/lang/" + boxes[primitive.getSort()];
    }
}
