package figrender;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws a catalog's translations of the words that are in no label of the source. */
final class Words {
    /** By kind and text. */
    private final Map<List<String>, String> translations = new HashMap<>();

    /** Only after preprocessing has figrender met every fragment, and so every catalog. */
    void load(Job job) {
        Host.Message answer = job.ask("words");
        for (int i = 1; i < answer.fields.length; i += 3) {
            translations.put(List.of(answer.string(i), answer.string(i + 1)), answer.string(i + 2));
        }
    }

    /** An element that is never declared is shown by its name, which arrows must keep. */
    static Object name(Call call) {
        if (call.arguments[1] != null) {
            call.arguments[1] = translate(call, "name", call.string(1));
        }
        return call.proceed();
    }

    /** A Gantt chart's day is one Han character wide, so 周一 must be 一. */
    static Object weekday(Call call) {
        return translate(
                call, "weekday", ((String) call.proceed()).replaceFirst("^(周|週|星期)", ""));
    }

    static Object month(Call call) {
        return translate(call, "month", (String) call.proceed());
    }

    static Object shortMonth(Call call) {
        return translate(call, "short month", (String) call.proceed());
    }

    static Object library(Call call) {
        Object file = call.proceed();
        return file != null && call.string(0).regionMatches(true, 0, "c4/", 0, 3)
                ? call.job.ask("c4", file).fields[1]
                : file;
    }

    private static String translate(Call call, String kind, String text) {
        return call.job.words.translations.getOrDefault(List.of(kind, text), text);
    }
}
