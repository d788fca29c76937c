package figrender;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws a catalog's translations of the words that cannot be changed in the source. */
final class Words {
    /** A member with its visibility, or a stereotype. */
    private static final Pattern MARKED = Pattern.compile("([-+#~*]|<<\\s*)(.*?)(\\s*>>|)");
    private static final Pattern ESCAPE = Pattern.compile("<U\\+((?!D[89A-F])[0-9A-F]{4})>");

    /** By kind and text. */
    private final Map<List<String>, String> translations = new HashMap<>();

    /** Only after preprocessing has figrender met every fragment, and so every catalog. */
    void load(Job job) {
        Host.Message answer = job.ask("words");
        for (int i = 1; i < answer.fields.length; i += 3) {
            translations.put(List.of(answer.string(i), answer.string(i + 1)), answer.string(i + 2));
        }
    }

    /** One line of text. If it is a name, it is translated only now that nothing refers to it. */
    static Object name(Call call) {
        Map<List<String>, String> translations = call.job.words.translations;
        if (translations.isEmpty()) {
            return call.proceed();
        }
        String drawn = call.string(0);
        String written = drawn.strip().replace("«", "<<").replace("»", ">>");
        String text = translations.get(List.of("name", written));
        Matcher marked = MARKED.matcher(written);
        if (text == null && marked.matches()) {
            String inner = translations.get(List.of("name", marked.group(2)));
            text = inner == null ? null : marked.group(1) + inner + marked.group(3);
        }
        if (text == null) {
            return call.proceed();
        }
        List<Object> stripes = new ArrayList<>();
        for (String line : text.split("\\\\n")) {
            call.arguments[0] = drawn.contains("«") ? line.replaceAll("<<(.*?)>>", "«$1»") : line;
            call.arguments[2] = null; // The line before, which a row of a table would join.
            stripes.addAll(Jar.list(call.proceed()));
        }
        return stripes;
    }

    /** A lifeline's tooltip is the first line of its name, and is not read as Creole. */
    static Object tooltip(Call call) {
        if (call.arguments[0].toString().equals("TITLE")) {
            String name = translate(call, "name", call.string(1));
            String line = name.equals(call.string(1)) ? name : name.split("\\\\n", 2)[0];
            call.arguments[1] = ESCAPE.matcher(line).replaceAll(Words::unescape);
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

    private static String unescape(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }

    private static String translate(Call call, String kind, String text) {
        return call.job.words.translations.getOrDefault(List.of(kind, text), text);
    }
}
