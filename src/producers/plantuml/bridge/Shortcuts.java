package figrender;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites a method so that it calls {@link Quick} in the place of the JDK. What is replaced is the
 * JDK's and not PlantUML's, so a new release of PlantUML keeps its own behaviour.
 */
final class Shortcuts extends MethodVisitor {
    /** Where a profile shows these calls. To patch every class would slow the first run. */
    private static final Set<String> CALLERS =
            Set.of("klimt.drawing.svg.SvgGraphics", "klimt.drawing.svg.DriverTextSvg",
                    "klimt.awt.XColor", "klimt.font.UFontImpl", "skin.SkinParam",
                    "cucadiagram.BodierLikeClassOrObject", "svek.SvgResult", "xml.XmlFactories");

    /** The name and descriptor of each. */
    private static final Set<String> OFFERED =
            Arrays.stream(Quick.class.getMethods())
                    .map(method -> method.getName() + Type.getMethodDescriptor(method))
                    .collect(Collectors.toSet());

    private final Runnable onChange;

    Shortcuts(MethodVisitor next, Runnable onChange) {
        super(Opcodes.ASM9, next);
        this.onChange = onChange;
    }

    static boolean areFor(String type) {
        return CALLERS.contains(type);
    }

    @Override
    public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean isInterface) {
        boolean isStatic = opcode == Opcodes.INVOKESTATIC;
        String quick = isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1);
        if (OFFERED.contains(name + quick) && (!isStatic || owner.equals("java/lang/String"))) {
            onChange.run();
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "figrender/Quick", name, quick, false);
        } else {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
    }
}
