package figrender;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Loads JLaTeXMath from figrender's jars, ahead of any copy in PlantUML's, with our stand-ins in
 * place of the AWT classes that would open the host's fonts, and of the XML parser.
 */
final class TexLoader extends URLClassLoader {
    private static final Map<String, String> STAND_INS =
            Map.of("java/awt/Graphics", "figrender/TexCanvas", "java/awt/Graphics2D",
                    "figrender/TexCanvas", "java/awt/Image", "figrender/TexCanvas$Image",
                    "java/awt/image/BufferedImage", "figrender/TexCanvas$Image", "java/awt/Font",
                    "figrender/TexFont", "java/awt/font/TextLayout", "figrender/TexText",
                    "javax/xml/parsers/DocumentBuilderFactory", "figrender/TexXml",
                    "javax/xml/parsers/DocumentBuilder", "figrender/TexXml");

    private static final Map<String, byte[]> REWRITTEN = new HashMap<>();

    TexLoader() {
        super(jars(), TexLoader.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.scilab.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        if (!REWRITTEN.containsKey(name)) {
            REWRITTEN.put(name, rewrite(name));
        }
        return defineClass(name, REWRITTEN.get(name), 0, REWRITTEN.get(name).length);
    }

    @Override
    public URL getResource(String name) {
        return findResource(name);
    }

    private byte[] rewrite(String name) throws ClassNotFoundException {
        try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(original).accept(
                    new ClassRemapper(writer, new SimpleRemapper(STAND_INS)), 0);
            return writer.toByteArray();
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    private static URL[] jars() {
        String folder = System.getProperty("figrender.resources");
        List<URL> jars = new ArrayList<>();
        for (String name : List.of("", "-font-greek", "-font-cyrillic")) {
            try {
                File jar = new File(folder, "jlatexmath" + name + ".jar");
                jars.add(jar.toURI().toURL());
            } catch (MalformedURLException impossible) {
                throw new AssertionError(impossible);
            }
        }
        return jars.toArray(new URL[0]);
    }
}
