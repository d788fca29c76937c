package figrender;

/** Prints the version of the PlantUML jar on the class path, without patching or starting it. */
public final class JarVersion {
    private JarVersion() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        System.out.println(Class.forName(Jar.PACKAGE + "version.Version")
                                   .getMethod("versionString")
                                   .invoke(null));
    }
}
