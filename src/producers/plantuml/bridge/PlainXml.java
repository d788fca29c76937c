package figrender;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import javax.xml.transform.Transformer;
import org.w3c.dom.Document;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/**
 * Writes a picture with the very bytes of the JDK's serializer, which takes much longer. The
 * bytes matter, since a diagram within a diagram is embedded as they are. A control character,
 * which some JDKs refuse, is written as the others write it.
 */
final class PlainXml {
    private static final Map<String, String> OUTPUT_PROPERTIES =
            Map.of("standalone", "no", "encoding", "us-ascii");

    private final StringBuilder xml =
            new StringBuilder("<?xml version=\"1.0\" encoding=\"us-ascii\" standalone=\"no\"?>");

    /** Until something is met for which the JDK has rules of its own. */
    private boolean isPlain = true;

    private PlainXml() {}

    static boolean isWantedBy(Transformer transformer) {
        return OUTPUT_PROPERTIES.equals(transformer.getOutputProperties());
    }

    /** Null unless it is an SVG document that is plain throughout. */
    static byte[] of(Node document) {
        if (!(document instanceof Document)
                || !((Document) document).getDocumentElement().getNodeName().equals("svg")) {
            return null;
        }
        PlainXml writer = new PlainXml();
        writer.writeChildren(document);
        return writer.isPlain ? writer.xml.toString().getBytes(StandardCharsets.US_ASCII) : null;
    }

    private void writeChildren(Node parent) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            String value = node.getNodeValue();
            switch (node.getNodeType()) {
                case Node.ELEMENT_NODE:
                    writeElement(node);
                    break;
                case Node.TEXT_NODE:
                    isPlain &= !value.isEmpty();
                    writeEscaped(value, false);
                    break;
                case Node.CDATA_SECTION_NODE:
                    isPlain &= Quick.matches(value, "[ -~\\n\\t]+") && !value.contains("]]>");
                    xml.append("<![CDATA[").append(value).append("]]>");
                    break;
                case Node.COMMENT_NODE:
                    isPlain &= !value.contains("--") && !value.endsWith("-");
                    xml.append("<!--").append(value).append("-->");
                    break;
                case Node.PROCESSING_INSTRUCTION_NODE:
                    isPlain &= node.getNodeName().startsWith("plantuml")
                            && Quick.matches(value, "[\\w.-]+");
                    xml.append("<?").append(node.getNodeName()).append(' ').append(value);
                    xml.append("?>");
                    break;
                default:
                    isPlain = false;
            }
        }
    }

    private void writeElement(Node element) {
        isPlain &= element.getNamespaceURI() == null && element.getNodeName().indexOf(':') < 0;
        xml.append('<').append(element.getNodeName());
        if (element.getParentNode() instanceof Document) {
            writeAttributes(element, true);
        }
        writeAttributes(element, false);
        if (element.hasChildNodes()) {
            xml.append('>');
            writeChildren(element);
            xml.append("</").append(element.getNodeName()).append('>');
        } else {
            xml.append("/>");
        }
    }

    /** Either those that declare a namespace, or the others. */
    private void writeAttributes(Node element, boolean declarations) {
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            Node attribute = attributes.item(i);
            boolean declares = attribute.getNodeName().startsWith("xmlns");
            isPlain &= attribute.getNamespaceURI() == null
                    && (!declares || element.getParentNode() instanceof Document);
            if (declares == declarations) {
                xml.append(' ').append(attribute.getNodeName()).append("=\"");
                writeEscaped(attribute.getNodeValue(), true);
                xml.append('"');
            }
        }
    }

    private void writeEscaped(String text, boolean inAttribute) {
        int written = 0;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            boolean isSpecial = unit == '"' || unit == '\n' || unit == '\t'
                    ? inAttribute
                    : unit < ' ' || unit > (inAttribute ? 0x7F : '~') || unit == '&' || unit == '<'
                            || unit == '>';
            if (isSpecial && i >= written) {
                int character = text.codePointAt(i);
                xml.append(text, written, i).append(entityFor(character));
                written = i + Character.charCount(character);
            }
        }
        xml.append(text.substring(written));
    }

    private String entityFor(int character) {
        switch (character) {
            case '&':
                return "&amp;";
            case '<':
                return "&lt;";
            case '>':
                return "&gt;";
            case '"':
                return "&quot;";
            default:
                isPlain &= Character.getType(character) != Character.SURROGATE;
                return "&#" + character + ";";
        }
    }
}
