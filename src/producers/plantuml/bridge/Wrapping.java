package figrender;

import java.text.Bidi;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Unicode's line breaking inside PlantUML. PlantUML cuts each styled piece of a line (an atom) into
 * neutrons, with separators where it may break, and fills lines with them. Here the whole line
 * decides where the separators go, so the rules hold across changes of style.
 */
final class Wrapping {
    private static final String OBJECT = "\uFFFC";

    /** Thai. No script before it is written without spaces. */
    private static final char FIRST_UNSPACED = '\u0E00';

    private final Map<Object, List<Object>> planned = new IdentityHashMap<>();
    private final Map<Object, Object> atomOfNeutron = new IdentityHashMap<>();

    static Object wrap(Call call) {
        if ((Double) Jar.call(Jar.get(call.self, "maxWidth"), "getMaxWidth") == 0) {
            return checkDirection(call.proceed());
        }
        Wrapping wrapping = call.job.wrapping;
        List<Object> atoms = Jar.list(Jar.call(call.self, "noHeader"));
        wrapping.plan(atoms);
        boolean rightToLeft = startsRightToLeft(textOfAll(atoms));
        Object lines = call.proceed();
        for (Object line : Jar.list(lines)) {
            List<Object> neutrons = Jar.list(Jar.get(line, "neutrons"));
            wrapping.rejoin(neutrons);
            keepDirection(neutrons, rightToLeft);
        }
        return checkDirection(lines);
    }

    /** A line takes the direction of its first letter, so a mark gives it that of its paragraph. */
    private static void keepDirection(List<Object> neutrons, boolean rightToLeft) {
        List<Object> atoms = new ArrayList<>();
        neutrons.forEach(neutron -> atoms.add(Jar.call(neutron, "asAtom")));
        String text = textOfAll(atoms);
        if (hasRightToLeft(text) && startsRightToLeft(text) != rightToLeft
                && isText(atoms.get(0))) {
            String mark = rightToLeft ? "\u200F" : "\u200E";
            neutrons.set(0, neutron(atoms.get(0), mark + textOf(atoms.get(0))));
        }
    }

    private static boolean hasRightToLeft(String text) {
        return Bidi.requiresBidi(text.toCharArray(), 0, text.length());
    }

    private static boolean startsRightToLeft(String text) {
        return hasRightToLeft(text)
                && !new Bidi(text, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
    }

    /** PlantUML draws the pieces of a line from left to right, whatever their script. */
    private static Object checkDirection(Object lines) {
        for (Object line : Jar.list(lines)) {
            List<Object> atoms = Jar.list(Jar.call(line, "getAtoms"));
            int rightToLeft = 0;
            Boolean lineIsRightToLeft = null;
            for (int i = 0; atoms.size() > 1 && i < atoms.size(); i++) {
                String text = textOf(atoms.get(i));
                boolean hasLetters = text.codePoints().anyMatch(Character::isLetter);
                if ((hasRightToLeft(text) && ++rightToLeft > 1)
                        || (hasLetters && Boolean.TRUE.equals(lineIsRightToLeft))) {
                    throw Job.current().fail(Job.current().places.containing(text.trim()),
                            "the style changes within a line of right-to-left text, which figrender cannot order",
                            "give the whole line one style, or put each part on its own line");
                }
                if (hasLetters && lineIsRightToLeft == null) {
                    lineIsRightToLeft = startsRightToLeft(text);
                }
            }
        }
        return lines;
    }

    static Object cut(Call call) {
        Wrapping wrapping = call.job.wrapping;
        List<Object> neutrons = wrapping.planned.remove(call.self);
        if (neutrons == null) {
            neutrons = Jar.list(call.proceed());
        }
        List<String> pieces = new ArrayList<>();
        for (Object neutron : neutrons) {
            Object piece = Jar.call(neutron, "asAtom");
            if (piece != null) {
                wrapping.atomOfNeutron.put(neutron, call.self);
                pieces.add(textOf(piece));
            }
        }
        call.job.text.prefetch(
                Jar.call(Jar.call(call.self, "getFontConfiguration"), "getFont"), pieces);
        return neutrons;
    }

    private void plan(List<Object> atoms) {
        String line = textOfAll(atoms);
        if (line.chars().allMatch(character -> character < FIRST_UNSPACED)) {
            return;
        }
        Host.Message answer = Job.current().ask("breaks", line);
        if (answer.string(0).equals("stock")) {
            return;
        }
        BitSet breaks = new BitSet();
        for (int i = 1; i < answer.fields.length; i++) {
            int offset = Integer.parseInt(answer.string(i));
            breaks.set(offset);
            // Also before the spaces, so that they do not count towards the line that they end.
            while (offset > 0 && Character.isWhitespace(line.charAt(offset - 1))) {
                offset--;
            }
            breaks.set(offset);
        }
        int start = 0;
        for (Object atom : atoms) {
            int length = textOf(atom).length();
            if (isText(atom)) {
                planned.put(atom, cutAt(atom, breaks.get(start, start + length + 1)));
            }
            start += length;
        }
    }

    private static List<Object> cutAt(Object atom, BitSet breaks) {
        String text = textOf(atom);
        List<Object> neutrons = new ArrayList<>();
        for (int start = 0, end = 0; end <= text.length(); end++) {
            boolean endsPiece = end > start
                    && (end == text.length() || breaks.get(end)
                            || Character.isWhitespace(text.charAt(end))
                                    != Character.isWhitespace(text.charAt(start)));
            if (endsPiece) {
                neutrons.add(neutron(atom, text.substring(start, end)));
                start = end;
            }
            if (breaks.get(end)) {
                neutrons.add(Jar.call(Jar.type("klimt.creole.Neutron"), "zwspSeparator"));
            }
        }
        return neutrons;
    }

    /** Puts the pieces of each atom together again, so that a line is drawn as whole runs. */
    private void rejoin(List<Object> neutrons) {
        neutrons.removeIf(neutron -> Jar.call(neutron, "asAtom") == null);
        List<Object> joined = new ArrayList<>();
        for (int i = 0; i < neutrons.size();) {
            Object atom = atomOfNeutron.get(neutrons.get(i));
            // Tab stops count from the start of a piece, so joining would move them.
            if (atom == null || textOf(atom).contains("\t")) {
                joined.add(neutrons.get(i++));
                continue;
            }
            StringBuilder text = new StringBuilder();
            while (i < neutrons.size() && atomOfNeutron.get(neutrons.get(i)) == atom) {
                atomOfNeutron.remove(neutrons.get(i));
                text.append(textOf(Jar.call(neutrons.get(i++), "asAtom")));
            }
            joined.add(neutron(atom, text.toString()));
        }
        neutrons.clear();
        neutrons.addAll(joined);
    }

    private static Object neutron(Object atom, String text) {
        return Jar.call(
                Jar.type("klimt.creole.Neutron"), "create", Jar.call(atom, "withText", text));
    }

    private static boolean isText(Object atom) {
        return Jar.type(Hook.CUT.type).isInstance(atom);
    }

    private static String textOfAll(List<Object> atoms) {
        StringBuilder text = new StringBuilder();
        atoms.forEach(atom -> text.append(textOf(atom)));
        return text.toString();
    }

    private static String textOf(Object atom) {
        return isText(atom) ? (String) Jar.call(atom, "getText") : OBJECT;
    }
}
