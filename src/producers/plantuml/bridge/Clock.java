package figrender;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;

/** The only time that PlantUML can see: midnight, UTC, of the `date` setting. */
public final class Clock {
    private Clock() {}

    public static long millis() {
        Job job = Job.current();
        if (job.date.isEmpty()) {
            throw job.fail(job.places.current(),
                    "this reads the clock, so the picture would change by itself",
                    "fix the date in figrender.toml:\n[plantuml]\ndate = \"2026-10-01\"");
        }
        return LocalDate.parse(job.date).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    }

    public static java.time.Clock fixed() {
        return java.time.Clock.fixed(Instant.ofEpochMilli(millis()), ZoneOffset.UTC);
    }

    static Object fileDate(Call call) {
        return Files.value(new Date(millis()).toString());
    }
}
