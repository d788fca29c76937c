package figrender;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;

/**
 * Stands in for the XML parser and its factory. Each loading of JLaTeXMath reads the same tables,
 * and changes none, so they are parsed once.
 */
public final class TexXml {
    private static final Map<ByteBuffer, Document> PARSED = new HashMap<>();

    private final DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();

    private TexXml() {}

    public static TexXml newInstance() {
        return new TexXml();
    }

    public void setIgnoringComments(boolean ignoring) {
        factory.setIgnoringComments(ignoring);
    }

    public void setIgnoringElementContentWhitespace(boolean ignoring) {
        factory.setIgnoringElementContentWhitespace(ignoring);
    }

    public TexXml newDocumentBuilder() {
        return this;
    }

    public Document parse(InputStream table)
            throws IOException, ParserConfigurationException, SAXException {
        byte[] bytes = table.readAllBytes();
        Document document = PARSED.get(ByteBuffer.wrap(bytes));
        if (document == null) {
            document = factory.newDocumentBuilder().parse(new ByteArrayInputStream(bytes));
            PARSED.put(ByteBuffer.wrap(bytes), document);
        }
        return document;
    }
}
