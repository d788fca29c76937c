package figrender;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** One source being rendered, and everything that must be forgotten before the next. */
final class Job {
    /**
     * Unwinds PlantUML. It may well be caught on the way, which is why the job keeps the reason.
     */
    static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }

    private static Job current;

    /** The source, as PlantUML sees it: below {@link Files#ROOT}. */
    final String path;
    /** The `date` setting; empty if there is none. */
    final String date;
    final Text text = new Text();
    final Wrapping wrapping = new Wrapping();
    final Files files = new Files();
    final Places places = new Places();
    final Failures failures = new Failures();
    final Formulas formulas = new Formulas();
    final Repairs repairs = new Repairs();
    final Words words = new Words();
    private List<Object> ending;

    Job(String path, String date) {
        this.path = Files.ROOT + "/" + path;
        this.date = date;
    }

    static Job current() {
        return current;
    }

    /** Returns the message that closes the job: that of the work, unless the job ended early. */
    List<Object> attempt(Callable<List<Object>> work) {
        current = this;
        try {
            List<Object> result = work.call();
            return ending != null ? ending : result;
        } catch (Throwable thrown) {
            Failures.crash(this, thrown);
            return ending;
        }
    }

    /** Keeps only the first error: later ones are caused by it. Throw the result. */
    Ended end(List<Object> message) {
        if (ending == null) {
            ending = message;
        }
        return new Ended();
    }

    Ended fail(Places.Line where, String message, String hint) {
        return end(Places.describe(where, "error", message, hint));
    }

    /** Ends the job if figrender refuses. It has the reason, and needs only the place. */
    Host.Message ask(Object... request) {
        if (ending != null) {
            throw new Ended();
        }
        Host.send(Arrays.asList(request));
        Host.Message answer = Host.receive();
        if (answer.string(0).equals("refused")) {
            throw end(Places.describe(places.current(), "refused", "", ""));
        }
        return answer;
    }
}
