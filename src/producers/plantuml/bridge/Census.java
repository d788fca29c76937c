package figrender;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What PlantUML has built from a source, without any of its words. Each type of diagram keeps its
 * elements in its own way, so this follows fields and knows only the names of their classes.
 */
final class Census {
    private static final Pattern ELEMENT = Pattern.compile(
            "Entity|Link|Participant|Message|MessageExo|Note|Divider|Delay|Reference|LifeEvent"
            + "|Grouping(Start|Leaf)|Instruction\\w+|Branch|Swimlane|Idea|WElement"
            + "|Task(Impl|Group|Separator)|Player\\w+|NServer|Network|Json(Object|Array)");

    /** These hold no element, and are most of what a diagram refers to. */
    private static final Pattern ELSEWHERE =
            Pattern.compile("(style|skin|klimt|text|tim|preproc|utils|regex|command)\\..*");

    /** The fields that say what an element is, and those that say what it joins. */
    private static final Set<String> TRAITS = Set.of("uid", "leafType", "groupType", "level");
    private static final Set<String> ENDS = Set.of("cl1", "cl2", "p1", "p2");

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> owner) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> type = owner; mayHoldElements(type); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private Census() {}

    /** One line for each element, sorted. */
    static String of(Object diagram) {
        List<String> lines = new ArrayList<>(List.of(diagram.getClass().getSimpleName()));
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> pending = new ArrayDeque<>(List.of(diagram)); !pending.isEmpty();) {
            Object next = pending.pop();
            if (!seen.add(next)) {
                continue;
            }
            if (mayHoldElements(next.getClass())
                    && ELEMENT.matcher(next.getClass().getSimpleName()).matches()) {
                lines.add(describe(next));
            }
            for (Object part : partsOf(next)) {
                if (part != null) {
                    pending.push(part);
                }
            }
        }
        Collections.sort(lines);
        return String.join("\n", lines);
    }

    private static boolean mayHoldElements(Class<?> type) {
        String name = type.getName();
        return name.startsWith("net.atmp.")
                || name.startsWith(Jar.PACKAGE)
                && !ELSEWHERE.matcher(name.substring(Jar.PACKAGE.length())).matches();
    }

    private static List<Object> partsOf(Object object) {
        List<Object> parts = new ArrayList<>();
        if (object instanceof Collection) {
            parts.addAll((Collection<?>) object);
        } else if (object instanceof Map) {
            parts.addAll(((Map<?, ?>) object).keySet());
            parts.addAll(((Map<?, ?>) object).values());
        } else {
            for (Field field : FIELDS.get(object.getClass())) {
                parts.add(Jar.read(field, object));
            }
        }
        return parts;
    }

    private static String describe(Object element) {
        StringBuilder line = new StringBuilder(element.getClass().getSimpleName());
        for (Field field : FIELDS.get(element.getClass())) {
            Object value = Jar.read(field, element);
            if (TRAITS.contains(field.getName())) {
                line.append(' ').append(value);
            } else if (value != null && ENDS.contains(field.getName())) {
                line.append(" [").append(describe(value)).append(']');
            }
        }
        return line.toString();
    }
}
