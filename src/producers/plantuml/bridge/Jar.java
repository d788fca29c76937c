package figrender;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * PlantUML by name. Its internals change monthly (a class one release is an interface the next), so
 * the bridge is compiled against none of them. Where a target is a {@link Class}, the member is
 * static. A member that is missing ends the job as an incompatible jar.
 */
final class Jar {
    static final String PACKAGE = "net.sourceforge.plantuml.";

    private static final Map<String, Class<?>> TYPES = new HashMap<>();
    private static final PerClass<List<Method>> METHODS = new PerClass<>();
    private static final PerClass<Field> FIELDS = new PerClass<>();

    /** Members by name. Unlike a map of classes, this lets JLaTeXMath's be unloaded. */
    private static final class PerClass<T> extends ClassValue<Map<String, T>> {
        @Override
        protected Map<String, T> computeValue(Class<?> type) {
            return new HashMap<>();
        }
    }

    private Jar() {}

    static Class<?> type(String name) {
        Class<?> type = TYPES.get(name);
        if (type == null) {
            try {
                type = Class.forName(PACKAGE + name, false, Jar.class.getClassLoader());
            } catch (ClassNotFoundException missing) {
                throw incompatible("the class " + name);
            }
            TYPES.put(name, type);
        }
        return type;
    }

    /** By simple name, which survives a move to another package. */
    static boolean is(Object object, String simpleName) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getSimpleName().equals(simpleName)) {
                return true;
            }
        }
        return false;
    }

    /** What the method throws passes through as it is, checked or not. */
    static Object call(Object target, String name, Object... arguments) {
        for (Method method : methods(classOf(target), name)) {
            if (accepts(method, arguments)) {
                try {
                    return method.invoke(target, arguments);
                } catch (ReflectiveOperationException failure) {
                    throw rethrow(failure, name);
                }
            }
        }
        throw incompatible(classOf(target).getSimpleName() + "." + name);
    }

    static Object make(String type, Object... arguments) {
        return construct(type(type), arguments);
    }

    static Object construct(Class<?> type, Object... arguments) {
        for (Constructor<?> constructor : type.getConstructors()) {
            if (accepts(constructor, arguments)) {
                try {
                    return constructor.newInstance(arguments);
                } catch (ReflectiveOperationException failure) {
                    throw rethrow(failure, type.getName());
                }
            }
        }
        throw incompatible("a constructor of " + type.getName());
    }

    static Object get(Object target, String name) {
        return read(field(classOf(target), name), target);
    }

    static Object read(Field field, Object target) {
        try {
            return field.get(target);
        } catch (IllegalAccessException failure) {
            throw incompatible(field.getName());
        }
    }

    static void set(Object target, String name, Object value) {
        try {
            field(classOf(target), name).set(target, value);
        } catch (IllegalAccessException failure) {
            throw incompatible(name);
        }
    }

    @SuppressWarnings("unchecked")
    static List<Object> list(Object list) {
        return (List<Object>) list;
    }

    private static Class<?> classOf(Object target) {
        return target instanceof Class ? (Class<?>) target : target.getClass();
    }

    private static List<Method> methods(Class<?> owner, String name) {
        Map<String, List<Method>> known = METHODS.get(owner);
        List<Method> found = known.get(name);
        if (found == null) {
            found = new ArrayList<>();
            for (Class<?> type = owner; type != null && type != Object.class;
                    type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(name) && method.trySetAccessible()) {
                        found.add(method);
                    }
                }
            }
            known.put(name, found);
        }
        return found;
    }

    private static Field field(Class<?> owner, String name) {
        Map<String, Field> known = FIELDS.get(owner);
        for (Class<?> type = owner; !known.containsKey(name); type = type.getSuperclass()) {
            if (type == null) {
                throw incompatible(owner.getSimpleName() + "." + name);
            }
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    known.put(name, field);
                }
            }
        }
        return known.get(name);
    }

    private static boolean accepts(Executable member, Object[] arguments) {
        if (member.getParameterCount() != arguments.length) {
            return false;
        }
        Class<?>[] parameters = member.getParameterTypes();
        for (int i = 0; i < parameters.length; i++) {
            boolean fits = parameters[i].isPrimitive()
                    ? isBoxed(arguments[i])
                    : arguments[i] == null || parameters[i].isInstance(arguments[i]);
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBoxed(Object value) {
        return value instanceof Number || value instanceof Boolean || value instanceof Character;
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> Error rethrow(
            ReflectiveOperationException failure, String member) throws T {
        if (failure instanceof InvocationTargetException) {
            throw(T) failure.getCause();
        }
        return incompatible(member);
    }

    private static Error incompatible(String member) {
        return Job.current().end(List.of("incompatible", "it lacks " + member));
    }
}
