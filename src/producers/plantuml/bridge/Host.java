package figrender;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/** The pipe to figrender. {@code ../protocol.hpp} describes the messages. */
final class Host {
    private static final DataInputStream INPUT =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private static final DataOutputStream OUTPUT = new DataOutputStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    private Host() {}

    static final class Message {
        final byte[][] fields;

        Message(byte[][] fields) {
            this.fields = fields;
        }

        String string(int index) {
            return new String(fields[index], UTF_8);
        }

        /** A field that is a list, with a NUL after each item. */
        List<String> strings(int index) {
            String[] pieces = string(index).split("\0", -1);
            return List.of(pieces).subList(0, pieces.length - 1);
        }

        double number(int index) {
            return Double.parseDouble(string(index));
        }
    }

    static void send(List<?> fields) {
        try {
            OUTPUT.writeInt(fields.size());
            for (Object field : fields) {
                byte[] bytes =
                        field instanceof byte[] ? (byte[]) field : field.toString().getBytes(UTF_8);
                OUTPUT.writeInt(bytes.length);
                OUTPUT.write(bytes);
            }
            OUTPUT.flush();
        } catch (IOException closed) {
            throw exit();
        }
    }

    static Message receive() {
        try {
            byte[][] fields = new byte[INPUT.readInt()][];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = new byte[INPUT.readInt()];
                INPUT.readFully(fields[i]);
            }
            return new Message(fields);
        } catch (IOException closed) {
            throw exit();
        }
    }

    /** figrender closes the pipe when it has no more work. */
    private static Error exit() {
        System.exit(0);
        return new AssertionError();
    }
}
