package figrender;

import java.io.ByteArrayOutputStream;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;

/** Renders one source after another until its standard input closes. */
public final class Worker {
    private static final long STACK_BYTES = 16L << 20;

    private Worker() {}

    public static void main(String[] arguments) {
        // Standard output carries the protocol, and PlantUML prints there for `!log`.
        System.setOut(System.err);
        System.setErr(Failures.watchForStackTraces(System.err));
        // PlantUML would look for includes there.
        System.clearProperty("java.class.path");
        Thread thread = new Thread(null, Worker::serve, "worker", STACK_BYTES);
        thread.start();
        preload();
    }

    /**
     * Loads, on a core that is idle for now, what the first figure needs once it has been parsed.
     */
    private static void preload() {
        try {
            Class.forName(Jar.PACKAGE + "FileFormat");
            Document document =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
            document.appendChild(document.createElement("svg"));
            TransformerFactory.newInstance().newTransformer().transform(
                    new DOMSource(document), new StreamResult(new ByteArrayOutputStream()));
        } catch (ClassNotFoundException | ParserConfigurationException | TransformerException
                | LinkageError failure) {
            // The worker will meet it too, and report it.
        }
    }

    private static void serve() {
        Host.send(new Job("", "").attempt(Worker::greeting));
        while (true) {
            Host.Message request = Host.receive();
            Job job = new Job(request.string(1), request.string(3));
            Host.send(job.attempt(() -> new Rendering(job, request).render()));
        }
    }

    private static List<Object> greeting() {
        // Proves that the patched classes, and not the jar's own, are the ones in use.
        Jar.call(Jar.type(Hook.TOOLTIP.type), Hook.TOOLTIP.originalName(), "");
        return List.of("ready", Jar.call(Jar.type("version.Version"), "versionString"));
    }
}
